import { addon, kernel } from '../../node/addon.js';
import { checkUtf8 } from '../../node/files/decode.js';
import { type Batch, COLUMN_COUNT, Column, errorAtByte, type Origin } from '../batch/batch.js';
import { hasMarkAt, MARK_BYTES } from '../batch/lines.js';
import { quote } from '../errors.js';

const TAB = 0x09;
const SPACE = 0x20;
const HASH = 0x23;
const ZERO = 0x30;
const COLUMN_NAMES = Object.keys(Column).map((name) => name.toUpperCase());

/** Whether a line holds nothing but white space. */
export function isBlank(bytes: Buffer, start: number, end: number): boolean {
  let at = start;
  while (at < end && (bytes[at] === SPACE || bytes[at] === TAB)) at++;
  if (at === end) return true;
  return (bytes[at] < SPACE || bytes[at] >= 0x80) && bytes.toString('utf8', at, end).trim() === '';
}

/**
 * Checks and indexes whole sentences, each ended by a blank line. It checks the shape (ten columns, none empty, ids
 * in order) and not what the columns hold. With `whole: false` the bytes may stop inside a sentence.
 */
export function readConllu(bytes: Buffer, origin: Origin, { whole = true } = {}): { batch: Batch; lines: number } {
  checkUtf8(bytes, origin);
  const index = addon().indexLines(bytes, kernel());
  if (!index) return readConlluPlainly(bytes, origin, whole);
  const { bounds, words, sentenceStarts, sentenceRanges, clutter, lines } = index;
  return { batch: { bytes, bounds, words, sentenceStarts, sentenceRanges, clutter, origin }, lines };
}

/** The plain twin of native/batch/line_index.h. It also reads untidy lines, and words the errors. */
export function readConlluPlainly(bytes: Buffer, origin: Origin, whole = true): { batch: Batch; lines: number } {
  const reader = new Reader(bytes, origin);
  reader.readLines();
  if (whole) reader.checkEnd();
  return { batch: reader.batch(), lines: reader.lineEnds.length };
}

class Reader {
  readonly lineEnds: Int32Array;
  private readonly bounds: Int32Array;
  private readonly words: Int32Array;
  private wordCount = 0;
  private readonly sentenceStarts: number[] = [0];
  private readonly sentenceRanges: number[] = [];
  private readonly clutter: number[] = [];

  /** The offset of the open sentence, or -1 between sentences. */
  private sentenceStart = -1;
  private hasNodes = false;
  private lastId = 0;
  /** The last multiword token: its last word's id and its line's offset. */
  private tokenEnd = 0;
  private tokenOffset = 0;
  /** The last empty node, 3.2, as 3 and 2. */
  private emptyAfter = -1;
  private emptyNumber = 0;

  constructor(
    private readonly bytes: Buffer,
    private readonly origin: Origin,
  ) {
    ({ bounds: this.bounds, lineEnds: this.lineEnds } = addon().findDelimiters(bytes, kernel()));
    this.words = new Int32Array(this.lineEnds.length);
  }

  readLines(): void {
    const { bytes, bounds, lineEnds } = this;
    for (let line = 0; line < lineEnds.length; line++) {
      const first = line === 0 ? 0 : lineEnds[line - 1];
      const last = lineEnds[line];
      let start = bounds[first] + 1;
      // Files joined with `cat` have byte order marks in the middle.
      if (hasMarkAt(bytes, start)) {
        this.addClutter(start, start + MARK_BYTES);
        start += MARK_BYTES;
      }
      if (bytes[start] === HASH) this.readComment(start);
      else if (isBlank(bytes, start, bounds[last])) this.readBlank(bounds[first] + 1, start, bounds[last]);
      else this.readNode(start, first, last - first);
    }
  }

  checkEnd(): void {
    if (this.sentenceStart >= 0) this.fail(this.sentenceStart, 'comments at the end have no sentence after them');
  }

  batch(): Batch {
    return {
      bytes: this.bytes,
      bounds: this.bounds,
      words: this.words.subarray(0, this.wordCount),
      sentenceStarts: new Int32Array(this.sentenceStarts),
      sentenceRanges: new Int32Array(this.sentenceRanges),
      clutter: new Int32Array(this.clutter),
      origin: this.origin,
    };
  }

