import { type Batch, EMPTY_BATCH, errorAtByte, type Origin } from '../batch/batch.js';
import { Column } from '../batch/columns.js';
import { errorOf, quote } from '../errors.js';
import { host } from '../host.js';
import { encoder, textAt } from '../utf8.js';
import { COLUMN_NAMES, declaredColumns, withStandardColumns } from './conllu-plus.js';

const TAB = 0x09;
const LF = 0x0a;
const SPACE = 0x20;
const HASH = 0x23;
const COLUMN_COUNT = COLUMN_NAMES.length;
const MARK_BYTES = 3;

/** Whether a line holds nothing but white space. */
export function isBlank(bytes: Uint8Array, start: number, end: number): boolean {
  let at = start;
  while (at < end && (bytes[at] === SPACE || bytes[at] === TAB)) at++;
  return at === end || ((bytes[at] < SPACE || bytes[at] >= 0x80) && textAt(bytes, at, end).trim() === '');
}

/** Files joined with `cat` have byte order marks in the middle. */
function afterMark(bytes: Uint8Array, at: number): number {
  return bytes[at] === 0xef && bytes[at + 1] === 0xbb && bytes[at + 2] === 0xbf ? at + MARK_BYTES : at;
}

export function isComment(bytes: Uint8Array, lineStart: number): boolean {
  return bytes[afterMark(bytes, lineStart)] === HASH;
}

/** A lone CR ends lines only in a file whose first line ends with one; elsewhere it is part of a field. */
export function endsLinesWithCr(text: string): boolean {
  return /^[^\r\n]*(\r{1,2}[^\r\n]|\r{3})/.test(text);
}

/** Reads CoNLL-U that is all in one string. */
export function conlluBatch(text: string): Batch {
  // A file loses its first byte order mark to the decoder, and the reader allows one more on any line.
  const clean = text.replace(/^\ufeff/, '').replace(endsLinesWithCr(text) ? /\r\n?/g : /\r{1,2}(\n|$)/g, '\n');
  const columns = declaredColumns(clean);
  const origin = { firstLine: 1 };
  if (!columns) return readConllu(encoder.encode(`${clean}\n\n`), origin).batch;
  const { text: standard, faults } = withStandardColumns(clean, columns);
  if (faults.length > 0) throw errorOf(faults[0]);
  return readConllu(encoder.encode(`${standard}\n\n`), origin).batch;
}

/**
 * Reads whole sentences of valid UTF-8, each ended by a blank line. It checks the shape (ten columns, none empty, ids in
 * order) and not what the columns hold. With `whole: false` the bytes may stop inside a sentence.
 */
export function readConllu(bytes: Uint8Array, origin: Origin, { whole = true } = {}): { batch: Batch; lines: number } {
  const { rows, ...words } = host.native().findRows(bytes, host.kernel());
  const reader = new Reader(bytes, origin);
  reader.readAll(rows);
  if (whole) reader.checkEnd();
  if (whole && reader.isUntidy) return readConllu(tidied(bytes), origin);
  return {
    batch: Object.assign({ ...EMPTY_BATCH }, words, reader.layers(), { bytes, origin }),
    lines: rows.length / 2,
  };
}

/** Without byte order marks, and with any blank lines among a sentence's comments before them. No word changes its line. */
function tidied(bytes: Uint8Array): Uint8Array {
  const result = new Uint8Array(bytes.length);
  let [size, comments] = [0, [] as Uint8Array[]];
  for (let start = 0, end = bytes.indexOf(LF); end >= 0; start = end + 1, end = bytes.indexOf(LF, start)) {
    const line = bytes.subarray(afterMark(bytes, start), end + 1);
    if (isBlank(line, 0, line.length)) result[size++] = LF;
    else if (comments.push(line) && line[0] !== HASH) {
      for (const each of comments) {
        result.set(each, size);
        size += each.length;
      }
      comments = [];
    }
  }
  return result.subarray(0, size);
}

/** The hot loop: passes over each row that is the next word of an open sentence. */
function endOfWords(rows: Int32Array, start: number, lastId: number): number {
  let at = start;
  for (let id = lastId + 1; at < rows.length && rows[at + 1] === id; id++) at += 2;
  return at;
}

