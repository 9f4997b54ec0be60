import { type Batch, sentenceCount } from '../document/batch.js';
import { type Document, documentOf } from '../document/document.js';
import { Heading, type Passage, type Segmenting } from '../document/passage.js';
import { conlluBatch } from '../formats/conllu-stream.js';
import { type GivenToken, givenTokensBatch } from '../formats/given-tokens.js';
import { LineCutter } from '../formats/lines.js';
import { describeModel, type ModelInfo } from '../model/info.js';
import { DEFAULT_MODEL, isModelSource, type ModelSource, openModel } from '../model/open.js';
import { checkArgument, checkOptions, isBoolean, isString, oneOf } from '../options.js';
import { Engine } from './engine.js';
import { ENGINE_RULES, type EngineOptions } from './engine-options.js';

export type LoadOptions = EngineOptions;

export interface ParseOptions {
  /** What the string holds: raw `text` (the default), a sentence on each of its `lines`, the same with `tokens` between spaces, or `conllu`. */
  readonly from?: 'text' | 'lines' | 'tokens' | 'conllu';
  /** Predicts tags and lemmas even where they are given. */
  readonly retag?: boolean;
}

const PARSE_RULES = { from: oneOf(['text', 'lines', 'tokens', 'conllu']), retag: isBoolean };

/** A loaded model. Its methods run on the calling thread. */
export class Parser {
  readonly #engine: Engine;
  readonly info: ModelInfo;

  /** @internal */
  constructor(engine: Engine, info: ModelInfo) {
    this.#engine = engine;
    this.info = info;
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
    const { from = 'text', retag } = options;
    if (from === 'conllu') return this.#document(conlluBatch(input), retag);
    if (from === 'text')
      return this.#document(this.#engine.segment([{ text: input, heading: Heading.paragraph }], from));
    const lines = new LineCutter().push(input, true).map(({ text, after }) => ({ text, after, heading: Heading.none }));
    return this.#document(this.#segmentAsOne(lines, from));
  }

  /** Keeps the user's sentence breaks. The document's text is the sentences, with a line feed between each two. */
  parseSentences(sentences: readonly string[]): Document {
    const areSentences = (value: unknown): boolean =>
      Array.isArray(value) && Array.from(value).every((each) => typeof each === 'string' && each.trim() !== '');
    checkArgument('sentences', sentences, {
      expected: 'an array of strings that are not blank',
      accepts: areSentences,
    });
    const passages = sentences.map((text, i) => ({
      text,
      after: i + 1 < sentences.length ? '\n' : '',
      heading: Heading.none,
    }));
    return this.#document(this.#segmentAsOne(passages, 'lines'));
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
    return this.#document(givenTokensBatch(sentences), options.retag);
  }

  #document(batch: Batch, retag?: boolean): Document {
    return documentOf(this.#engine.annotate(batch, retag));
  }

  /** Segments each passage alone, but makes one text of them all. */
  #segmentAsOne(passages: readonly Passage[], how: Segmenting): Batch {
    const batch = this.#engine.segment(passages, how);
    const { spans, sentenceStarts } = batch.source;
    let text = '';
    for (const [i, passage] of passages.entries()) {
      const [first, end] = [batch.sentenceStarts[sentenceStarts[i]], batch.sentenceStarts[sentenceStarts[i + 1]]];
      for (let at = 2 * first; at < 2 * end; at++) spans[at] += text.length;
      text += passage.text + (passage.after ?? '');
    }
    return { ...batch, source: { texts: [text], sentenceStarts: Int32Array.of(0, sentenceCount(batch)), spans } };
  }
}

/**
 * Loads a bundled model by name, a model file by path, or a model file's bytes.
 *
 * @example
 * const parser = await load('en');
 */
export async function load(source: ModelSource = DEFAULT_MODEL, options: LoadOptions = {}): Promise<Parser> {
  checkArgument('model', source, isModelSource);
  checkOptions(options, ENGINE_RULES);
  const { model, file } = await openModel(source);
  return new Parser(new Engine(model.stages, options, file).loadAll(), describeModel(model));
}
