import type { Transform } from 'node:stream';
import { textBatch } from '../core/batch/passage.js';
import { type Document, documentOf } from '../core/document/document.js';
import { errorOf } from '../core/errors.js';
import { type GivenToken, givenTokensBatch } from '../core/formats/given-tokens.js';
import { INPUT_FORMATS, OUTPUT_FORMATS } from '../core/formats/names.js';
import { describeModel, type ModelInfo } from '../core/model/info.js';
import { languageOf } from '../core/model/model.js';
import {
  checkArgument,
  checkOptions,
  either,
  isBoolean,
  isFunction,
  isName,
  isSignal,
  isString,
  oneOf,
  type Rule,
} from '../core/options.js';
import { Engine } from '../core/parser/engine.js';
import { ENGINE_RULES, type EngineOptions } from '../core/parser/engine-options.js';
import {
  checkLine,
  checkTextLength,
  linePassages,
  type ParsedTexts,
  type ParseOptions,
  parseTexts,
} from '../core/parser/texts.js';
import { isEncoding } from './files/decode.js';
import { DEFAULT_MODEL, isModelSource, type ModelSource, openModel } from './models.js';
import { ParseStream, type StreamOptions } from './streams/stream.js';
import { type ParseAllOptions, type Parsed, parseItems } from './threads/items.js';
import { isThreads, type Threads, threadCount } from './threads/threads.js';
import { WorkerPool } from './threads/worker-pool.js';

export interface LoadOptions extends EngineOptions {
  /** How many worker threads `parseAsync`, `parseAll` and `stream` may use. The default is 1. */
  readonly threads?: Threads;
}

export interface ParseAsyncOptions extends ParseOptions {
  readonly signal?: AbortSignal;
}

const PARSE_RULES = { from: oneOf(['text', 'lines', 'tokens', 'conllu']), retag: isBoolean };
const ASYNC_RULES = { ...PARSE_RULES, signal: isSignal };
const ALL_RULES = { ...ASYNC_RULES, textField: either(isName, isFunction), onBadRecord: isFunction };
const STREAM_RULES = {
  from: oneOf(INPUT_FORMATS),
  to: oneOf(OUTPUT_FORMATS),
  encoding: isEncoding,
  retag: isBoolean,
  textField: isName,
  idField: isName,
  outputField: isName,
  file: isName,
  onBadRecord: isFunction,
  onWarning: isFunction,
  signal: isSignal,
};

const isCollection: Rule = {
  expected: 'an iterable or async iterable of strings or records',
  accepts: (value) =>
    typeof value === 'object' && value !== null && (Symbol.iterator in value || Symbol.asyncIterator in value),
};

/** Idle workers would keep the model of a forgotten parser in memory. A stream of it may go on, and starts new ones. */
const forgotten = new FinalizationRegistry<WorkerPool>((pool) => pool.dismissIdle());

/** A loaded model. Its synchronous methods run on the calling thread, and the others on worker threads. */
export class Parser {
  readonly #engine: Engine;
  readonly #pool: WorkerPool;
  readonly info: ModelInfo;

