import { Cursor } from '../batch/source.js';
import { type Fault, quote } from '../errors.js';
import {
  columnOf,
  type Dialect,
  filledCount,
  findHeader,
  hasColumn,
  MISPLACED,
  rowsOf,
  UNCLOSED,
} from './csv-header.js';
import { checkItemLength, endOfLines, type Reader, refusalAt } from './reader.js';
import type { Fields, RecordText } from './records.js';

/** The header is looked for in this many characters. */
const SAMPLE_LENGTH = 1 << 16;
/** For a single column, in which a comma is text. */
const NO_DELIMITER = '\0';

/** Rows of CSV or TSV as records. The header is the row that names the text's column, and it shows the delimiter. */
export class CsvReader implements Reader<RecordText | Fault> {
  private pending = '';
  private readonly cursor = new Cursor();
  /** After a try in vain the text must double before the next, which keeps a huge cell linear. */
  private retryAt = 0;
  private dialect: Dialect | undefined;
  private header: readonly string[] = [];
  /** For each column, its name in JSON. */
  private keys: string[] = [];
  private textColumn = 0;
  private idColumn: number | undefined;

  /** The records have their `fields` only if it `keepsFields`. */
  constructor(
    private readonly delimiter: ',' | '\t',
    private readonly fields: Fields,
    private readonly keepsFields: boolean,
  ) {}

  *push(slice: string, isEnd: boolean): Generator<RecordText | Fault> {
    this.pending += slice;
    if (isEnd || this.pending.length >= this.retryAt) {
      const before = this.cursor.start;
      if (!this.dialect) this.readHeader(isEnd);
      yield* this.readRows(isEnd);
      this.retryAt = this.cursor.start > before || this.pending.length < SAMPLE_LENGTH ? 0 : 2 * this.pending.length;
    }
    checkItemLength(this.pending.length, 'the row, which may have a quote that is never closed,', this.cursor.line);
  }

  private pass(length: number): void {
    this.cursor.advance(this.pending.slice(0, length));
    this.pending = this.pending.slice(length);
  }

  private readHeader(isEnd: boolean): void {
    const { textField = 'text', idField } = this.fields;
    const isWhole = isEnd || this.pending.length >= SAMPLE_LENGTH;
    const sample = this.pending.slice(0, isWhole ? SAMPLE_LENGTH : endOfLines(this.pending));
    const header = findHeader(sample, this.delimiter, textField);
    // A pipe may be waiting for an answer, so a header of several columns is taken as soon as a row follows it.
    const isSure = header && hasColumn(header, textField) && filledCount(header) > 1 && header.end < sample.length;
    if (!isWhole && !isSure) return;
    if (!header && isEnd && this.pending.trim() === '') return;
    if (!header) throw refusalAt(1, 'there is no header that names the columns');
    this.textColumn = columnOf(header, textField, 'text');
    this.idColumn = idField === undefined ? undefined : columnOf(header, idField, 'id');
    this.dialect = header.cells.length > 1 ? header.dialect : { ...header.dialect, delimiter: NO_DELIMITER };
    this.header = header.cells;
    this.keys = keysOf(header.cells);
    this.pass(header.end);
  }

  private *readRows(isEnd: boolean): Generator<RecordText | Fault> {
    // The library reads on after a misplaced quote, so after one it is given little text, and then more and more.
    for (let window = Infinity; this.dialect; window *= 2) {
      const { dialect, pending } = this;
      const isAll = window >= pending.length;
      const text = isAll && isEnd ? pending : pending.slice(0, pending.lastIndexOf(dialect.newline, window) + 1);
      const rows = rowsOf(text, dialect);
      let error = rows.at(-1)?.error && rows.pop()?.error;
      const joined = rows.findIndex(({ end }, i) => this.isSeveralRows(text, rows[i - 1]?.end ?? 0, end));
      if (joined >= 0) [rows.length, error] = [joined, MISPLACED];
      for (const [i, { cells, end }] of rows.entries()) {
        if (cells.some((cell) => cell.trim() !== '') && !this.repeatsHeader(cells)) yield this.recordOf(cells);
        this.pass(end - (rows[i - 1]?.end ?? 0));
      }
      if (error !== MISPLACED && !(error === UNCLOSED && isAll && isEnd)) {
        if (isAll) return;
      } else if (dialect.delimiter === '\t' || dialect.delimiter === NO_DELIMITER) {
        this.dialect = { ...dialect, fastMode: true };
      } else {
        yield this.fault(error);
        this.pass(this.pending.indexOf(dialect.newline) + 1 || this.pending.length);
        window = 32;
      }
    }
  }

  /** In the TSV that scripts write, a quotation that opens in one row and closes in another looks like one cell. */
  private isSeveralRows(text: string, start: number, end: number): boolean {
    if (this.dialect?.delimiter !== '\t' || this.dialect.fastMode) return false;
    const { newline } = this.dialect;
    const lines = text.slice(start, text[end - 1] === newline ? end - 1 : end).split(newline);
    return (
      lines.length > 1 && lines.every((line) => /^\S/.test(line) && line.split('\t').length === this.header.length)
    );
  }

  /** Files joined with `cat` have their headers in the middle. */
  private repeatsHeader(cells: readonly string[]): boolean {
    return cells.length > 1 && this.header.every((name, i) => cells[i]?.replace(/^\ufeff/, '') === name);
  }

  private recordOf(cells: readonly string[]): RecordText | Fault {
    const { header, keys, textColumn, idColumn } = this;
    const isLong = cells.slice(header.length).some((cell) => cell.trim() !== '');
    if (isLong || cells.length <= Math.max(textColumn, idColumn ?? 0)) {
      const hint = isLong ? `; put quotes around a cell that holds ${quote(this.dialect?.delimiter ?? '')}` : '';
      return this.fault(`the row has ${cells.length} cells, but the header has ${header.length}${hint}`);
    }
    const named = (): [string, string][] =>
      keys.flatMap((key, i) => (header[i].trim() || cells[i] ? [[key, cells[i] ?? ''] as [string, string]] : []));
    return {
      text: cells[textColumn],
      line: this.cursor.line,
      id: idColumn === undefined ? undefined : cells[idColumn].trim() || undefined,
      json: this.keepsFields ? JSON.stringify(Object.fromEntries(named())) : '',
      keys,
    };
  }

  private fault(reason: string): Fault {
    return { code: 'INVALID_DATA', reason, line: this.cursor.line };
  }
}

/** A column without a name, or with an earlier one's, gets its number. */
function keysOf(header: readonly string[]): string[] {
  const keys = new Set<string>();
  for (const [i, cell] of header.entries()) {
    let key = cell.trim() || `column_${i + 1}`;
    while (keys.has(key)) key += `_${i + 1}`;
    keys.add(key);
  }
  return [...keys];
}
