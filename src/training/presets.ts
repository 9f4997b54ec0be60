import type { TransitionRecipe, TransitionSettings, TransitionSystem } from '../native/types.js';
import type { Schedule } from './epochs.js';
import { FAST_FEATURES, type FeatureSet, paperFeatures } from './features.js';

export const PRESETS = ['fast', 'paper'] as const;
export type Preset = (typeof PRESETS)[number];
export const SYSTEMS = ['arc-standard', 'swap'] as const satisfies TransitionSystem[];

/** What a user may change about a preset. */
export interface Choices {
  /** `fast` (the default), or `paper` for exactly the recipe of the 2018 paper. */
  readonly preset?: Preset;
  readonly parser?: 'transition';
  /** `arc-standard` (the default), or `swap`, which can build crossing arcs. */
  readonly system?: TransitionSystem;
  /** The default is `standard` for `paper`, and a set of its own for `fast`. */
  readonly features?: FeatureSet;
  /** Multiplies every embedding size. */
  readonly embeddingScale?: number;
  /** Units in the parser's first hidden layer. */
  readonly hidden?: number;
  /** The default is 10 for `paper`; `fast` makes more passes over smaller treebanks. */
  readonly epochs?: number;
  /** The same data, options and seed give the same model. The default is 1. */
  readonly seed?: number;
}

export const DEFAULT_SEED = 1;

export interface ParserPlan {
  readonly settings: TransitionSettings;
  readonly recipe: TransitionRecipe;
  readonly schedule: Schedule;
}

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
      tagDropout: 0,
      featsDropout: 0,
      dynamicOracle: false,
    },
    schedule: {
      epochs: choices.epochs ?? 10,
      rate: (epoch) => 0.02 * Math.exp(-0.2 * Math.floor(epoch)),
      exploration: () => 0,
      averagedEpochs: 0,
    },
  };
}

function fastPlan(
  { system = 'arc-standard', features, seed = DEFAULT_SEED, ...choices }: Choices,
  words: number,
): ParserPlan {
  const epochs = choices.epochs ?? Math.round(Math.min(60, Math.max(10, 6e6 / words)));
  return {
    settings: {
      system,
      spelling: 'folded',
      output: 'factored',
      features: features ? paperFeatures(features, ['tag']) : FAST_FEATURES,
      dimensions: scaled({ form: 48, tag: 32, label: 16, valency: 16, distance: 16 }, choices.embeddingScale),
      hidden: [choices.hidden ?? 128],
    },
    recipe: {
      optimiser: 'adam',
      batchSize: 64,
      inputDropout: 0.2,
      hiddenDropout: 0.1,
      weightDecay: 0.01,
      embeddingRange: 0.05,
      seed,
      leastCount: 2,
      formDropout: 1,
      tagDropout: 0.01,
      featsDropout: 0.02,
      dynamicOracle: true,
    },
    schedule: {
      epochs,
      rate: (epoch) => 0.002 * (1 - epoch / epochs),
      exploration: (epoch) => (epoch < 1 ? 0 : 0.9),
      averagedEpochs: epochs / 15,
    },
  };
}

/** How to train the parser on a treebank of this many words. */
export function parserPlan(choices: Choices, words: number): ParserPlan {
  return choices.preset === 'paper' ? paperPlan(choices) : fastPlan(choices, words);
}
