// Every number of distillation.
import type { BilstmRecipe, Recipe } from '../jobs.js';
import type { Schedule } from '../loop/schedule.js';
import type { Choices, Plan } from './plan.js';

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
  /** The most silver words that are unpacked at once. A part takes up to about 1 KB for each. */
  partWords: 2_200_000,
} as const;

export interface Student {
  /** The vocabulary's limit, which holds the model's size and speed. */
  readonly maxForms: number;
  /** The words to pass over in the teaching step, and the rate that it starts at. */
  readonly budget: number;
  readonly rate: number;
  /** A small network cannot overfit so much data, and needs less holding back than on gold data alone. */
  readonly teaching: Partial<Recipe & BilstmRecipe>;
  readonly finishing: Partial<Recipe & BilstmRecipe>;
  readonly finishingEpochs: number;
  /** A transition parser that starts on the teacher's trees ends up worse. */
  readonly startsOnGold?: boolean;
}

export const STUDENTS = {
  tagger: {
    maxForms: 20_000,
    budget: 9e6,
    rate: 0.002,
    teaching: { inputDropout: 0.1, hiddenDropout: 0.05, weightDecay: 0.02, formDropout: 2 },
    finishing: { inputDropout: 0.15, hiddenDropout: 0.1, weightDecay: 0.02, formDropout: 2 },
    finishingEpochs: 3,
  },
  transition: {
    maxForms: 5000,
    budget: 9e6,
    rate: 0.001,
    teaching: { inputDropout: 0.1, hiddenDropout: 0.05, weightDecay: 0.02 },
    finishing: { inputDropout: 0.1, hiddenDropout: 0.05, weightDecay: 0.02 },
    finishingEpochs: 3,
    startsOnGold: true,
  },
  bilstm: {
    maxForms: 20_000,
    budget: 8e6,
    rate: 0.003,
    teaching: { inputDropout: 0.15, dropout: 0.1 },
    finishing: { inputDropout: 0.2, dropout: 0.2 },
    finishingEpochs: 1,
  },
} satisfies Record<string, Student>;

const TEACHING = { leastEpochs: 2, mostEpochs: 20 };
const FINISHING_RATE = 0.0004;

/** What one part of the teaching step's data is like, and how many there are. */
export interface Mix {
  readonly words: number;
  /** How often each form appears, from the commonest down. */
  readonly formCounts: Int32Array;
  readonly parts: number;
}

/** The limit that the user's `maxForms` sets for a stage. A parser has the tags to go by, and needs fewer. */
export function formLimit(stage: 'tag' | 'parse', { maxForms = Number.POSITIVE_INFINITY }: Choices): number {
  return stage === 'tag' ? maxForms : Math.ceil(maxForms / 2);
}

/** How often a form must appear if the plan is to keep at most so many. The counts are from the commonest down. */
export function leastCountFor({ recipe }: Plan, formCounts: Int32Array, maxForms: number): number {
  return Math.max(recipe.leastCount, (formCounts[maxForms] ?? 0) + 1);
}

/**
 * Turns a stage's plan for gold data into passes over all the data, and one over mostly gold data. One part takes one
 * pass. More parts take turns, an epoch at a time, while the rate falls through them all.
 */
export function distillingPlans(
  { maxForms, budget, rate, teaching, finishing, finishingEpochs }: Student,
  plan: Plan,
  { words, formCounts, parts }: Mix,
  givenEpochs: number | undefined,
): { teaching: Plan[]; finishing: Plan } {
  const { recipe, schedule } = plan;
  const leastCount = leastCountFor(plan, formCounts, maxForms);
  const step = (changes: object, epochs: number, own: Partial<Schedule>, turn: number): Plan => ({
    ...plan,
    // The first part chooses the forms, and later ones add next to none.
    recipe: { ...recipe, ...changes, leastCount: turn > 0 ? 2 * leastCount : leastCount, seed: recipe.seed + turn },
    schedule: { ...schedule, epochs, patience: epochs, averagedEpochs: epochs / 15, ...own },
  });
  const { leastEpochs, mostEpochs } = TEACHING;
  const epochs = givenEpochs ?? Math.round(Math.min(mostEpochs, Math.max(leastEpochs, budget / words / parts)));
  const turns = parts > 1 ? parts * epochs : 1;
  return {
    teaching: Array.from({ length: turns }, (_, turn) =>
      step(teaching, parts > 1 ? 1 : epochs, { rate, turn, turns }, turn),
    ),
    finishing: step(
      finishing,
      Math.min(givenEpochs ?? finishingEpochs, finishingEpochs),
      { rate: FINISHING_RATE },
      turns,
    ),
  };
}