class Reader {
  /** Whether the lines of some sentence have bytes among them that clean CoNLL-U lacks. */
  isUntidy = false;
  /** Before the open sentence. */
  private wordCount = 0;
  private readonly sentenceStarts: number[] = [0];
  private readonly blocks: number[] = [];
  private readonly multiwords: number[] = [];
  private readonly emptyNodes: number[] = [];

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
    private readonly bytes: Uint8Array,
    private readonly origin: Origin,
  ) {}

  readAll(rows: Int32Array): void {
    for (let at = 0; at < rows.length; ) {
      this.readLine(at === 0 ? 0 : rows[at - 2] + 1, rows[at], rows[at + 1]);
      at += 2;
      const end = this.hasNodes ? endOfWords(rows, at, this.lastId) : at;
      this.lastId += (end - at) >> 1;
      at = end;
    }
  }

  checkEnd(): void {
    if (this.sentenceStart >= 0) this.fail(this.sentenceStart, 'comments at the end have no sentence after them');
  }

  layers(): Partial<Batch> {
    return {
      sentenceStarts: new Int32Array(this.sentenceStarts),
      multiwords: new Int32Array(this.multiwords),
      blocks: new Int32Array(this.blocks),
      emptyNodes: new Int32Array(this.emptyNodes),
    };
  }

  private readLine(lineStart: number, end: number, number: number): void {
    const { bytes } = this;
    const start = afterMark(bytes, lineStart);
    if (isBlank(bytes, start, end)) {
      if (this.hasNodes) this.endSentence(lineStart);
      else if (this.sentenceStart >= 0) this.isUntidy = true;
      return;
    }
    if (this.sentenceStart < 0) this.sentenceStart = start;
    else if (start > lineStart) this.isUntidy = true;
    if (bytes[start] === HASH) {
      if (this.hasNodes) this.fail(start, 'a comment inside a sentence; is a blank line missing before it?');
      return;
    }
    this.hasNodes = true;
    if (number === this.lastId + 1) this.lastId++;
    else this.readOtherNode(start, end);
  }

  private endSentence(end: number): void {
    if (this.tokenEnd > this.lastId) this.fail(this.tokenOffset, 'the sentence ends inside this multiword token');
    if (this.lastId === 0) this.fail(this.sentenceStart, 'the sentence has no words');
    this.wordCount += this.lastId;
    this.sentenceStarts.push(this.wordCount);
    this.blocks.push(this.sentenceStart, end);
    this.sentenceStart = this.emptyAfter = -1;
    this.hasNodes = false;
    this.lastId = this.tokenEnd = 0;
  }

  private readOtherNode(start: number, end: number): void {
    const { bytes } = this;
    const bounds = [start - 1];
    for (let at = start; at <= end; at++) if (at === end || bytes[at] === TAB) bounds.push(at);
    if (bounds.length - 1 !== COLUMN_COUNT) this.failColumns(start, end, bounds.length - 1);
    const empty = COLUMN_NAMES.find((_, column) => bounds[column + 1] === bounds[column] + 1);
    if (empty) this.fail(start, `the ${empty} column is empty; write "_" for no value`);
    const columnSpan = (column: Column): number[] => [bounds[column] + 1, bounds[column + 1]];
    const id = textAt(bytes, start, bounds[1]);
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
      this.multiwords.push(this.wordCount + first - 1, this.wordCount + second, ...columnSpan(Column.form));
    } else if (match[2] === '.') {
      const number = this.emptyAfter === this.lastId ? this.emptyNumber + 1 : 1;
      if (first !== this.lastId || second !== number) {
        this.fail(start, `the empty node ${quote(id)} is out of order: expected ${this.lastId}.${number}`);
      }
      this.emptyAfter = first;
      this.emptyNumber = second;
      this.emptyNodes.push(this.blocks.length / 2, start, ...columnSpan(Column.deps));
    } else if (first === next) {
      // Only a byte order mark keeps it from being a row.
      this.lastId++;
      this.isUntidy = true;
    } else {
      const hint = first === 1 ? '; is a blank line missing before it?' : '';
      this.fail(start, `the word id ${quote(id)} is out of order: expected ${next}${hint}`);
    }
  }

  private failColumns(start: number, end: number, columns: number): never {
    const hasSpaces =
      textAt(this.bytes, start, end).trim().split(/\s+/).length === COLUMN_COUNT && columns < COLUMN_COUNT;
    const hint = hasSpaces ? '; are there spaces in place of tabs?' : '';
    this.fail(start, `expected ${COLUMN_COUNT} columns separated by tabs, found ${columns}${hint}`);
  }

  private fail(offset: number, reason: string): never {
    throw errorAtByte({ bytes: this.bytes, origin: this.origin }, offset, reason);
  }
}
