// The settings and recipes that the native trainers read.

export type TransitionSystem = 'arc-standard' | 'swap' | 'pseudo-projective';
export type BilstmKind = 'biaffine' | 'labelling' | 'pointer';

/** See native/nn/lookup/layout.h. */
export interface Layout {
  readonly features: readonly string[];
  readonly dimensions: Readonly<Record<string, number>>;
  readonly hidden: readonly number[];
}

/** See native/stages/transition/model.h. */
export interface TransitionSettings extends Layout {
  readonly system: TransitionSystem;
  readonly spelling: 'exact' | 'folded';
  readonly output: 'joint' | 'factored';
}

/** See native/stages/stage_trainer.h and native/nn/lookup/network_trainer.h. */
export interface Recipe {
  readonly optimiser: 'sgd' | 'adam';
  readonly batchSize: number;
  readonly inputDropout: number;
  readonly hiddenDropout: number;
  readonly weightDecay: number;
  readonly embeddingRange: number;
  readonly seed: number;
  readonly leastCount: number;
  readonly formDropout: number;
}

/** See native/stages/transition/trainer.h. */
export interface TransitionRecipe extends Recipe {
  readonly goldTagShare: number;
  readonly tagDropout: number;
  readonly featsDropout: number;
  readonly dynamicOracle: boolean;
}

/** See native/stages/bilstm/model.h. */
export interface BilstmSettings {
  readonly layers: number;
  /** Of both directions together, so even. */
  readonly nodes: number;
  readonly wordSize: number;
  readonly characterSize: number;
  readonly spellingSize: number;
  /** For `labelling`, the size of its bracket MLP. */
  readonly arcSize: number;
  readonly labelSize: number;
  /** The size of the tag MLP; 0 for a parser that predicts no tags. */
  readonly tagSize: number;
}

/** See native/stages/bilstm/trainer.h. */
export interface BilstmRecipe {
  readonly seed: number;
  /** In sentences. */
  readonly batchSize: number;
  readonly leastCount: number;
  /** A form seen n times is hidden with the chance f / (f + n). */
  readonly formDropout: number;
  readonly singletonDropout: number;
  readonly inputDropout: number;
  readonly dropout: number;
  readonly beta1: number;
  readonly beta2: number;
  readonly epsilon: number;
  readonly clip: number;
  readonly weightDecay: number;
  /** A factor on the rate for word vectors. */
  readonly embeddingRate: number;
}

export interface GoldToken {
  readonly form: string;
  /** Empty unless it is a multiword token. */
  readonly words: readonly string[];
  readonly spaceAfter: boolean;
  readonly ends: 'token' | 'sentence' | 'paragraph';
  /** A line break takes the place of any space after it. */
  readonly endsLine?: boolean;
}
