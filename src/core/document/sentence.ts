import { type InspectOptions, inspect } from 'node:util';
import { errorAtWord } from '../batch/batch.js';
import { conlluOf, emptyNodeOf, optionalColumnsOf, tokenFormOf } from '../batch/fields.js';
import type { EmptyNode, MultiwordToken, SentenceJson } from '../batch/json.js';
import { type MultiwordLine, otherLines } from '../batch/lines.js';
import { FeatherparseError } from '../errors.js';
import { inspectView } from './inspect.js';
import { nounPhrasesOf } from './noun-phrases.js';
import type { Phrase } from './phrase.js';
import { acyclicHeads, type Shape, shapeOf } from './shape.js';
import { type Placement, type Word, wordsOf } from './word.js';

type Extras = Pick<SentenceJson, 'comments' | 'multiwordTokens' | 'emptyNodes'>;

/** A sentence of a document: a light view that makes its words when asked. */
export class Sentence {
  readonly #placement: Placement;
  #words: readonly Word[] | undefined;
  #root: Word | undefined;
  #extras: Extras | undefined;
  #shape: Shape | undefined;

  /** @internal */
  constructor(placement: Placement) {
    this.#placement = placement;
  }

  /** The document's text from the first word's start to the last word's end. */
  get text(): string {
    const { text, offset } = this.#placement;
    return text.slice(this.start - offset, this.end - offset);
  }

  /** A UTF-16 offset into the document's text. */
  get start(): number {
    const { offset, spans } = this.#placement;
    return offset + spans[0];
  }

  get end(): number {
    const { offset, spans } = this.#placement;
    return offset + spans[spans.length - 1];
  }

  /** The word with id n is `words[n - 1]`. */
  get words(): readonly Word[] {
    this.#words ??= wordsOf(this, this.#placement);
    return this.#words;
  }

  /** The word whose head is 0. A parsed sentence always has exactly one. */
  get root(): Word {
    this.#root ??= this.words.find((word) => word.head === 0);
    if (this.#root) return this.#root;
    throw this.refusal('the sentence has no root: no word has HEAD 0');
  }

  /** Each noun or pronoun with its determiners and close modifiers, from left to right. They never overlap. */
  get nounPhrases(): Phrase[] {
    return nounPhrasesOf(this.words, this.shape);
  }

  /** @internal */
  get shape(): Shape {
    this.#shape ??= shapeOf(acyclicHeads(this.#placement.batch, this.#placement.sentence));
    return this.#shape;
  }

  /** The comment lines of CoNLL-U input, each with its `#`, where there are any. */
  get comments(): readonly string[] | undefined {
    return this.#keptExtras.comments;
  }

  get multiwordTokens(): readonly Readonly<MultiwordToken>[] | undefined {
    return this.#keptExtras.multiwordTokens;
  }

  get emptyNodes(): readonly Readonly<EmptyNode>[] | undefined {
    return this.#keptExtras.emptyNodes;
  }

  /** The sentence's lines, and the blank line that ends it. */
  toConllu(): string {
    const { batch, sentence, id, given } = this.#placement;
    const conllu = given?.conllu ?? conlluOf(batch, sentence);
    return id ? conllu.replace(/(?<=^(?:# new\w+\n)*# sent_id = )\d+/, String(id)) : conllu;
  }

  /** A plain copy, which keeps nothing else alive. */
  toJSON(): SentenceJson {
    const { text, start, end, words } = this;
    return { text, start, end, words: words.map((word) => word.toJSON()), ...extrasOf(this.#placement) };
  }

  /** @internal */
  [inspect.custom](depth: number | null, options: InspectOptions): string {
    const { text, start, end } = this;
    return inspectView(
      'Sentence',
      () => ({ text, start, end, words: this.words, ...this.#keptExtras }),
      depth,
      options,
    );
  }

  /** @internal An error in this sentence, with its line if it was read from CoNLL-U. */
  refusal(reason: string): FeatherparseError {
    const { batch, sentence, given } = this.#placement;
    if (batch.source || given) return new FeatherparseError('INVALID_DATA', reason);
    return errorAtWord(batch, batch.sentenceStarts[sentence], reason);
  }

  get #keptExtras(): Extras {
    this.#extras ??= extrasOf(this.#placement);
    return this.#extras;
  }
}

function extrasOf(placement: Placement): Extras {
  const { batch, sentence } = placement;
  const { comments, multiwordTokens, emptyNodes } = otherLines(batch, sentence);
  const extras: Extras = {};
  if (comments.length > 0 && !batch.source) {
    extras.comments = Array.from({ length: comments.length / 2 }, (_, i) =>
      batch.bytes.toString('utf8', comments[2 * i], comments[2 * i + 1]),
    );
  }
  if (multiwordTokens.length > 0)
    extras.multiwordTokens = multiwordTokens.map((each, i) => tokenOf(placement, each, i));
  if (emptyNodes.length > 0) extras.emptyNodes = emptyNodes.map((line) => emptyNodeOf(batch, line));
  return extras;
}

function tokenOf(placement: Placement, { line, firstWord, endWord }: MultiwordLine, index: number): MultiwordToken {
  const { batch, sentence, text, offset, spans, given } = placement;
  const first = firstWord - batch.sentenceStarts[sentence] + 1;
  const last = endWord - batch.sentenceStarts[sentence];
  const start = spans[2 * first - 2];
  const end = spans[2 * last - 1];
  const form = given?.tokenForms[index] ?? tokenFormOf(batch, line, text, start, end);
  return { first, last, form, start: offset + start, end: offset + end, ...optionalColumnsOf(batch, line) };
}
