import { isUtf8 } from 'node:buffer';
import { FeatherparseError, quote } from '../../core/errors.js';
import { CHUNK_BYTES, fileInput } from '../../node/files/input.js';
import { checkHeldSize, withoutEndlessRuns } from '../../node/files/input-limits.js';
import { type LinePiece, linePieces } from '../../node/files/lines.js';
import type { Watch } from '../loop/epochs.js';
import { readDecimals } from './decimals.js';

/** Reducing a file takes time by the cube of its width. */
const MAX_WIDTH = 4096;
const MAX_LINE_BYTES = 1 << 20;
const TOO_LONG = `the line is longer than the limit of ${MAX_LINE_BYTES >> 20} MB`;

const TAB = 0x09;
const LF = 0x0a;
const CR = 0x0d;
const SPACE = 0x20;

/** The vector is overwritten by the next row. */
export type RowVisitor = (word: string, vector: Float32Array) => void;

/**
 * Streams word vectors as text: fastText's and word2vec's, which open with "count width", and GloVe's, which do not.
 * Published files have words that were cut inside a character. They are skipped, and `onNote` hears of it.
 */
export async function readVectorRows(file: string, visit: RowVisitor, { signal, onNote }: Watch = {}): Promise<void> {
  const input = withoutEndlessRuns(fileInput(file));
  const reader = new RowReader(file, visit);
  let size = 0;
  try {
    signal?.throwIfAborted();
    for await (const piece of linePieces(input.chunks, CHUNK_BYTES)) {
      signal?.throwIfAborted();
      size += piece.bytes.length;
      // Only some rows are kept, and honest files run to many gigabytes.
      checkHeldSize(input, size, reader.line, Infinity);
      reader.read(piece);
    }
  } catch (error) {
    // Damaged gzip data has no line of its own.
    if (!(error instanceof FeatherparseError) || error.code !== 'INVALID_DATA' || error.line !== undefined) throw error;
    throw reader.fault(error.reason);
  }
  reader.finish();
  const { skipped, firstSkipped } = reader;
  const what =
    skipped === 1 ? '1 word that is not valid UTF-8,' : `${skipped} words that are not valid UTF-8, the first`;
  if (skipped > 0) onNote?.(`Skipped ${what} on line ${firstSkipped} of ${file}.`);
}

class RowReader {
  skipped = 0;
  firstSkipped: number | undefined;
  readonly #file: string;
  readonly #visit: RowVisitor;
  #line = 1;
  #rows = 0;
  /** Empty until the first line that is not blank gives the width. */
  #vector = new Float32Array(0);
  #firstLine = 1;
  /** The header's count. */
  #promised: number | undefined;

  constructor(file: string, visit: RowVisitor) {
    this.#file = file;
    this.#visit = visit;
  }

  get line(): number {
    return this.#line;
  }

  read({ bytes, isEndless }: LinePiece): void {
    if (isEndless) throw this.fault(TOO_LONG);
    const isValid = isUtf8(bytes);
    const next = (byte: number, from: number): number => {
      const found = bytes.indexOf(byte, from);
      return found < 0 ? bytes.length : found;
    };
    for (let start = 0, lf = -1, cr = -1; start < bytes.length; this.#line++) {
      if (lf < start) lf = next(LF, start);
      if (cr < start) cr = next(CR, start);
      let end = Math.min(lf, cr);
      if (end - start > MAX_LINE_BYTES) throw this.fault(TOO_LONG);
      while (end > start && (bytes[end - 1] === SPACE || bytes[end - 1] === TAB)) end--;
      if (end > start) this.#readLine(bytes, start, end, isValid || isUtf8(bytes.subarray(start, end)));
      start = (cr + 1 === lf ? lf : Math.min(lf, cr)) + 1;
    }
  }