  private addClutter(start: number, end: number): void {
    const { clutter } = this;
    if (clutter.at(-1) === start) clutter[clutter.length - 1] = end;
    else clutter.push(start, end);
  }

  private readComment(start: number): void {
    if (this.hasNodes) this.fail(start, 'a comment inside a sentence; is a blank line missing before it?');
    if (this.sentenceStart < 0) this.sentenceStart = start;
  }

  private readBlank(lineStart: number, start: number, end: number): void {
    if (!this.hasNodes) {
      this.addClutter(start, end + 1);
      return;
    }
    if (this.tokenEnd > this.lastId) this.fail(this.tokenOffset, 'the sentence ends inside this multiword token');
    if (this.lastId === 0) this.fail(this.sentenceStart, 'the sentence has no words');
    if (start < end) this.addClutter(start, end);
    this.sentenceStarts.push(this.wordCount);
    this.sentenceRanges.push(this.sentenceStart, lineStart);
    this.sentenceStart = this.emptyAfter = -1;
    this.hasNodes = false;
    this.lastId = this.tokenEnd = 0;
  }

  private readNode(start: number, first: number, columns: number): void {
    const { bytes, bounds } = this;
    if (columns !== COLUMN_COUNT) this.failColumns(start, first, columns);
    for (let column = 0; column < COLUMN_COUNT; column++) {
      if (bounds[first + column + 1] - bounds[first + column] === 1) {
        this.fail(start, `the ${COLUMN_NAMES[column]} column is empty; write "_" for no value`);
      }
    }
    if (this.sentenceStart < 0) this.sentenceStart = start;
    this.hasNodes = true;

    const end = bounds[first + 1];
    let id = 0;
    let at = start;
    for (; at < end && at < start + 9 && bytes[at] >= 0x30 && bytes[at] <= 0x39; at++) id = id * 10 + bytes[at] - 0x30;
    if (at === end && id === this.lastId + 1 && bytes[start] !== ZERO) {
      this.lastId = id;
      this.words[this.wordCount++] = first;
    } else {
      this.readOtherId(start, bytes.toString('utf8', start, end));
    }
  }

  private readOtherId(start: number, id: string): void {
    const match = /^(\d+)(?:([-.])(\d+))?$/.exec(id);
    if (!match) this.fail(start, `the ID ${quote(id)} is not a number, a range like 3-4 or an empty node like 3.1`);
    if (/\b0\d/.test(id)) this.fail(start, `the ID ${quote(id)} has a leading zero`);
    const [first, second] = [Number(match[1]), Number(match[3])];
    const next = this.lastId + 1;
    if (match[2] === '-') {
      if (first !== next) this.fail(start, `the range ${quote(id)} is out of order: the next word is ${next}`);
      if (second < first) this.fail(start, `the range ${quote(id)} ends before it starts`);
      if (first <= this.tokenEnd) this.fail(start, `the range ${quote(id)} overlaps the one before it`);
      this.tokenEnd = second;
      this.tokenOffset = start;
    } else if (match[2] === '.') {
      const number = this.emptyAfter === this.lastId ? this.emptyNumber + 1 : 1;
      if (first !== this.lastId || second !== number) {
        this.fail(start, `the empty node ${quote(id)} is out of order: expected ${this.lastId}.${number}`);
      }
      this.emptyAfter = first;
      this.emptyNumber = second;
    } else {
      const hint = first === 1 ? '; is a blank line missing before it?' : '';
      this.fail(start, `the word id ${quote(id)} is out of order: expected ${next}${hint}`);
    }
  }

  private failColumns(start: number, first: number, columns: number): never {
    const line = this.bytes.toString('utf8', start, this.bounds[first + columns]);
    const hint =
      line.trim().split(/\s+/).length === COLUMN_COUNT && columns < COLUMN_COUNT
        ? '; are there spaces in place of tabs?'
        : '';
    this.fail(start, `expected ${COLUMN_COUNT} columns separated by tabs, found ${columns}${hint}`);
  }

  private fail(offset: number, reason: string): never {
    throw errorAtByte({ bytes: this.bytes, origin: this.origin }, offset, reason);
  }
}
