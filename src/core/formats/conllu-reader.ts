import { type Batch, EMPTY_BATCH, errorAtByte, type Origin } from '../batch/batch.js';
import { Column } from '../batch/columns.js';
import { quote } from '../errors.js';
import { host } from '../host.js';
import { encoder, textAt } from '../utf8.js';

const TAB = 0x09;
const LF = 0x0a;
const SPACE = 0x20;
const HASH = 0x23;
const ZERO = 0x30;
const COLUMN_NAMES = Object.keys(Column).map((name) => name.toUpperCase());
const COLUMN_COUNT = 10;
const MARK_BYTES = 3;
/** Delimiters are found in this many bytes at a time, so that their list stays in the cache. */
const WINDOW_BYTES = 1 << 15;
/** As in native/kernels/kernels.h. */
const DELIMITER_SLACK = 80;

/** `bounds` has -1, and then the offset of every tab and line feed. `lineEnds` has the index of each line feed in it. */
function roomFor(bytes: number): { bounds: Int32Array; found: Int32Array; lineEnds: Int32Array } {
  const bounds = new Int32Array(1 + bytes + DELIMITER_SLACK).fill(-1, 0, 1);
  return { bounds, found: bounds.subarray(1), lineEnds: new Int32Array(bytes + DELIMITER_SLACK) };
}

let usualRoom: ReturnType<typeof roomFor> | undefined;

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
  return readConllu(encoder.encode(`${clean}\n\n`), { firstLine: 1 }).batch;
}

/**
 * Reads whole sentences of valid UTF-8, each ended by a blank line. It checks the shape (ten columns, none empty, ids in
 * order) and not what the columns hold. With `whole: false` the bytes may stop inside a sentence.
 */
