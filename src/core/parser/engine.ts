import { type Batch, Layer, sentenceCount } from '../batch/batch.js';
import { hasUntaggedWords } from '../batch/columns.js';
import type { Enhancing } from '../batch/graphs.js';
import { Cutting } from '../batch/passage.js';
import { runStages } from '../batch/run.js';
import { documentsOf } from '../document/document.js';
import { closedError, FeatherparseError, messageOf, printable } from '../errors.js';
import { host } from '../host.js';
import { type Stage, type StageName, type Stages, stagesInOrder, traitsOf } from '../model/model.js';
import type { Kernel, NativeStage, Outcome, PhaseTimes, RunOptions, Ticket, Traits } from '../native.js';
import { encoder } from '../utf8.js';
import { checkLengths, type LengthLimit, parsingLimit, TagSet } from './checks.js';
import { checkEngineOptions, type EngineOptions } from './engine-options.js';

interface Slot {
  readonly name: StageName;
  readonly traits: Traits;
  /** Until it is loaded. Native code keeps its own copy of the weights. */
  stored?: Stage;
  loaded?: NativeStage;
}

/** Plain data from which another thread makes an engine that runs the same native stages. */
export interface SharedEngine {
  readonly stages: readonly (Pick<Slot, 'name' | 'traits'> & { readonly ticket: Ticket })[];
  readonly options: Pick<EngineOptions, 'confidence' | 'enhanced'> & Enhancing;
  readonly file?: string;
}

/** Seconds in each native stage, and the words that have passed. */
export type Usage = Record<StageName | 'words', number>;

export interface Running {
  /** Predicts tags and lemmas even where they are given. */
  readonly retag?: boolean;
}

export interface Printing extends Running {
  /** `sentences` is like `jsonl`, but each line has only the value of that field. */
  readonly to: 'conllu' | 'jsonl' | 'sentences';
  /** The number of the first sentence of raw text. */
  readonly firstId?: number;
}

/** A model's stages in native code: batches in, batches out. Each stage is loaded when it is first needed. */
export class Engine {
  readonly kernel: Kernel = host.kernel();
  readonly usage: Usage = { segment: 0, tag: 0, parse: 0, words: 0 };
  /** The layers that its stages add, and those that they need. */
  readonly adds: number = 0;
  readonly needs: number = 0;
  readonly limit: LengthLimit;
  readonly #slots: readonly Slot[];
  #tagSet: TagSet | undefined;
  #isClosed = false;

