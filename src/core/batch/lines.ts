import { type Batch, COLUMN_COUNT, type Column } from './batch.js';

const LF = 0x0a;
const HASH = 0x23;
const DOT = 0x2e;
const UNDERSCORE = 0x5f;

/** A line of ten columns, given as `Batch.words` gives a word's: by an index into `Batch.bounds`. */
export type Line = number;

export interface MultiwordLine {
  readonly line: Line;
  /** Its first word and the one after its last, numbered through the batch. */
  readonly firstWord: number;
  readonly endWord: number;
}

/** The lines of a sentence that are not words. */
export interface OtherLines {
  /** The start and end of each, in bytes. */
  readonly comments: readonly number[];
  readonly multiwordTokens: readonly MultiwordLine[];
  readonly emptyNodes: readonly Line[];
}

export function otherLines(batch: Batch, sentence: number): OtherLines {
  const { bytes, bounds, words, sentenceStarts, sentenceRanges } = batch;
  const comments: number[] = [];
  const multiwordTokens: MultiwordLine[] = [];
  const emptyNodes: Line[] = [];
  const firstWord = sentenceStarts[sentence];
  const endWord = sentenceStarts[sentence + 1];
  const end = sentenceRanges[2 * sentence + 1];

  let line = words[firstWord];
  while (bounds[line] >= sentenceRanges[2 * sentence]) line--;
  for (let word = firstWord; bounds[line] + 1 < end; ) {
    if (word < endWord && line === words[word]) {
      word++;
      line += COLUMN_COUNT;
      continue;
    }
    let next = line + 1;
    while (bytes[bounds[next]] !== LF) next++;
    let at = lineStart(batch, line);
    if (bytes[at] === HASH) {
      comments.push(at, bounds[next]);
    } else if (isDigit(bytes[at])) {
      while (isDigit(bytes[at])) at++;
      if (bytes[at] === DOT) emptyNodes.push(line);
      else
        multiwordTokens.push({ line, firstWord: word, endWord: firstWord + digits(bytes, at + 1, bounds[line + 1]) });
    }
    line = next;
  }
  return { comments, multiwordTokens, emptyNodes };
}

export const MARK_BYTES = 3;

/** Whether a byte order mark starts at the offset. */
export function hasMarkAt(bytes: Buffer, at: number): boolean {
  return bytes[at] === 0xef && bytes[at + 1] === 0xbb && bytes[at + 2] === 0xbf;
}

/** The offset of a line's first byte, after any byte order mark. */
export function lineStart({ bytes, bounds }: Batch, line: Line): number {
  const at = bounds[line] + 1;
  return hasMarkAt(bytes, at) ? at + MARK_BYTES : at;
}

export function lineColumn({ bytes, bounds }: Batch, line: Line, column: Column): string {
  return bytes.toString('utf8', bounds[line + column] + 1, bounds[line + column + 1]);
}

/** Whether a column is `_`. */
export function isMissing({ bytes, bounds }: Batch, line: Line, column: Column): boolean {
  const start = bounds[line + column] + 1;
  return bytes[start] === UNDERSCORE && bounds[line + column + 1] === start + 1;
}

/** The number that the bytes spell, or NaN if they are not all digits. */
export function digits(bytes: Buffer, start: number, end: number): number {
  let value = 0;
  for (let at = start; at < end; at++) {
    if (!isDigit(bytes[at])) return Number.NaN;
    value = value * 10 + bytes[at] - 0x30;
  }
  return value;
}

/** Whether `bytes` has, at an offset, what `other` has from `start` to `end`. */
export function hasBytesAt(bytes: Buffer, at: number, other: Buffer, start = 0, end = other.length): boolean {
  for (let i = start; i < end; i++) if (bytes[at + i - start] !== other[i]) return false;
  return true;
}

function isDigit(byte: number): boolean {
  return byte >= 0x30 && byte <= 0x39;
}
