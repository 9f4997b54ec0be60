export type Kernel = 'scalar' | 'avx2' | 'avx512' | 'neon';
export type TransitionSystem = 'arc-standard' | 'swap';
export type BilstmKind = 'biaffine' | 'labelling' | 'pointer';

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

/** See native/nn/lookup/inference.h. */
export interface Inference {
  readonly kernel: Kernel;
  readonly float: boolean;
  readonly tables: boolean;
  readonly tabledForms?: number;
  readonly maxTableBytes?: number;
}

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
}

interface Job<Kind, Settings, OwnRecipe> {
  readonly kind: Kind;
  readonly settings: Settings;
  readonly recipe: OwnRecipe;
  /** Weights to train on from. */
  readonly start?: Weights;
}

export type TrainingJob =
  | (Job<'segmenter', Layout, Recipe> & { readonly tokens: readonly GoldToken[] })
  | (Job<'tagger', Layout, Recipe> & { readonly gold: NativeBatch })
  | (Job<'transition', TransitionSettings, TransitionRecipe> & {
      readonly gold: NativeBatch;
      /** The same words, with tags as a tagger would give them. */
      readonly retagged: NativeBatch;
      readonly heads: Int32Array;
    });

export interface BilstmJob extends Job<BilstmKind, BilstmSettings, BilstmRecipe> {
  readonly gold: NativeBatch;
  readonly heads: Int32Array;
  readonly threads: number;
  /** `values` has a row of `wordSize` numbers for each word. */
  readonly vectors?: { readonly words: readonly string[]; readonly values: Float32Array };
}

/** Seconds in each part of parsing. */
export interface PhaseTimes {
  features: number;
  hidden: number;
  output: number;
}

export interface NativeStage {
  tableBytes(): number;
  /** A ticket with which any thread of this process can use the stage, for as long as some object holds it. */
  share(): number;
  close(): void;
}

/** CoNLL-U with only its ids, forms and spacing, and the `spans` and `sentenceStarts` of a Batch's source. */
export interface Skeleton {
  readonly bytes: Buffer;
  readonly spans: Int32Array;
  readonly sentenceStarts: Int32Array;
}

export interface NativeSegmenter extends NativeStage {
  /** `ranges` has four numbers for each document, as `encodePassages` describes. */
  segment(bytes: Uint8Array, ranges: Int32Array, firstSentenceId: number, oneSentence: boolean): Skeleton;
}

/** Texts one after another, of which text i ends at `ends[i]`. */
export interface Texts {
  readonly bytes: Buffer;
  readonly ends: Int32Array;
}

/** For each word its columns from LEMMA to FEATS; nothing for a word that keeps its own. */
export type TagColumns = Texts;

/** The fields of the same names in a Batch, and the number of lines. */
export interface LineIndex extends Omit<NativeBatch, 'bytes'> {
  readonly sentenceRanges: Int32Array;
  readonly clutter: Int32Array;
  readonly lines: number;
}

/** The first `size` bytes of `room`. */
export interface Spliced {
  readonly room: Buffer;
  readonly size: number;
}

export interface NativeTagger extends NativeStage {
  tag(batch: NativeBatch, retag: boolean): TagColumns;
}

/** Which words a parser is to tag: `gaps` are those without UPOS. */
export type Tagging = 'none' | 'gaps' | 'all';

export interface NativeParse {
  readonly heads: Int32Array;
  readonly labels: Int32Array;
  readonly confidences?: Float32Array;
  readonly tags?: TagColumns;
}

export interface NativeParser extends NativeStage {
  /** Only a BiLSTM parser with a `tagSize` heeds `tagging`, and gives `tags`. */
  parse(batch: NativeBatch, confidence?: boolean, tagging?: Tagging): NativeParse;
  /** Only the transition parser has it. */
  profile?(batch: NativeBatch): PhaseTimes;
}

export interface NativeTrainer {
  /** Learns from more sentences (a segmenter: tokens), then moves the average of the weights by the share `averaging`. */
  learn(sentences: number, rate: number, averaging: number, exploration: number): void;
  /** The averaged weights. */
  snapshot(): Weights;
  close(): void;
}

export interface NativeBilstmTrainer {
  /** The same in each epoch. */
  batchCount(): number;
  /**
   * Makes one update and gives its mean loss. All randomness derives from the seed, `epoch` and `batch`, which count
   * from 0. The average of the weights then moves by the share `averaging`; unless that is 0, it costs a pass over them.
   */
  learn(epoch: number, batch: number, rate: number, averaging: number): number;
  /** The averaged weights. */
  snapshot(): Weights;
  /** The weights, their moments and their average. */
  save(): Float32Array;
  /** Throws if the state has the wrong size. */
  restore(state: Float32Array): void;
  close(): void;
}

/** Loads a stage, or joins one that another thread has shared. */
interface StageClass<Stage, Arguments extends unknown[]> {
  new (...loading: Arguments): Stage;
  new (ticket: number): Stage;
}

export interface Addon {
  /** The instruction sets that this CPU runs, fastest first. */
  readonly kernels: readonly Kernel[];
  /** The longest sentence that a BiLSTM parser parses or trains on. */
  readonly maxBilstmWords: number;
  /**
   * `bounds` is -1 and then the offset of every tab and line feed. `lineEnds` has, for each line, the index in
   * `bounds` of its line feed.
   */
  findDelimiters(bytes: Uint8Array, kernel: Kernel): { bounds: Int32Array; lineEnds: Int32Array };
  /** Undefined unless the bytes are whole, sound and tidy sentences of CoNLL-U. */
  indexLines(bytes: Uint8Array, kernel: Kernel): LineIndex | undefined;
  /** The batch's bytes with new HEAD and DEPREL columns, and without the clutter. */
  spliceArcs(batch: NativeBatch, heads: Int32Array, labels: Int32Array, names: Texts, clutter: Int32Array): Spliced;
  spliceTags(batch: NativeBatch, columns: TagColumns): Spliced;
  /** Each LF, CRLF and CR counts once. */
  countLineEnds(bytes: Uint8Array): number;
  /** From little-endian half floats. */
  widenHalves(bytes: Uint8Array): Float32Array;
  /** Frees the memory now, and leaves every view of it empty. */
  release(buffer: ArrayBuffer): void;
  /** Joins ranges, given as pairs of start and length. A negative start is `~start` in `extra`. */
  gather(bytes: Uint8Array, extra: Uint8Array, ranges: Int32Array): Buffer;
  /** Keeps this thread on one core until the result is called; undefined where the system does not allow it. */
  pinThread(): (() => void) | undefined;

  /** Like a segmenter's `segment`, for one sentence a document with its tokens between spaces. */
  segmentAtSpaces(bytes: Uint8Array, ranges: Int32Array, firstSentenceId: number): Skeleton;

  Segmenter: StageClass<
    NativeSegmenter,
    [
      stage: Weights & { settings: Layout },
      inference: Inference,
      wholeWords: readonly string[],
      abbreviations: readonly string[],
    ]
  >;
  Tagger: StageClass<NativeTagger, [stage: Weights & { settings: Layout }, inference: Inference]>;
  TransitionParser: StageClass<NativeParser, [stage: Weights & { settings: TransitionSettings }, inference: Inference]>;
  BilstmParser: StageClass<
    NativeParser,
    [stage: Weights & { kind: BilstmKind; settings: BilstmSettings }, inference: Inference]
  >;
  Trainer: new (job: TrainingJob, kernel: Kernel) => NativeTrainer;
  BilstmTrainer: new (job: BilstmJob, kernel: Kernel) => NativeBilstmTrainer;
}
