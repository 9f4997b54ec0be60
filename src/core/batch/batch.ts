import { FeatherparseError } from '../errors.js';
import { textAt } from '../utf8.js';
import type { Trace } from './source.js';

/** The layers that stages need and add, as bits. */
export const Layer = { words: 1, tags: 2, lemmas: 4, trees: 8, confidences: 16, graphs: 32 } as const;

/** Where a run of bytes came from. */
export interface Origin {
  readonly file?: string;
  readonly firstLine: number;
}

/**
 * Some hundreds of sentences, as bytes and layers of flat arrays: the one shape that crosses into native code, where
 * native/batch/batch.h has it. Words are numbered through the batch from 0. A span is two numbers, a start and an end
 * in the bytes. A layer that is missing is empty.
 */
export interface Batch {
  /** The source, as valid UTF-8, and after it the strings that stages have added. */
  readonly bytes: Uint8Array;
  readonly origin: Origin;
  /** Where each document came from. Views show it; no stage or writer reads it. */
  readonly traces?: readonly Trace[];
  /** That of the model that parsed it, if known. */
  readonly language?: string;
  /** Each sentence's first word, and then the number of words. */
  readonly sentenceStarts: Int32Array;
  /** For each multiword token: its first word, the word after its last, and the span of its form. */
  readonly multiwords: Int32Array;
  /** A span for each word. A tag is its UPOS, XPOS and FEATS, with tabs between them. */
  readonly forms: Int32Array;
  readonly lemmas: Int32Array;
  readonly tags: Int32Array;
  /** For each word: the id of its head or 0, the span of its relation, and how sure the parser is of the two. */
  readonly heads: Int32Array;
  readonly labels: Int32Array;
  readonly confidences: Float32Array;
  /** A span for each word: its enhanced edges, as DEPS spells them. They replace the given DEPS and empty nodes. */
  readonly deps: Int32Array;

  /** The span of each document's text. Given CoNLL-U has one for each sentence, once it has its offsets. */
  readonly documents: Int32Array;
  /** Each document's first sentence, and then the number of sentences. A document may have none. */
  readonly documentStarts: Int32Array;
  /** Each word's start and end, as UTF-16 offsets into its document's text. */
  readonly offsets: Int32Array;

  /** Only for raw text: the documents as the user's own strings, which may have lone surrogates. */
  readonly texts?: readonly string[];
  /** For each passage: its span, its heading and its cutting. */
  readonly passages: Int32Array;
  /** For each sentence of a passage. */
  readonly headings: Int32Array;
  /** For each passage, the span of what `# newdoc id` calls it. */
  readonly names: Int32Array;
  /** Spans in the passages, in order, that must each stay in one token. */
  readonly wholes: Int32Array;

  /** Only for given CoNLL-U: the span of each sentence's lines. */
  readonly blocks: Int32Array;
  /** For each word, where its line has its HEAD, DEPS and MISC columns, and its line feed. */
  readonly lines: Int32Array;
  /** For each empty node: its sentence, the start of its line, and the span of its DEPS. */
  readonly emptyNodes: Int32Array;
  /** For each sentence, 1 if its DEPS do not fit its predicted tree. */
  readonly staleGraphs: Int32Array;
}

const NONE = new Int32Array(0);

export const EMPTY_BATCH: Batch = {
  bytes: new Uint8Array(0),
  origin: { firstLine: 1 },
  sentenceStarts: Int32Array.of(0),
  multiwords: NONE,
  forms: NONE,
  lemmas: NONE,
  tags: NONE,
  heads: NONE,
  labels: NONE,
  confidences: new Float32Array(0),
  deps: NONE,
  documents: NONE,
  documentStarts: NONE,
  offsets: NONE,
  passages: NONE,
  headings: NONE,
  names: NONE,
  wholes: NONE,
  blocks: NONE,
  lines: NONE,
  emptyNodes: NONE,
  staleGraphs: NONE,
};

export function sentenceCount({ sentenceStarts }: Batch): number {
  return sentenceStarts.length - 1;
}

export function wordCount({ forms }: Batch): number {
  return forms.length / 2;
}

export function sentenceLength({ sentenceStarts }: Batch, sentence: number): number {
  return sentenceStarts[sentence + 1] - sentenceStarts[sentence];
}

/** The text of an item of a layer of spans. */
export function spanText({ bytes }: Batch, spans: Int32Array, index: number): string {
  return textAt(bytes, spans[2 * index], spans[2 * index + 1]);
}

/** An error in the data, at the line that holds a byte. */
export function errorAtByte(
  { bytes, origin }: Pick<Batch, 'bytes' | 'origin'>,
  offset: number,
  reason: string,
): FeatherparseError {
  let line = origin.firstLine;
  for (let at = bytes.indexOf(0x0a); at !== -1 && at < offset; at = bytes.indexOf(0x0a, at + 1)) line++;
  return new FeatherparseError('INVALID_DATA', reason, { file: origin.file, line });
}

/** With the word's line, if it was read from CoNLL-U. */
export function errorAtWord(batch: Batch, word: number, reason: string): FeatherparseError {
  return batch.texts
    ? new FeatherparseError('INVALID_DATA', reason)
    : errorAtByte(batch, batch.forms[2 * word], reason);
}