export function readConllu(bytes: Uint8Array, origin: Origin, { whole = true } = {}): { batch: Batch; lines: number } {
  const reader = new Reader(bytes, origin);
  const lines = reader.readAll();
  if (whole) reader.checkEnd();
  return whole && reader.isUntidy ? readConllu(tidied(bytes), origin) : { batch: reader.batch(), lines };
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

class Reader {
  /** Whether the lines of some sentence have bytes among them that clean CoNLL-U lacks. */
  isUntidy = false;
  private readonly forms: Int32Array;
  private readonly lemmas: Int32Array;
  private readonly tags: Int32Array;
  private readonly lines: Int32Array;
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
  ) {
    const most = Math.min(host.native().countLineEnds(bytes), Math.floor(bytes.length / (2 * COLUMN_COUNT)));
    const layers = new Int32Array(10 * most);
    [this.forms, this.lemmas, this.tags, this.lines] = [0, 2, 4, 6].map((start) => layers.subarray(start * most));
  }

  /** Returns the number of lines. */
  readAll(): number {
    const { bytes } = this;
    const kernel = host.kernel();
    usualRoom ??= roomFor(WINDOW_BYTES);
    let total = 0;
    for (let base = 0, firstEnd = bytes.indexOf(LF); firstEnd >= 0; firstEnd = bytes.indexOf(LF, base)) {
      const window = bytes.subarray(base, Math.max(base + WINDOW_BYTES, firstEnd + 1));
      const { bounds, found, lineEnds } = window.length > WINDOW_BYTES ? roomFor(window.length) : usualRoom;
      const count = host.native().findDelimiters(window, found, lineEnds, kernel);
      this.readWindow(base, bounds, lineEnds, count);
      base += bounds[lineEnds[count - 1]] + 1;
      total += count;
    }
    return total;
  }

  checkEnd(): void {
    if (this.sentenceStart >= 0) this.fail(this.sentenceStart, 'comments at the end have no sentence after them');
  }

  batch(): Batch {
    const { bytes, origin, wordCount } = this;
    return {
      ...EMPTY_BATCH,
      bytes,
      origin,
      sentenceStarts: new Int32Array(this.sentenceStarts),
      multiwords: new Int32Array(this.multiwords),
      forms: this.forms.subarray(0, 2 * wordCount),
      lemmas: this.lemmas.subarray(0, 2 * wordCount),
      tags: this.tags.subarray(0, 2 * wordCount),
      blocks: new Int32Array(this.blocks),
      lines: this.lines.subarray(0, 4 * wordCount),
      emptyNodes: new Int32Array(this.emptyNodes),
    };
  }

  /** The hot loop takes the next word of an open sentence, and leaves every other line to `readLine`. */
  private readWindow(base: number, bounds: Int32Array, lineEnds: Int32Array, count: number): void {
    const { bytes, forms, lemmas, tags, lines } = this;
    for (let line = 0, first = 0; line < count; first = lineEnds[line++]) {
      let isWord = lineEnds[line] - first === COLUMN_COUNT && this.hasNodes;
      if (isWord) {
        // Ids of one digit and of two are tested alike, since a branch between them would often be mispredicted.
        const start = base + bounds[first] + 1;
        const isLong = bounds[first + 1] - bounds[first] - 2;
        const high = bytes[start] - ZERO;
        const low = bytes[start + (isLong & 1)] - ZERO;
        const faults = (isLong & ~1) | (high - 1) | (9 - high) | low | (9 - low) | shortestColumn(bounds, first);
        isWord = faults >= 0 && isLong >> 1 === 0 && 10 * high * isLong + low === this.lastId + 1;
      }
      if (!isWord && !this.readLine(base, bounds, first, lineEnds[line])) continue;
      const at = 2 * this.wordCount++;
      this.lastId++;
      forms[at] = base + bounds[first + Column.form] + 1;
      forms[at + 1] = base + bounds[first + Column.lemma];
      lemmas[at] = base + bounds[first + Column.lemma] + 1;
      lemmas[at + 1] = base + bounds[first + Column.upos];
      tags[at] = base + bounds[first + Column.upos] + 1;
      tags[at + 1] = base + bounds[first + Column.head];
      lines[2 * at] = base + bounds[first + Column.head] + 1;
      lines[2 * at + 1] = base + bounds[first + Column.deps] + 1;
      lines[2 * at + 2] = base + bounds[first + Column.misc] + 1;
      lines[2 * at + 3] = base + bounds[first + COLUMN_COUNT];
    }
  }

  /** Any line, which lies between two bounds. Returns whether it is the next word. */
  private readLine(base: number, bounds: Int32Array, first: number, last: number): boolean {
    const { bytes } = this;
    const lineStart = base + bounds[first] + 1;
    const start = afterMark(bytes, lineStart);
    const end = base + bounds[last];
    if (isBlank(bytes, start, end)) {
      if (this.hasNodes) this.endSentence(lineStart);
      else if (this.sentenceStart >= 0) this.isUntidy = true;
      return false;
    }
    if (this.sentenceStart < 0) this.sentenceStart = start;
    else if (start > lineStart) this.isUntidy = true;
    if (bytes[start] === HASH) {
      if (this.hasNodes) this.fail(start, 'a comment inside a sentence; is a blank line missing before it?');
      return false;
    }
    if (last - first !== COLUMN_COUNT) this.failColumns(start, end, last - first);
    if (shortestColumn(bounds, first) < 0) {
      const name = COLUMN_NAMES.find((_, column) => bounds[first + column + 1] === bounds[first + column] + 1);
      this.fail(start, `the ${name} column is empty; write "_" for no value`);
    }
    this.hasNodes = true;
    const id = textAt(bytes, start, base + bounds[first + 1]);
    if (id === String(this.lastId + 1)) return true;
    const columnSpan = (column: Column): number[] => [
      base + bounds[first + column] + 1,
      base + bounds[first + column + 1],
    ];
    this.readOtherId(start, id, columnSpan);
    return false;
  }

  private endSentence(end: number): void {
    if (this.tokenEnd > this.lastId) this.fail(this.tokenOffset, 'the sentence ends inside this multiword token');
    if (this.lastId === 0) this.fail(this.sentenceStart, 'the sentence has no words');
    this.sentenceStarts.push(this.wordCount);
    this.blocks.push(this.sentenceStart, end);
    this.sentenceStart = this.emptyAfter = -1;
    this.hasNodes = false;
    this.lastId = this.tokenEnd = 0;
  }

  private readOtherId(start: number, id: string, columnSpan: (column: Column) => number[]): void {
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
      this.multiwords.push(this.wordCount, this.wordCount + second - first + 1, ...columnSpan(Column.form));
    } else if (match[2] === '.') {
      const number = this.emptyAfter === this.lastId ? this.emptyNumber + 1 : 1;
      if (first !== this.lastId || second !== number) {
        this.fail(start, `the empty node ${quote(id)} is out of order: expected ${this.lastId}.${number}`);
      }
      this.emptyAfter = first;
      this.emptyNumber = second;
      this.emptyNodes.push(this.blocks.length / 2, start, ...columnSpan(Column.deps));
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

/** Negative if one of a line's ten columns is empty. */
function shortestColumn(bounds: Int32Array, first: number): number {
  let lengths = 0;
  for (let at = first; at < first + COLUMN_COUNT; at++) lengths |= bounds[at + 1] - bounds[at] - 2;
  return lengths;
}
