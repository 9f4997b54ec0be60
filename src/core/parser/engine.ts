import { addon } from '../../node/addon.js';
import type { Arcs, Batch } from '../batch/batch.js';
import { encodePassages, type Passage, type Segmenting } from '../batch/passage.js';
import { closedError, FeatherparseError, messageOf, printable } from '../errors.js';
import { readConllu } from '../formats/conllu-reader.js';
import { hasUntaggedWords, withTagColumns } from '../formats/tag-columns.js';
import { isBilstm, type ParserKind, parserTags, STAGES, type StageName, type Stages } from '../model/model.js';
import type {
  Inference,
  Kernel,
  NativeBatch,
  NativeParse,
  NativeParser,
  NativeSegmenter,
  NativeTagger,
  PhaseTimes,
  Tagging,
} from '../native.js';
import { type EngineOptions, inferenceFor } from './engine-options.js';
import { checkLengths, maxWordsFor } from './length-limit.js';
import { parseInSlices } from './slices.js';

interface NativeStages {
  segment: NativeSegmenter;
  tag: NativeTagger;
  parse: NativeParser;
}

type Loaders = {
  [Name in StageName]: (
    stage: NonNullable<Stages[Name]>,
    inference: Inference,
    options: EngineOptions,
  ) => NativeStages[Name];
};

const LOADERS: Loaders = {
  segment: (stage, inference, { wholeWords = [], abbreviations = [] }) =>
    new (addon().Segmenter)(stage, inference, wholeWords, abbreviations),
  tag: (stage, inference) => new (addon().Tagger)(stage, inference),
  parse: (stage, inference) =>
    isBilstm(stage) ? new (addon().BilstmParser)(stage, inference) : new (addon().TransitionParser)(stage, inference),
};

const JOINERS: { [Name in StageName]: (ticket: number, parser: ParserTraits) => NativeStages[Name] } = {
  segment: (ticket) => new (addon().Segmenter)(ticket),
  tag: (ticket) => new (addon().Tagger)(ticket),
  parse: (ticket, { kind }) => new (kind === 'transition' ? addon().TransitionParser : addon().BilstmParser)(ticket),
};

/** What an engine needs to know of its parser, if it has one. */
interface ParserTraits {
  readonly kind?: ParserKind;
  readonly labelNames: readonly string[];
  readonly readsTags: boolean;
  readonly predictsTags: boolean;
}

export function traitsOf(stage: Stages['parse']): ParserTraits {
  const { label = [], upos = [], tag = [] } = stage?.vocabularies ?? {};
  return {
    kind: stage?.kind,
    labelNames: label,
    readsTags: !isBilstm(stage) && [...upos, ...tag].some((name) => name.split('\t')[0] !== '_'),
    predictsTags: parserTags(stage),
  };
}

/** Plain data from which another thread makes an engine that runs the same native stages. */
export interface SharedEngine {
  readonly tickets: readonly (readonly [StageName, number])[];
  readonly parser: ParserTraits;
  readonly confidence?: boolean;
  readonly file?: string;
}

/** Seconds in each native stage, and the words that have passed. */
export type Usage = Record<StageName | 'words', number>;

const WITHOUT: Record<StageName, string> = {
  segment: 'so it cannot read raw text; give it CoNLL-U',
  tag: 'so it needs tagged CoNLL-U, whose tags it keeps',
  parse: 'so it cannot parse',
};

/** A model's stages in native code: batches in, batches out. Each stage is loaded when it is first needed. */
export class Engine {
  readonly kernel: Kernel;
  readonly usage: Usage = { segment: 0, tag: 0, parse: 0, words: 0 };
  private readonly loaded: Partial<NativeStages> = {};
  /** Those not yet loaded. Native code keeps its own copy of the weights. */
  private readonly waiting: { -readonly [Name in StageName]?: Stages[Name] };
  private parser: ParserTraits;
  private isClosed = false;

