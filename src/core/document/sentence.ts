import { type Batch, errorAtWord } from '../batch/batch.js';
import { commentsIn, emptyNodesIn, multiwordsIn, restOfLine } from '../batch/columns.js';
import { writeConllu } from '../batch/run.js';
import { FeatherparseError } from '../errors.js';
import { textAt } from '../utf8.js';
import { optionalColumnsOf } from './fields.js';
import { INSPECT, type InspectCall, inspectView } from './inspect.js';
import type { EmptyNode, MultiwordToken, SentenceJson } from './json.js';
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
  #heads: Int32Array | undefined;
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
  get placement(): Placement {
    return this.#placement;
  }

  /** @internal */
  get heads(): Int32Array {
    this.#heads ??= acyclicHeads(this.#placement.batch, this.#placement.sentence);
    return this.#heads;
  }

  /** @internal */
  get shape(): Shape {
    this.#shape ??= shapeOf(this.heads);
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
  [INSPECT](...call: InspectCall): string {
    const { text, start, end } = this;
    return inspectView('Sentence', () => ({ text, start, end, words: this.words, ...this.#keptExtras }), call);
  }

  /** @internal An error in this sentence, with its line if it was read from CoNLL-U. */
  refusal(reason: string): FeatherparseError {
    const { batch, sentence, given } = this.#placement;
    if (given) return new FeatherparseError('INVALID_DATA', reason);
    return errorAtWord(batch, batch.sentenceStarts[sentence], reason);
  }

  get #keptExtras(): Extras {
    this.#extras ??= extrasOf(this.#placement);
    return this.#extras;
  }
}

/** Each batch's CoNLL-U with the start of each sentence, once any sentence has been asked for its own. */
const written = new WeakMap<Batch, { bytes: Uint8Array; starts: number[] }>();

function conlluOf(batch: Batch, sentence: number): string {
  const { bytes, starts } = written.get(batch) ?? { bytes: writeConllu(batch), starts: [0] };
  written.set(batch, { bytes, starts });
  for (let at = starts.at(-1) as number; starts.length < sentence + 2; ) {
    at = bytes.indexOf(0x0a, at) + 1;
    if (bytes[at] === 0x0a) starts.push(++at);
  }
  return textAt(bytes, starts[sentence], starts[sentence + 1]);
}

function extrasOf(placement: Placement): Extras {
  const { batch, sentence } = placement;
  const extras: Extras = {
    comments: commentsIn(batch, sentence),
    multiwordTokens: multiwordsIn(batch, sentence).map((each, i) => tokenOf(placement, each, i)),
    emptyNodes: emptyNodesIn(batch, sentence).map((line) => ({
      id: line[0],
      form: line[1],
      ...optionalColumnsOf(line),
    })),
  };
  return Object.fromEntries(Object.entries(extras).filter(([, items]) => items.length > 0));
}

function tokenOf(placement: Placement, [firstWord, endWord, formStart]: Int32Array, index: number): MultiwordToken {
  const { batch, sentence, text, offset, spans, given } = placement;
  const first = firstWord - batch.sentenceStarts[sentence] + 1;
  const last = endWord - batch.sentenceStarts[sentence];
  const start = spans[2 * first - 2];
  const end = spans[2 * last - 1];
  const line = batch.texts ? undefined : `_\t${restOfLine(batch, formStart)}`.split('\t');
  const form = given?.tokenForms[index] ?? line?.[1] ?? text.slice(start, end);
  return { first, last, form, start: offset + start, end: offset + end, ...(line && optionalColumnsOf(line)) };
}
