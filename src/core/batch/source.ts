// The way back from a document and its words to the file that they were read from.

/** Where a document came from. Lines and columns count from 1; columns and offsets are in UTF-16 units. */
export interface Source {
  /** None for standard input, and for a stream that was given no `file`. */
  readonly file?: string;
  readonly line: number;
  /** Only for running text, Markdown and HTML: where the document starts in its line, and in the whole file. */
  readonly column?: number;
  readonly start?: number;
  /** Which item of a JSON file, counted from 1. */
  readonly item?: number;
  /** The value of a record's `idField`. */
  readonly id?: string;
}

/** Where a word is in its file. `start` and `end` are UTF-16 offsets into the file's text, after any byte order mark. */
export interface Position {
  readonly line: number;
  readonly column: number;
  readonly start: number;
  readonly end: number;
}

/** A part of one line of the file, and the part of a document's text that shows it. They differ in length for an entity. */
export interface Run extends Position {
  readonly at: number;
  readonly length: number;
}

export interface Trace {
  readonly source: Source;
  /** For markup. Running text needs none, since it is the file's own. */
  readonly runs?: readonly Run[];
}

/** The position of a span of a document's text. */
export type Locator = (start: number, end: number) => Position;

/** Follows the line and column through a text whose lines end with LF, CRLF or CR. */
export class Cursor {
  line = 1;
  column = 1;
  start = 0;
  private endedWithCr = false;

  advance(text: string): void {
    if (text === '') return;
    const plain = text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
    for (let at = plain.indexOf('\n'); at >= 0; at = plain.indexOf('\n', at + 1)) {
      this.line++;
      this.column = -at;
    }
    if (this.endedWithCr && text[0] === '\n') this.line--;
    this.column += plain.length;
    this.start += text.length;
    this.endedWithCr = text.endsWith('\r');
  }
}

/** What `# newdoc id` and a table's `doc_id` say: the file of running text or markup, and the place of anything else. */
export function documentName({ file, line, start, item, id }: Source): string {
  const place = item === undefined ? [file, line].filter(Boolean).join(':') : [file, item].filter(Boolean).join('#');
  return (id ?? (start === undefined ? place : (file ?? '1'))).replace(/[\p{Cc}\u2028\u2029]+/gu, ' ');
}

/** Undefined for a record, a line or a sentence of CoNLL-U, whose words have no place but the document's. */
export function locatorOf({ source, runs: given }: Trace, text: string): Locator | undefined {
  if (source.start === undefined) return undefined;
  let runs = given;
  return (start, end) => {
    runs ??= linesOf(source, text);
    const [from, to] = [runAt(runs, start), runAt(runs, end - 1)];
    return {
      line: from.line,
      column: from.column + start - from.at,
      start: from.start + start - from.at,
      end: end === to.at + to.length ? to.end : to.start + end - to.at,
    };
  };
}

function linesOf({ line, column = 1, start = 0 }: Source, text: string): Run[] {
  return Array.from(text.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g), ({ index: at, 0: { length } }, i) => ({
    at,
    length,
    line: line + i,
    column: i === 0 ? column : 1,
    start: start + at,
    end: start + at + length,
  }));
}

function runAt(runs: readonly Run[], offset: number): Run {
  let [low, high] = [0, runs.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (runs[middle].at <= offset) low = middle;
    else high = middle - 1;
  }
  return runs[low];
}