  /** @internal */
  constructor(engine: Engine, info: ModelInfo, threads: number) {
    this.#engine = engine;
    this.#pool = new WorkerPool(engine, threads);
    this.info = info;
    forgotten.register(this, this.#pool);
  }

  /**
   * Unless the input is CoNLL-U, the document's `text` is the input itself, and every offset points into it.
   *
   * @example
   * const [sentence] = parser.parse('The cat sat on the mat.').sentences;
   */
  parse(input: string, options: ParseOptions = {}): Document {
    checkArgument('input', input, isString);
    checkOptions(options, PARSE_RULES);
    this.#pool.checkOpen();
    return onlyDocument(parseTexts(this.#engine, [input], options));
  }

  /** Gives what `parse` gives, but works on another thread. */
  async parseAsync(input: string, options: ParseAsyncOptions = {}): Promise<Document> {
    checkArgument('input', input, isString);
    checkOptions(options, ASYNC_RULES);
    return onlyDocument(await this.#pool.parse([input], options, options.signal));
  }

  /** Like `parseAsync`, but gives the document's JSON as UTF-8, which the other thread writes too. */
  async parseToJson(input: string, options: ParseAsyncOptions = {}): Promise<Uint8Array> {
    checkArgument('input', input, isString);
    checkOptions(options, ASYNC_RULES);
    return this.#pool.parseToJson(input, options, options.signal);
  }

  /**
   * Parses many strings or records, in batches and on other threads, and yields them in order.
   *
   * @example
   * for await (const { input, document } of parser.parseAll(posts, { textField: 'body' })) save(input.id, document);
   */
  parseAll<Input>(
    inputs: Iterable<Input> | AsyncIterable<Input>,
    options: ParseAllOptions<Input> = {},
  ): AsyncGenerator<Parsed<Input>, void, undefined> {
    checkArgument('inputs', inputs, isCollection);
    checkOptions(options, ALL_RULES);
    this.#pool.checkOpen();
    return parseItems(this.#pool, inputs, { ...options });
  }

  /**
   * The `parse` command as a stream: bytes in, bytes out.
   *
   * @example
   * await pipeline(source, parser.stream({ from: 'jsonl', to: 'jsonl' }), sink);
   */
  stream(options: StreamOptions = {}): Transform {
    checkOptions(options, STREAM_RULES);
    this.#pool.checkOpen();
    return new ParseStream(this.#pool, options);
  }

  /** Keeps the user's sentence breaks. The document's text is the sentences, with a line feed between each two. */
  parseSentences(sentences: readonly string[]): Document {
    const areSentences = (value: unknown): boolean =>
      Array.isArray(value) && Array.from(value).every((each) => typeof each === 'string' && each.trim() !== '');
    checkArgument('sentences', sentences, {
      expected: 'an array of strings that are not blank',
      accepts: areSentences,
    });
    checkTextLength(sentences.reduce((sum, { length }) => sum + length + 1, -1));
    this.#pool.checkOpen();
    const lines = sentences.map((text, i) => ({ text, after: i + 1 < sentences.length ? '\n' : '' }));
    for (const text of sentences) checkLine(this.#engine, text, 'lines');
    return documentOf(this.#engine.run(textBatch(linePassages(lines), 'lines', [sentences.join('\n')])));
  }

  /**
   * Keeps the user's sentences, tokens and any tags. The document's text is the tokens, with spaces between them.
   *
   * @example
   * parser.parseTokens([['Time', 'flies'], ['Fruit', { form: 'flies', upos: 'NOUN' }]]);
   */
  parseTokens(
    sentences: readonly (readonly (string | GivenToken)[])[],
    options: Pick<ParseOptions, 'retag'> = {},
  ): Document {
    checkOptions(options, { retag: isBoolean });
    this.#pool.checkOpen();
    const batch = givenTokensBatch(sentences);
    this.#engine.check(batch, options);
    return documentOf(this.#engine.run(batch, options));
  }

  /** Frees the model and ends the threads now. Work in progress fails, and documents stay usable. */
  close(): void {
    this.#pool.close();
    this.#engine.close();
  }

  /** Calls `close`, so that `using parser = await load()` frees it at the end of the block. */
  [Symbol.dispose](): void {
    this.close();
  }
}

function onlyDocument({ batch, places: [place] }: ParsedTexts): Document {
  if ('reason' in place) throw errorOf(place);
  return documentOf(batch);
}

/**
 * Loads a bundled model by name, a model file by path, or a model file's bytes.
 *
 * @example
 * const parser = await load('en');
 */
export async function load(source: ModelSource = DEFAULT_MODEL, options: LoadOptions = {}): Promise<Parser> {
  checkArgument('model', source, isModelSource);
  checkOptions(options, { ...ENGINE_RULES, threads: isThreads });
  // The caller may change its options while this waits, or later.
  const own = structuredClone({ ...options });
  const { model, file } = await openModel(source);
  const engine = new Engine(model.stages, { ...own, language: languageOf(model) }, file);
  try {
    return new Parser(engine.loadAll(), describeModel(model), await threadCount(own.threads));
  } catch (error) {
    engine.close();
    throw error;
  }
}