  finish(): void {
    if (this.#promised !== undefined && this.#rows < this.#promised) {
      const reason = `the header counts ${this.#promised} words, but the file ends after ${this.#rows}`;
      throw this.fault(reason, this.#firstLine);
    }
    if (this.#rows === this.skipped) throw this.fault('the file has no vectors', 1);
  }

  fault(reason: string, line = this.#line): FeatherparseError {
    return new FeatherparseError('INVALID_DATA', reason, { file: this.#file, line });
  }

  #readLine(bytes: Buffer, start: number, end: number, isValid: boolean): void {
    if (this.#vector.length === 0) {
      this.#readWidth(bytes.subarray(start, end));
      if (this.#promised !== undefined) return;
    }
    let wordEnd = start + 1;
    while (wordEnd < end && bytes[wordEnd] !== SPACE) wordEnd++;
    const word = readDecimals(bytes, wordEnd, end, this.#vector)
      ? bytes.toString('utf8', start, wordEnd)
      : this.#readSpacedWord(bytes.subarray(start, end));
    if (this.#rows++ === this.#promised) throw this.fault(`the header counts ${this.#promised} words, but more follow`);
    if (isValid) this.#visit(word, this.#vector);
    else if (this.skipped++ === 0) this.firstSkipped = this.#line;
  }

  #readWidth(line: Buffer): void {
    const text = line.toString();
    const header = /^(\d+) (\d+)$/.exec(text);
    const fields = text.split(' ').slice(1);
    // Counting from the first number, and not back from the last, blames a bad number on this line.
    const firstNumber = fields.findIndex(isNumber);
    const width = header ? Number(header[2]) : firstNumber < 0 ? 0 : fields.length - firstNumber;
    if (!header && width === 0) {
      throw this.#badLine(line, `expected a word and its numbers with spaces between, but found ${quote(text)}`);
    }
    if (width < 1 || width > MAX_WIDTH) throw this.fault(`vectors must have 1 to ${MAX_WIDTH} numbers, not ${width}`);
    if (header) this.#promised = Number(header[1]);
    this.#vector = new Float32Array(width);
    this.#firstLine = this.#line;
  }

  /** The slow way, for a line that is not one field and a vector: its word has spaces, or it is malformed. */
  #readSpacedWord(line: Buffer): string {
    const width = this.#vector.length;
    const fields = line.toString().split(' ');
    const wordFields = fields.slice(0, Math.max(1, fields.length - width));
    const numbers = fields.slice(wordFields.length);
    const bad = numbers.find((field) => !isNumber(field));
    if (bad === '') throw this.#badLine(line, 'expected a number, but found two spaces in a row');
    if (bad !== undefined) throw this.#badLine(line, `expected a finite number, but found ${quote(bad)}`);

    // A word may end in a whole number, as "Route 66" does, where that stands out from the vector's fractions.
    const hasFractions = numbers.some((field) => field.includes('.'));
    const isSurplus = (field: string): boolean => isNumber(field) && !(hasFractions && /^\d+$/.test(field));
    const word = wordFields.join(' ');
    if (numbers.length < width || wordFields.slice(1).some(isSurplus)) {
      const source = this.#promised === undefined ? `on line ${this.#firstLine}` : 'the header says';
      const found = `found ${fields.length - 1} after ${quote(fields[0])}`;
      throw this.#badLine(line, `expected ${width} numbers, as ${source}, but ${found}`);
    }
    if (word === '') throw this.fault('the line has no word');
    readDecimals(line, Buffer.byteLength(word), line.length, this.#vector);
    return word;
  }

  /** Names the real cause where the line is not text at all. */
  #badLine(line: Buffer, reason: string): FeatherparseError {
    const isBinary = line.some((byte) => byte < TAB);
    return this.fault(isBinary ? 'the file is binary; use the vectors in text form (.vec or .txt)' : reason);
  }
}

const oneValue = new Float32Array(1);

function isNumber(field: string): boolean {
  const bytes = Buffer.from(` ${field}`);
  return readDecimals(bytes, 0, bytes.length, oneValue);
}
