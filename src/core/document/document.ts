import { type InspectOptions, inspect } from 'node:util';
import { type Batch, sentenceCount } from '../batch/batch.js';
import type { DocumentJson } from '../batch/json.js';
import { otherLines } from '../batch/lines.js';
import { SentenceText } from '../batch/sentence-text.js';
import { inspectView } from './inspect.js';
import { Sentence } from './sentence.js';

const PARAGRAPH_BREAK = '\n\n';

interface Content {
  readonly text: string;
  readonly sentences: readonly Sentence[];
}

/** A text and its sentences: a light view that does no work until it is read. */
export class Document {
  readonly #read: () => Content;
  #content: Content | undefined;

  /** @internal */
  constructor(read: () => Content) {
    this.#read = read;
  }

  /** The text that every `start` and `end` points into. */
  get text(): string {
    this.#content ??= this.#read();
    return this.#content.text;
  }

  get sentences(): readonly Sentence[] {
    this.#content ??= this.#read();
    return this.#content.sentences;
  }

  /** Every sentence's lines, each followed by a blank line. */
  toConllu(): string {
    return this.sentences.map((sentence) => sentence.toConllu()).join('');
  }

  /** A plain copy, which keeps nothing else alive. */
  toJSON(): DocumentJson {
    return { text: this.text, sentences: this.sentences.map((sentence) => sentence.toJSON()) };
  }

  /** @internal */
  [inspect.custom](depth: number | null, options: InspectOptions): string {
    return inspectView('Document', () => ({ text: this.text, sentences: this.sentences }), depth, options);
  }
}

/** @internal A batch has a document for each raw text, or else for each sentence. */
export function documentCount(batch: Batch): number {
  return batch.source ? batch.source.texts.length : sentenceCount(batch);
}

/** @internal */
export function documentsOf(batch: Batch): Document[] {
  return Array.from({ length: documentCount(batch) }, (_, i) => new Document(() => join(batch, i, i + 1)));
}

/**
 * @internal A batch, or a run of its documents, as one. CoNLL-U sentences are joined by a space, or by a blank line at
 * `# newpar` and `# newdoc`; raw texts by a blank line.
 */
export function documentOf(batch: Batch, first = 0, end = documentCount(batch)): Document {
  return new Document(() => join(batch, first, end));
}

function join(batch: Batch, first: number, end: number): Content {
  return batch.source ? joinRawTexts(batch, batch.source, first, end) : joinSentences(batch, first, end);
}

function joinRawTexts(batch: Batch, source: NonNullable<Batch['source']>, first: number, end: number): Content {
  const sentences: Sentence[] = [];
  for (let document = first, offset = 0; document < end; document++) {
    const text = source.texts[document];
    for (let sentence = source.sentenceStarts[document]; sentence < source.sentenceStarts[document + 1]; sentence++) {
      const spans = source.spans.subarray(2 * batch.sentenceStarts[sentence], 2 * batch.sentenceStarts[sentence + 1]);
      sentences.push(new Sentence({ batch, sentence, id: sentences.length + 1, text, offset, spans }));
    }
    offset += text.length + PARAGRAPH_BREAK.length;
  }
  return { text: source.texts.slice(first, end).join(PARAGRAPH_BREAK), sentences: Object.freeze(sentences) };
}

function joinSentences(batch: Batch, first: number, end: number): Content {
  const found = new SentenceText(batch);
  const sentences: Sentence[] = [];
  let whole = '';
  for (let sentence = first; sentence < end; sentence++) {
    const lines = otherLines(batch, sentence);
    found.read(sentence, lines);
    if (sentence > first) whole += startsParagraph(batch, lines.comments) ? PARAGRAPH_BREAK : ' ';
    const text = found.bytes.toString('utf8', found.start, found.end);
    const spans = found.spans.slice(0, 2 * (batch.sentenceStarts[sentence + 1] - batch.sentenceStarts[sentence]));
    sentences.push(new Sentence({ batch, sentence, text, offset: whole.length, spans }));
    whole += text;
  }
  return { text: whole, sentences: Object.freeze(sentences) };
}

function startsParagraph({ bytes }: Batch, comments: readonly number[]): boolean {
  for (let i = 0; i < comments.length; i += 2) {
    if (/^# *new(par|doc)( |$)/.test(bytes.toString('latin1', comments[i], comments[i + 1]))) return true;
  }
  return false;
}
