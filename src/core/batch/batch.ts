import { FeatherparseError } from '../errors.js';

export const Column = {
  id: 0,
  form: 1,
  lemma: 2,
  upos: 3,
  xpos: 4,
  feats: 5,
  head: 6,
  deprel: 7,
  deps: 8,
  misc: 9,
} as const;
export type Column = (typeof Column)[keyof typeof Column];
export const COLUMN_COUNT = 10;

/** Where a run of bytes came from. */
export interface Origin {
  readonly file?: string;
  readonly firstLine: number;
}

/** Predicted trees, which stand in for the HEAD and DEPREL columns. */
export interface Arcs {
  /** For each word, the id of its head; 0 for the root. */
  readonly heads: Int32Array;
  /** For each word, an index into `labelNames`. */
  readonly labels: Int32Array;
  readonly labelNames: readonly string[];
  /** For each word, from 0 to 1, if they were asked for. */
  readonly confidences?: Float32Array;
}

/**
 * Some hundreds of sentences as CoNLL-U bytes with a flat index: the one shape that crosses into native code.
 * Words are numbered through the batch from 0. Multiword tokens and empty nodes are in the bytes, but are not words.
 */
export interface Batch {
  /** Valid UTF-8 with LF line ends. */
  readonly bytes: Buffer;
  /** -1, then the offset of every tab and line feed. */
  readonly bounds: Int32Array;
  /** For each word an index k: its column c lies strictly between `bounds[k + c]` and `bounds[k + c + 1]`. */
  readonly words: Int32Array;
  /** Each sentence's first word, and then the number of words. */
  readonly sentenceStarts: Int32Array;
  /** Each sentence's bytes as a start and an end: from its first comment to just after its last line feed. */
  readonly sentenceRanges: Int32Array;
  /** Starts and ends of bytes that clean CoNLL-U lacks: extra blank lines, their spaces, byte order marks. */
  readonly clutter: Int32Array;
  readonly origin: Origin;
  readonly arcs?: Arcs;
  /** The raw text that the bytes were made from, if they were. */
  readonly source?: {
    /** One for each document. */
    readonly texts: readonly string[];
    /** Each document's first sentence, and then the number of sentences. A document may have none. */
    readonly sentenceStarts: Int32Array;
    /** Each word's start and end, as UTF-16 offsets into its document's text. */
    readonly spans: Int32Array;
  };
}

export function sentenceCount(batch: Batch): number {
  return batch.sentenceStarts.length - 1;
}

/** A column as it stands in the bytes, whatever has been predicted. */
export function columnText({ bytes, bounds, words }: Batch, word: number, column: Column): string {
  const at = words[word] + column;
  return bytes.toString('utf8', bounds[at] + 1, bounds[at + 1]);
}

/** A sentence's comment, word, multiword token and empty node lines, as they stand in the bytes. */
export function sentenceLines({ bytes, sentenceRanges }: Batch, sentence: number): string[] {
  return bytes
    .toString('utf8', sentenceRanges[2 * sentence], sentenceRanges[2 * sentence + 1] - 1)
    .split('\n')
    .filter((line) => line.trim() !== '')
    .map((line) => (line.startsWith('\ufeff') ? line.slice(1) : line));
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

export function errorAtWord(batch: Batch, word: number, reason: string): FeatherparseError {
  return errorAtByte(batch, batch.bounds[batch.words[word]] + 1, reason);
}
