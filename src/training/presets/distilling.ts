// Every number of distillation.
import type { Recipe } from '../jobs.js';
import type { Plan } from './plan.js';

export const DEFAULT_UNLABELLED_WORDS = 2_000_000;

export const LESSONS = {
  /** Longer sentences are left out: the teacher errs most on them, and the student's oracle takes cubic time. */
  maxSentenceWords: 60,
  /** How many altered copies of each training sentence the teacher labels, and the chance that a word is swapped. */
  copies: 2,
  swapChance: 0.35,
  /** How many times the gold data appears in each step's mix. */
  goldRepeats: 2,
  /** In the last step, the teacher's words for each word of the gold data. */
  finishingShare: 1,
} as const;

interface Student {
  /** The vocabulary's limit, which holds the model's size and speed. */
  readonly maxForms: number;
  /** The words to pass over in the teaching step, and the rate that it starts at. */
  readonly budget: number;
  readonly rate: number;
  /** A small network cannot overfit so much data, and needs less holding back than on gold data alone. */
  readonly teaching: Partial<Recipe>;
  readonly finishing: Partial<Recipe>;
}

const STUDENTS: Record<'tag' | 'parse', Student> = {
  tag: {
    maxForms: 20_000,
    budget: 9e6,
    rate: 0.002,
    teaching: { inputDropout: 0.1, hiddenDropout: 0.05, weightDecay: 0.02, formDropout: 2 },
    finishing: { inputDropout: 0.15, hiddenDropout: 0.1, weightDecay: 0.02, formDropout: 2 },
  },
  parse: {
    maxForms: 5000,
    budget: 5e6,
    rate: 0.001,
    teaching: { inputDropout: 0.1, hiddenDropout: 0.05, weightDecay: 0.02 },
    finishing: { inputDropout: 0.1, hiddenDropout: 0.05, weightDecay: 0.02 },
  },
};

const TEACHING = { leastEpochs: 2, mostEpochs: 20 };
const FINISHING = { rate: 0.0004, epochs: 3 };

/** What the teaching step's data is like. */
export interface Mix {
  readonly words: number;
  /** How often each form appears, from the commonest down. */
  readonly formCounts: Int32Array;
}

/** Turns a stage's plan for gold data into two: one for all the data, then one for mostly gold data. */
export function distillingPlans(
  stage: keyof typeof STUDENTS,
  plan: Plan,
  { words, formCounts }: Mix,
  givenEpochs: number | undefined,
): Record<'teaching' | 'finishing', Plan> {
  const { recipe, schedule } = plan;
  const { maxForms, budget, rate: teachingRate, teaching, finishing } = STUDENTS[stage];
  const leastCount = Math.max(recipe.leastCount, (formCounts[maxForms] ?? 0) + 1);
  const step = (changes: Partial<Recipe>, rate: number, epochs: number): Plan => ({
    ...plan,
    recipe: { ...recipe, ...changes, leastCount },
    schedule: { ...schedule, epochs, rate, averagedEpochs: epochs / 15 },
  });
  const epochs =
    givenEpochs ?? Math.round(Math.min(TEACHING.mostEpochs, Math.max(TEACHING.leastEpochs, budget / words)));
  return {
    teaching: step(teaching, teachingRate, epochs),
    finishing: step(finishing, FINISHING.rate, Math.min(givenEpochs ?? FINISHING.epochs, FINISHING.epochs)),
  };
}
