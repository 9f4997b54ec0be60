import { type Batch, sentenceCount, spanText } from '../batch/batch.js';
import { commentsIn } from '../batch/columns.js';
import { withOffsets } from '../batch/run.js';
import { locatorOf, type Source } from '../batch/source.js';
import { INSPECT, type InspectCall, inspectView } from './inspect.js';
import type { DocumentJson } from './json.js';
import { Sentence } from './sentence.js';

const PARAGRAPH_BREAK = '\n\n';

interface Content {
  readonly text: string;
  readonly sentences: readonly Sentence[];
}

/** A text and its sentences: a light view that does no work until it is read. */
export class Document {
  readonly #read: () => Content;
  readonly #source: Source | undefined;
  #content: Content | undefined;

  /** @internal */
  constructor(read: () => Content, source?: Source) {
    this.#source = source;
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

  /** The file and line that it came from, if it was read from a file or a stream, or from JSON that says so. */
  get source(): Source | undefined {
    return this.#source;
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
  [INSPECT](...call: InspectCall): string {
    return inspectView('Document', () => ({ text: this.text, sentences: this.sentences }), call);
  }
}

/** A batch has a document for each raw text, or else for each sentence. */
function documentCount(batch: Batch): number {
  return batch.texts?.length ?? sentenceCount(batch);
}

const placed = new WeakMap<Batch, Batch>();

/** @internal */
export function documentsOf(batch: Batch): Document[] {
  return Array.from({ length: documentCount(batch) }, (_, i) => documentOf(batch, i, i + 1));
}

/**
 * @internal A batch, or a run of its documents, as one. CoNLL-U sentences are joined by a space, or by a blank line at
 * `# newpar` and `# newdoc`; raw texts by a blank line.
 */
export function documentOf(batch: Batch, first = 0, end = documentCount(batch)): Document {
  const read = (): Content => {
    if (batch.documentStarts.length > 0) return join(batch, first, end);
    if (!placed.has(batch)) placed.set(batch, withOffsets(batch));
    return join(placed.get(batch) as Batch, first, end);
  };
  return new Document(read, batch.traces?.[first]?.source);
}

function join(batch: Batch, first: number, end: number): Content {
  const { texts, documentStarts, sentenceStarts, offsets } = batch;
  const sentences: Sentence[] = [];
  let whole = '';
  for (let document = first; document < end; document++) {
    if (document > first) whole += texts || startsParagraph(batch, document) ? PARAGRAPH_BREAK : ' ';
    const text = texts?.[document] ?? spanText(batch, batch.documents, document);
    const locate = batch.traces && locatorOf(batch.traces[document], text);
    for (let sentence = documentStarts[document]; sentence < documentStarts[document + 1]; sentence++) {
      const spans = offsets.subarray(2 * sentenceStarts[sentence], 2 * sentenceStarts[sentence + 1]);
      const id = texts && sentences.length + 1;
      sentences.push(new Sentence({ batch, sentence, id, text, offset: whole.length, spans, locate }));
    }
    whole += text;
  }
  return { text: whole, sentences: Object.freeze(sentences) };
}

function startsParagraph(batch: Batch, sentence: number): boolean {
  return commentsIn(batch, sentence).some((comment) => /^# *new(par|doc)( |$)/.test(comment));
}
