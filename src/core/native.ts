// What native/bindings gives.
import type { Batch } from './batch/batch.js';

export type Kernel = 'scalar' | 'avx2' | 'avxvnni' | 'avx512' | 'neon' | 'dotprod' | 'i8mm' | 'wasm';

export interface Tensor {
  readonly shape: readonly number[];
  readonly values: Float32Array;
}

/** What a stage has learned. */
export interface Weights {
  readonly vocabularies: Readonly<Record<string, readonly string[]>>;
  readonly tensors: Readonly<Record<string, Tensor>>;
}

type Stored = Weights & { readonly kind: string; readonly settings: object };

/** See native/stages/stage.h. */
export interface Traits {
  /** Bits of `Layer`. */
  readonly needs: number;
  readonly adds: number;
  readonly maxWords: number;
  readonly uposRead: readonly string[];
  readonly summary: string;
}

/** Seconds in each part of parsing. */
export interface PhaseTimes {
  features: number;
  hidden: number;
  output: number;
}

/** The addon's is a number. WebAssembly shares no memory, so its ticket holds the whole stage. */
export type Ticket = number | readonly Uint8Array[];

export interface NativeStage {
  tableBytes(): number;
  /** A ticket with which any thread of this process can use the stage, for as long as some object holds it. */
  share(): Ticket;
  close(): void;
}

export interface RunOptions {
  /** The bits of the layers to add. */
  readonly layers: number;
  readonly retag?: boolean;
  /** For the graphs. */
  readonly language?: string;
  readonly profiles?: boolean;
  /** The batch's layers, perhaps with its offsets, or what a writer makes of them. */
  readonly result: 'layers' | 'offsets' | 'conllu' | 'jsonl' | 'sentences';
  readonly firstId: number;
}

export interface Outcome {
  /** One of the two. The JSON writer may decline a batch, and then gives its layers. */
  readonly layers?: Partial<Batch>;
  readonly bytes?: Uint8Array;
  /** In each stage, and then in the three phases of `PhaseTimes`. */
  readonly seconds: Float32Array;
  readonly sentences: number;
  readonly words: number;
}

/** See `Step` and `Learner` in native/stages/stage.h. */
export interface NativeTrainer {
  batchCount(): number;
  learn(step: Record<'epoch' | 'batch' | 'sentences' | 'rate' | 'averaging' | 'exploration', number>): number;
  snapshot(): Weights;
  save(): Float32Array;
  /** Throws if the state has the wrong size. */
  restore(state: Float32Array): void;
  close(): void;
}

export interface Native {
  /** The instruction sets that this CPU runs, fastest first. */
  readonly kernels: readonly Kernel[];
  /** For each kind of stage, in the registry's order, the place that it takes in a model. */
  readonly roles: Readonly<Record<string, 'segment' | 'tag' | 'parse'>>;
  describe(stage: Stored): Traits;
  /** Loads a stage, or joins one that another thread has shared. */
  Stage: { new (stage: Stored, options: { kernel: Kernel }): NativeStage; new (ticket: Ticket): NativeStage };
  run(batch: Batch, options: RunOptions, ...stages: NativeStage[]): Outcome;
  /** For each sentence of untagged words, 0 only if the stage would give none of them any of the lemmas. */
  mayHaveLemmas(batch: Batch, lemmas: readonly string[], stage: NativeStage): Uint8Array;
  /** The job's kind says which other fields it reads. */
  Trainer: new (job: {
    kind: string;
    kernel: Kernel;
  }) => NativeTrainer;
  /** The vocabularies with which a parse stage keeps to the rules of UD that these trees obey. */
  findRules(gold: Batch, base: Weights): Weights;

  /** See native/batch/rows.h. `rows` has two numbers for each line. */
  findRows(bytes: Uint8Array, kernel: Kernel): Partial<Batch> & { readonly rows: Int32Array };
  /** Each LF, CRLF and CR counts once. */
  countLineEnds(bytes: Uint8Array): number;
  /** From little-endian half floats. */
  widenHalves(bytes: Uint8Array): Float32Array;
  /** Keeps this thread on one core until the result is called; undefined where the system does not allow it. */
  pinThread(): (() => void) | undefined;
}
