// Every number of the presets of the segmenter, the tagger and the transition parser.
import type { Layout, Recipe, TransitionRecipe, TransitionSettings } from '../jobs.js';
import type { Schedule } from '../loop/schedule.js';
import {
  FAST_FEATURES,
  LEAN_FEATURES,
  LEXICON_TAGGER_FEATURES,
  paperFeatures,
  SEGMENTER_FEATURES,
  TAGGER_FEATURES,
  UNSPACED_SEGMENTER_FEATURES,
} from './features.js';
import { type Choices, DEFAULT_SEED, type Plan } from './plan.js';

type ParserPlan = Plan<TransitionSettings, TransitionRecipe>;

/** The event loop turns between slices. */
const SLICE_WORDS = 2000;

function scaled(dimensions: Record<string, number>, scale = 1): Record<string, number> {
  return Object.fromEntries(
    Object.entries(dimensions).map(([name, size]) => [name, Math.max(1, Math.round(size * scale))]),
  );
}

function paperPlan({
  system = 'arc-standard',
  features = 'standard',
  seed = DEFAULT_SEED,
  ...choices
}: Choices): ParserPlan {
  return {
    kind: 'transition',
    settings: {
      system,
      spelling: 'exact',
      output: 'joint',
      features: paperFeatures(features, ['upos', 'feats']),
      dimensions: scaled({ form: 50, upos: 20, feats: 20, label: 20 }, choices.embeddingScale),
      hidden: [choices.hidden ?? 200],
    },
    recipe: {
      optimiser: 'sgd',
      batchSize: 10,
      inputDropout: 0,
      hiddenDropout: 0.5,
      weightDecay: 0,
      embeddingRange: 0,
      seed,
      leastCount: 2,
      formDropout: 0,
      goldTagShare: 1,
      tagDropout: 0,
      featsDropout: 0,
      dynamicOracle: false,
    },
    schedule: {
      epochs: choices.epochs ?? 10,
      sliceWords: SLICE_WORDS,
      rate: 0.02,
      decay: { perEpoch: Math.exp(-0.2) },
      averagedEpochs: 0,
    },
  };
}

/** What the stages of the fast preset share. Larger treebanks can afford to leave more of their rare forms out. */
function fastRecipe({ seed = DEFAULT_SEED }: Choices, words: number): Recipe {
  return {
    optimiser: 'adam',
    batchSize: 64,
    inputDropout: 0.2,
    hiddenDropout: 0.1,
    weightDecay: 0.01,
    embeddingRange: 0.05,
    seed,
    leastCount: Math.min(8, Math.max(2, Math.round(words / 40_000))),
    formDropout: 5,
  };
}

/** By default, as many epochs within the bounds as pass over `budget` words. */
function fastSchedule(
  choices: Choices,
  words: number,
  budget: number,
  [least, most]: [number, number],
  exploration: number,
): Schedule {
  const epochs = choices.epochs ?? Math.round(Math.min(most, Math.max(least, budget / words)));
  return { epochs, sliceWords: SLICE_WORDS, rate: 0.002, decay: 'linear', exploration, averagedEpochs: epochs / 15 };
}

/** Behind a tagger the parser is under a third of the time, and can afford to be larger than where it is all of it. */
const FAST_SIZES = {
  alone: { templates: LEAN_FEATURES, layers: [96, 32], hiddenDropout: 0.03, budget: 12e6 },
  behindTagger: { templates: FAST_FEATURES, layers: [128, 64], hiddenDropout: 0.1, budget: 8e6 },
} as const;

function fastPlan(choices: Choices, words: number, place: keyof typeof FAST_SIZES): ParserPlan {
  const { templates, layers, hiddenDropout, budget } = FAST_SIZES[place];
  const { system = 'arc-standard', features, embeddingScale, hidden = layers[0] } = choices;
  return {
    kind: 'transition',
    settings: {
      system,
      spelling: 'folded',
      output: 'factored',
      features: features ? paperFeatures(features, ['tag']) : templates,
      dimensions: scaled({ form: 24, tag: 32, label: 16, distance: 16 }, embeddingScale),
      hidden: [hidden, layers[1]],
    },
    recipe: {
      ...fastRecipe(choices, words),
      hiddenDropout,
      goldTagShare: 0.3,
      tagDropout: 0.01,
      featsDropout: 0.02,
      dynamicOracle: true,
    },
    schedule: fastSchedule(choices, words, budget, [10, 60], 0.9),
  };
}

/** Each function plans for a treebank of this many words. */
export function parserPlan(choices: Choices, words: number, place: keyof typeof FAST_SIZES = 'alone'): ParserPlan {
  return choices.preset === 'paper' ? paperPlan(choices) : fastPlan(choices, words, place);
}

export function taggerPlan(choices: Choices, words: number): Plan<Layout, Recipe> {
  const affixes = { prefix2: 12, prefix3: 12, suffix1: 8, suffix2: 12, suffix3: 16, suffix4: 16 };
  return {
    kind: 'tagger',
    settings: {
      features: choices.lexicon ? LEXICON_TAGGER_FEATURES : TAGGER_FEATURES,
      dimensions: { form: 48, tag: 24, shape: 12, ...affixes, ...(choices.lexicon && { possibleTags: 24 }) },
      hidden: [128],
    },
    recipe: {
      ...fastRecipe(choices, words),
      hiddenDropout: 0.15,
      weightDecay: 0.05,
      leastCount: words > 1e6 ? 3 : 2,
      formDropout: 1,
    },
    schedule: fastSchedule(choices, words, 4e6, [6, 40], 0.9),
  };
}

/** For the taggers of jackknifing, which need only make errors of the right kind. */
export function foldPlan(choices: Choices, words: number): Plan<Layout, Recipe> {
  const plan = taggerPlan(choices, words);
  return taggerPlan({ ...choices, epochs: Math.ceil(plan.schedule.epochs / 3) }, words);
}

export function segmenterPlan(choices: Choices, words: number): Plan<Layout, Recipe> {
  const recipe = fastRecipe(choices, words);
  const schedule = fastSchedule(choices, words, 4e6, [5, 40], 0.5);
  const listings = choices.unspacedWords && { place: 16, tag: 12, matches: 12 };
  return {
    kind: 'segmenter',
    settings: {
      features: listings ? UNSPACED_SEGMENTER_FEATURES : SEGMENTER_FEATURES,
      dimensions: { form: 24, shape: 12, pair: 4, word: 16, gap: 12, behind: 12, ahead: 8, ...listings },
      hidden: [128],
    },
    recipe: { ...recipe, formDropout: 2, leastCount: Math.min(3, recipe.leastCount) },
    schedule: { ...schedule, averagedEpochs: schedule.epochs / 4 },
  };
}
