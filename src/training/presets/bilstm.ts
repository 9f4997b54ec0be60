// Every number of the BiLSTM parsers' presets.
import { FeatherparseError } from '../../core/errors.js';
import type { BilstmKind, BilstmRecipe, BilstmSettings } from '../jobs.js';
import { type Choices, DEFAULT_SEED, type Plan } from './plan.js';

type BilstmPlan = Plan<BilstmSettings, BilstmRecipe>;

/** Where the 2021 paper's Table 2 is silent, the code that it ran: SuPar, or for `pointer` SyntacticPointer. */
const SUPAR = {
  settings: { characterSize: 32 },
  recipe: { singletonDropout: 0, epsilon: 1e-12 },
  schedule: { rate: 0.002, decay: { perStep: 0.75 ** (1 / 5000) } },
};
const SYNTACTIC_POINTER = {
  settings: { characterSize: 100 },
  recipe: { singletonDropout: 0.5, epsilon: 1e-4 },
  schedule: { rate: 0.001, warmUp: 40, decay: { perStep: 0.999997 } },
};
const SOURCES = { biaffine: SUPAR, labelling: SUPAR, pointer: SYNTACTIC_POINTER };

function paperPlan(kind: BilstmKind, choices: Choices): BilstmPlan {
  const { layers = 2, nodes = 400, epochs = 200, patience = 10, seed = DEFAULT_SEED } = choices;
  const { settings, recipe, schedule } = SOURCES[kind];
  return {
    kind,
    settings: {
      layers,
      nodes,
      wordSize: 100,
      ...settings,
      spellingSize: 100,
      arcSize: 512,
      labelSize: 128,
      tagSize: 0,
    },
    recipe: {
      ...recipe,
      seed,
      batchSize: 32,
      leastCount: 2,
      formDropout: 0,
      inputDropout: 0.33,
      dropout: 0.33,
      beta1: 0.9,
      beta2: 0.9,
      clip: 5,
      weightDecay: 0,
      embeddingRate: 1,
    },
    schedule: { epochs, patience, ...schedule, averagedEpochs: 0 },
  };
}

/** What differs from the paper. The rate falls to zero, so the last epochs are the best, and none is skipped. */
function accuratePlan(kind: BilstmKind, choices: Choices, words: number, withTags: boolean): BilstmPlan {
  const { settings, recipe } = paperPlan(kind, choices);
  const bySize = Math.round(Math.min(100, Math.max(10, 25 * Math.sqrt(200_000 / words))));
  const { layers = 3, epochs = bySize, patience = epochs } = choices;
  // The scorers would otherwise be a third of a narrow network's time.
  const labelSize = settings.nodes < 384 ? 48 : 64;
  return {
    kind,
    settings: { ...settings, layers, arcSize: 4 * labelSize, labelSize, tagSize: withTags ? 128 : 0 },
    recipe: { ...recipe, beta2: 0.99, epsilon: 1e-8 },
    schedule: { epochs, patience, rate: 0.003, warmUp: 100, decay: 'linear', averagedEpochs: 1, averagingPeriod: 8 },
  };
}

/** Plans for a treebank of this many words. `withTags` makes the parser a tagger too. */
export function bilstmPlan(kind: BilstmKind, choices: Choices, words: number, withTags = false): BilstmPlan {
  return choices.preset === 'paper' ? paperPlan(kind, choices) : accuratePlan(kind, choices, words, withTags);
}

/** A checkpoint holds 20 bytes for each, and training several times that. */
const MAX_ENCODER_WEIGHTS = 80e6;

/** Refuses a BiLSTM that would exhaust memory, before any is taken. */
export function checkBilstmSize(kind: BilstmKind, choices: Choices): void {
  const { layers, nodes, wordSize, spellingSize } = bilstmPlan(kind, choices, 1).settings;
  const inputs = wordSize + spellingSize + (layers - 1) * nodes;
  const weights = 4 * nodes * (inputs + (layers * nodes) / 2);
  if (weights <= MAX_ENCODER_WEIGHTS) return;
  const size = `${layers} × ${nodes} has ${Math.ceil(weights / 1e6)} million weights`;
  const reason = `a BiLSTM of ${size}, over the limit of ${MAX_ENCODER_WEIGHTS / 1e6} million; use fewer layers or nodes`;
  throw new FeatherparseError('INVALID_ARGUMENT', reason);
}
