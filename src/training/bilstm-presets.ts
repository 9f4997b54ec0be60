// Every number of the BiLSTM parsers' presets.
import { FeatherparseError } from '../core/errors.js';
import type { BilstmKind, BilstmRecipe, BilstmSettings } from '../core/native.js';
import { type Choices, DEFAULT_SEED } from './presets.js';

export const DEFAULT_VECTOR_WORDS = 50_000;

/** An adapted parser takes smaller steps, so that it forgets less. */
export const ADAPTING_RATE_FACTOR = 0.25;

export interface BilstmSchedule {
  readonly epochs: number;
  /** Training stops after this many epochs without a better dev score. */
  readonly patience: number;
  readonly rate: number;
  /** Updates over which the rate rises from zero. */
  readonly warmUp: number;
  /** A factor on the rate for each update, or a straight line to zero at the last. */
  readonly decay: number | 'linear';
  /** The weights kept are a running average over about this many epochs; 0 keeps the last. */
  readonly averagedEpochs: number;
}

export interface BilstmPlan {
  readonly kind: BilstmKind;
  readonly settings: BilstmSettings;
  readonly recipe: BilstmRecipe;
  readonly schedule: BilstmSchedule;
}

/** The 2021 paper's Table 2, and for the rest the code that it ran: SuPar, or for `pointer` SyntacticPointer. */
function paperPlan(kind: BilstmKind, choices: Choices): BilstmPlan {
  const { layers = 2, nodes = 400, epochs = 200, patience = 10, seed = DEFAULT_SEED } = choices;
  const isPointer = kind === 'pointer';
  const steps = isPointer
    ? { rate: 0.001, warmUp: 40, decay: 0.999997 }
    : { rate: 0.002, warmUp: 0, decay: 0.75 ** (1 / 5000) };
  return {
    kind,
    settings: {
      layers,
      nodes,
      wordSize: 100,
      characterSize: isPointer ? 100 : 32,
      spellingSize: 100,
      arcSize: 512,
      labelSize: 128,
      tagSize: 0,
    },
    recipe: {
      seed,
      batchSize: 32,
      leastCount: isPointer ? 1 : 2,
      formDropout: 0,
      singletonDropout: isPointer ? 0.5 : 0,
      inputDropout: 0.33,
      dropout: 0.33,
      beta1: 0.9,
      beta2: 0.9,
      epsilon: isPointer ? 1e-4 : 1e-12,
      clip: 5,
      weightDecay: 0,
      embeddingRate: 1,
    },
    schedule: { epochs, patience, ...steps, averagedEpochs: 0 },
  };
}

/** What differs from the paper. The rate falls to zero, so the last epochs are the best, and none is skipped. */
function accuratePlan(kind: BilstmKind, choices: Choices, words: number, withTags: boolean): BilstmPlan {
  const { settings, recipe } = paperPlan(kind, choices);
  const bySize = Math.round(Math.min(100, Math.max(10, 25 * Math.sqrt(200_000 / words))));
  const { layers = 3, epochs = bySize, patience = epochs } = choices;
  return {
    kind,
    settings: { ...settings, layers, arcSize: 256, labelSize: 64, tagSize: withTags ? 128 : 0 },
    recipe: { ...recipe, beta2: 0.99, epsilon: 1e-8 },
    schedule: { epochs, patience, rate: 0.003, warmUp: 100, decay: 'linear', averagedEpochs: 1 },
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