  /** `file` names the model in errors. */
  constructor(
    stages: Stages,
    private readonly options: EngineOptions = {},
    private readonly file?: string,
  ) {
    this.kernel = inferenceFor('parse', options).kernel;
    this.waiting = { ...stages };
    this.parser = traitsOf(stages.parse);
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

  static join({ tickets, parser, confidence, file }: SharedEngine): Engine {
    const engine = new Engine({}, { confidence }, file);
    for (const [name, ticket] of tickets) Object.assign(engine.loaded, { [name]: JOINERS[name](ticket, parser) });
    engine.parser = parser;
    return engine;
  }

  /** Loads every stage. The result can be joined until this engine is closed. */
  share(): SharedEngine {
    const { parser, options, file } = this;
    const tickets = STAGES.filter((name) => this.has(name)).map((name) => [name, this.stage(name).share()] as const);
    return { tickets, parser, confidence: options.confidence, file };
  }

  loadAll(): this {
    for (const name of STAGES) if (this.has(name)) this.stage(name);
    return this;
  }

  has(name: StageName): boolean {
    return (this.loaded[name] ?? this.waiting[name]) !== undefined;
  }

  /** False if there is no parser, or it is a BiLSTM or was trained without UPOS. */
  get parserReadsTags(): boolean {
    return this.parser.readsTags;
  }

  /** The longest sentence that it parses. */
  get maxWords(): number {
    return maxWordsFor(this.parser.kind);
  }

  /** Of the stages loaded so far. */
  get tableBytes(): number {
    return Object.values(this.loaded).reduce((sum, stage) => sum + stage.tableBytes(), 0);
  }

  /** Finds the words of raw text. Sentences are numbered from `firstId`. */
  segment(passages: readonly Passage[], how: Segmenting, firstId = 1): Batch & Required<Pick<Batch, 'source'>> {
    const { bytes, ranges } = encodePassages(passages);
    const segmenter = how === 'tokens' ? undefined : this.stage('segment');
    const { spans, sentenceStarts, ...skeleton } = this.timed('segment', () =>
      segmenter
        ? segmenter.segment(bytes, ranges, firstId, how === 'lines')
        : addon().segmentAtSpaces(bytes, ranges, firstId),
    );
    const texts = passages.map(({ text }) => text);
    return { ...readConllu(skeleton.bytes, { firstLine: 1 }).batch, source: { texts, sentenceStarts, spans } };
  }

  /** Predicts what the words lack, as far as the model can: tags where UPOS is `_` or with `retag`, then trees. */
  annotate(batch: Batch, retag = false): Batch {
    if (this.parser.predictsTags && !this.has('tag')) {
      const parsed = this.parse(batch, retag ? 'all' : hasUntaggedWords(batch) ? 'gaps' : 'none');
      this.usage.words += batch.words.length;
      return parsed;
    }
    // CoNLL-U with a few tags missing still parses well. Bare words would not, so they need a tagger.
    const mayTag = this.has('tag') || (batch.source !== undefined && this.parserReadsTags);
    const tagged = retag || (mayTag && hasUntaggedWords(batch)) ? this.tag(batch, retag) : batch;
    this.usage.words += batch.words.length;
    return this.has('parse') ? this.parse(tagged) : tagged;
  }

  tag(batch: Batch, retag: boolean): Batch {
    const tagger = this.stage('tag');
    return withTagColumns(
      batch,
      this.timed('tag', () => tagger.tag(batch, retag)),
    );
  }

  /** `tagging` is for a parser that is a tagger too. */
  parse(batch: Batch, tagging: Tagging = 'none'): Batch & { arcs: Arcs } {
    const parser = this.stage('parse');
    checkLengths(batch, this.maxWords);
    const parse = (some: NativeBatch): NativeParse => parser.parse(some, this.options.confidence, tagging);
    const { tags, ...arcs } = this.timed('parse', () =>
      this.parser.kind === 'transition' ? parse(batch) : parseInSlices(batch, parse),
    );
    return { ...(tags ? withTagColumns(batch, tags) : batch), arcs: { ...arcs, labelNames: this.parser.labelNames } };
  }

  /** Undefined for a BiLSTM parser, which has no such phases. */
  profile(batch: Batch): PhaseTimes | undefined {
    return this.stage('parse').profile?.(batch);
  }

  close(): void {
    this.isClosed = true;
    for (const stage of Object.values(this.loaded)) stage.close();
  }

  private timed<T>(name: StageName, work: () => T): T {
    const started = performance.now();
    const result = work();
    this.usage[name] += (performance.now() - started) / 1000;
    return result;
  }

  private stage<Name extends StageName>(name: Name): NativeStages[Name] {
    if (this.isClosed) throw closedError();
    const ready = this.loaded[name];
    if (ready) return ready as NativeStages[Name];
    const { file, options } = this;
    const stored = this.waiting[name] as Stages[Name];
    if (!stored) {
      const outcome = name === 'tag' && !this.parserReadsTags ? 'so it cannot retag' : WITHOUT[name];
      throw new FeatherparseError('INVALID_MODEL', `the model has no ${name} stage, ${outcome}`, { file });
    }
    try {
      const stage = LOADERS[name](stored, inferenceFor(name, options), options);
      this.loaded[name] = stage;
      delete this.waiting[name];
      return stage;
    } catch (cause) {
      throw new FeatherparseError(
        'INVALID_MODEL',
        `the model cannot be used: ${printable(messageOf(cause).slice(0, 200))}`,
        { file },
        { cause },
      );
    }
  }
}
