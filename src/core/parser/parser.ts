import { textBatch } from '../batch/passage.js';
import { type Document, documentOf } from '../document/document.js';
import { errorOf } from '../errors.js';
import { type GivenToken, givenTokensBatch } from '../formats/given-tokens.js';
import type { ModelInfo } from '../model/info.js';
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
} from '../options.js';
import type { Engine } from './engine.js';
import { type ParseAllOptions, type Parsed, parseItems } from './items.js';
import {
  checkLine,
  checkTextLength,
  linePassages,
  type ParsedTexts,
  type ParseOptions,
  parseTexts,
  type TextPool,
} from './texts.js';

export interface ParseAsyncOptions extends ParseOptions {
  readonly signal?: AbortSignal;
}

const PARSE_RULES = { from: oneOf(['text', 'lines', 'tokens', 'conllu']), retag: isBoolean };
const ASYNC_RULES = { ...PARSE_RULES, signal: isSignal };
const ALL_RULES = { ...ASYNC_RULES, textField: either(isName, isFunction), onBadRecord: isFunction };

const isCollection: Rule = {
  expected: 'an iterable or async iterable of strings or records',
  accepts: (value) =>
    typeof value === 'object' && value !== null && (Symbol.iterator in value || Symbol.asyncIterator in value),
};

/** Idle workers would keep the model of a forgotten parser in memory. A stream of it may go on, and starts new ones. */
const forgotten = new FinalizationRegistry<TextPool>((pool) => pool.dismissIdle());

/** What a parser does in every host. */
export class CoreParser {
  readonly #engine: Engine;
  readonly #pool: TextPool;
  readonly info: ModelInfo;

  /** @internal */
  constructor(engine: Engine, info: ModelInfo, pool: TextPool) {
    this.#engine = engine;
    this.#pool = pool;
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