  /** `file` names the model in errors. */
  constructor(
    stages: Stages | SharedEngine['stages'],
    private readonly options: EngineOptions & Enhancing = {},
    private readonly file?: string,
  ) {
    checkEngineOptions(options);
    this.#slots = Array.isArray(stages)
      ? stages.map(({ ticket, ...slot }) => ({ ...slot, loaded: new (host.native().Stage)(ticket) }))
      : stagesInOrder(stages as Stages).map(([name, stored]) => ({ name, stored, traits: traitsOf(stored) }));
    for (const { traits } of this.#slots) {
      this.adds |= traits.adds;
      this.needs |= traits.needs;
    }
    this.limit = parsingLimit(Math.min(...this.#slots.map(({ traits }) => traits.maxWords)));
  }

  /** Loads stages for one piece of work, with the few tables that so little work repays. */
  static using<T>(stages: Stages, work: (engine: Engine) => T): T {
    const engine = new Engine(stages, { precompute: 100 });
    try {
      return work(engine);
    } finally {
      engine.close();
    }
  }

  /** Loads every stage. The result can be used until this engine is closed. */
  share(): SharedEngine {
    const stages = this.#slots.map((slot) => ({
      name: slot.name,
      traits: slot.traits,
      ticket: this.#load(slot).share(),
    }));
    const { confidence, enhanced, language } = this.options;
    return { stages, options: { confidence, enhanced, language }, file: this.file };
  }

  loadAll(): this {
    for (const slot of this.#slots) this.#load(slot);
    return this;
  }

  /** Of the stages loaded so far. */
  get tableBytes(): number {
    return this.#slots.reduce((sum, { loaded }) => sum + (loaded?.tableBytes() ?? 0), 0);
  }

  /** Throws at the first given sentence that it cannot parse. */
  check(batch: Batch, { retag }: Running = {}): void {
    checkLengths(batch, this.limit);
    if (retag || !(this.needs & Layer.tags)) return;
    this.#tagSet ??= new TagSet(this.#slots.flatMap(({ traits }) => traits.uposRead));
    const tagger = this.adds & Layer.tags ? '' : ' with a model that has a tagger';
    this.#tagSet.check(batch, `to predict new tags, use --retag (in the API, retag)${tagger}`);
  }

  /** Finds only the words of raw text. */
  segment(batch: Batch): Batch {
    return { ...batch, ...this.#run(batch, { layers: this.#missingLayers(batch) & Layer.words }).layers };
  }

  /** For each sentence of segmented text, 0 only if `run` would give none of its words any of the lemmas. */
  mayHaveLemmas(batch: Batch, lemmas: readonly string[]): Uint8Array {
    const tagger = this.#slots.find(({ traits }) => traits.adds & Layer.tags);
    if (!tagger) return new Uint8Array(sentenceCount(batch)).fill(1);
    return host.native().mayHaveLemmas(batch, lemmas, this.#load(tagger));
  }

  /** Predicts what the batch lacks, as far as the model can: words, tags where UPOS is `_`, lemmas and trees. */
  run(batch: Batch, { retag }: Running = {}): Batch {
    return {
      ...batch,
      language: this.options.language,
      ...this.#complete(batch, { retag, result: batch.passages.length > 0 ? 'offsets' : 'layers' }).layers,
    };
  }

  /** Runs the batch and writes it in one call, which makes no array for its layers. */
  print(batch: Batch, { to, retag, firstId = 1 }: Printing): { bytes: Uint8Array; sentences: number } {
    // UTF-8 cannot hold a lone surrogate, but JSON can.
    const isPlain = to === 'conllu' || !batch.texts?.some((text) => !text.isWellFormed());
    const { bytes, layers, sentences } = this.#complete(batch, { retag, firstId, result: isPlain ? to : 'offsets' });
    if (bytes) return { bytes, sentences };
    const values = documentsOf({ ...batch, ...layers }).map((each) => (to === 'jsonl' ? each : each.sentences));
    return { bytes: encoder.encode(values.map((value) => `${JSON.stringify(value)}\n`).join('')), sentences };
  }

  /** Undefined if the parser has no such phases. */
  profile(batch: Batch): PhaseTimes | undefined {
    const [features, hidden, output] = this.#run(batch, { layers: Layer.trees, profiles: true }).seconds.slice(-3);
    return hidden > 0 ? { features, hidden, output } : undefined;
  }

  close(): void {
    this.#isClosed = true;
    for (const { loaded } of this.#slots) loaded?.close();
  }

  #complete(batch: Batch, options: Partial<RunOptions>): Outcome {
    checkLengths(batch, this.limit);
    const layers = this.#missingLayers(batch, options.retag);
    if (layers & Layer.tags & ~this.adds) {
      throw this.#lacking(
        'tag',
        this.needs & Layer.tags ? 'needs tagged CoNLL-U, whose tags it keeps' : 'cannot retag',
      );
    }
    const outcome = this.#run(batch, { ...options, layers, language: this.options.language });
    this.usage.words += outcome.words;
    return outcome;
  }

  #missingLayers(batch: Batch, retag = false): number {
    const isRaw = batch.passages.length > 0 && batch.forms.length === 0;
    const words = isRaw && batch.passages[3] !== Cutting.tokens ? Layer.words : 0;
    if (words & ~this.adds) throw this.#lacking('segment', 'cannot read raw text; give it CoNLL-U');
    // CoNLL-U with a few tags missing still parses well. Bare words would not, so they need a tagger.
    const mayTag = (this.adds | (batch.texts ? this.needs : 0)) & Layer.tags;
    const lemmas = this.adds & Layer.lemmas;
    const tags = retag || (mayTag && (isRaw || hasUntaggedWords(batch, lemmas !== 0))) ? Layer.tags | lemmas : 0;
    const graphs = this.options.enhanced && this.adds & Layer.trees ? Layer.graphs : 0;
    return words | tags | graphs | (this.adds & (Layer.trees | (this.options.confidence ? Layer.confidences : 0)));
  }

  #run(batch: Batch, options: Partial<RunOptions> & Pick<RunOptions, 'layers'>): Outcome {
    const slots = this.#slots.filter(({ traits }) => traits.adds & options.layers);
    const stages = slots.map((slot) => this.#load(slot));
    const outcome = runStages(batch, options, stages);
    for (const [i, { name }] of slots.entries()) this.usage[name] += outcome.seconds[i];
    return outcome;
  }

  #lacking(name: StageName, outcome: string): FeatherparseError {
    return new FeatherparseError('INVALID_MODEL', `the model has no ${name} stage, so it ${outcome}`, {
      file: this.file,
    });
  }

  #load(slot: Slot): NativeStage {
    if (this.#isClosed) throw closedError();
    if (slot.loaded) return slot.loaded;
    const { precompute, float, wholeWords, abbreviations, lemmas } = this.options;
    try {
      const options = { kernel: this.kernel, precompute, float, wholeWords, abbreviations, lemmas };
      slot.loaded = new (host.native().Stage)(slot.stored as Stage, options);
    } catch (cause) {
      const reason = `the model cannot be used: ${printable(messageOf(cause).slice(0, 200))}`;
      throw new FeatherparseError('INVALID_MODEL', reason, { file: this.file }, { cause });
    }
    slot.stored = undefined;
    return slot.loaded;
  }
}
