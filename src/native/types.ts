export type Kernel = 'scalar' | 'avx2' | 'avx512' | 'neon';
export type TransitionSystem = 'arc-standard' | 'swap';

/** The part of a Batch that native code reads. */
export interface NativeBatch {
  readonly bytes: Uint8Array;
  readonly bounds: Int32Array;
  readonly words: Int32Array;
  readonly sentenceStarts: Int32Array;
}

export interface Tensor {
  readonly shape: readonly number[];
  readonly values: Float32Array;
}

/** What a stage has learned. */
export interface Weights {
  readonly vocabularies: Readonly<Record<string, readonly string[]>>;
  readonly tensors: Readonly<Record<string, Tensor>>;
}

/** See native/nn/inference.h. */
export interface Inference {
  readonly kernel: Kernel;
  readonly float: boolean;
  readonly tables: boolean;
  readonly tabledForms?: number;
  readonly maxTableBytes?: number;
}

/** See native/nn/network_trainer.h. */
export interface Learning {
  readonly optimiser: 'sgd' | 'adam';
  readonly batchSize: number;
  readonly inputDropout: number;
  readonly hiddenDropout: number;
  readonly weightDecay: number;
  readonly embeddingRange: number;
  readonly seed: number;
}

/** See native/models/transition/model.h. */
export interface TransitionSettings {
  readonly system: TransitionSystem;
  readonly spelling: 'exact' | 'folded';
  readonly output: 'joint' | 'factored';
  readonly features: readonly string[];
  readonly dimensions: Readonly<Record<string, number>>;
  readonly hidden: readonly number[];
}

/** See native/models/transition/trainer.h. */
export interface TransitionRecipe extends Learning {
  readonly leastCount: number;
  readonly formDropout: number;
  readonly tagDropout: number;
  readonly featsDropout: number;
  readonly dynamicOracle: boolean;
}

/** Seconds in each part of parsing. */
export interface PhaseTimes {
  features: number;
  hidden: number;
  output: number;
}

export interface NativeParser {
  parse(batch: NativeBatch): { heads: Int32Array; labels: Int32Array };
  profile(batch: NativeBatch): PhaseTimes;
  tableBytes(): number;
  close(): void;
}

export interface NativeTrainer {
  /** Learns from more sentences, then moves the average of the weights by the share `averaging`. */
  learn(sentences: number, rate: number, averaging: number, exploration: number): void;
  /** The averaged weights. */
  snapshot(): Weights;
  close(): void;
}

export interface Addon {
  /** The instruction sets that this CPU runs, fastest first. */
  readonly kernels: readonly Kernel[];
  /**
   * `bounds` is -1 and then the offset of every tab and line feed. `lineEnds` has, for each line, the index in
   * `bounds` of its line feed.
   */
  findDelimiters(bytes: Uint8Array, kernel: Kernel): { bounds: Int32Array; lineEnds: Int32Array };
  /** Joins ranges, given as pairs of start and length. A negative start is `~start` in `extra`. */
  gather(bytes: Uint8Array, extra: Uint8Array, ranges: Int32Array): Buffer;
  /** Keeps this thread on one core until the result is called; undefined where the system does not allow it. */
  pinThread(): (() => void) | undefined;

  TransitionParser: new (stage: Weights & { settings: TransitionSettings }, inference: Inference) => NativeParser;
  TransitionTrainer: new (
    settings: TransitionSettings,
    recipe: TransitionRecipe,
    batch: NativeBatch,
    heads: Int32Array,
    kernel: Kernel,
  ) => NativeTrainer;
}
