import Papa from 'papaparse';
import { Cursor } from '../batch/source.js';
import { type Fault, FeatherparseError, quote } from '../errors.js';
import { checkItemLength, endOfLines, type Reader } from './reader.js';
import type { Fields, RecordText } from './records.js';

/** The header is looked for in this many characters and rows. */
const [SAMPLE_LENGTH, SAMPLE_ROWS] = [1 << 16, 100];
/** For a single column, in which a comma is text. */
const NO_DELIMITER = '\0';
const UNCLOSED = 'a quote that opens a cell here is never closed';
const MISPLACED = 'a quoted cell has text after its closing quote; double any quote inside a cell';

interface Dialect {
  readonly delimiter: string;
  readonly newline: '\n' | '\r';
  /** Quotes are text, as in the TSV that scripts write. */
  readonly fastMode?: boolean;
}

interface Row {
  readonly cells: string[];
  /** The offset after its line end. */
  readonly end: number;
  readonly error?: string;
}

interface Header extends Row {
  readonly dialect: Dialect;
}

/** Up to the first row whose quotes are wrong, which is the last. */
function rowsOf(text: string, dialect: Dialect, most = Infinity): Row[] {
  const rows: Row[] = [];
  // The library drops a byte order mark, and counts from after it.
  const shift = Number(text.startsWith('\ufeff'));
  Papa.parse<string[]>(text, {
    ...dialect,
    step({ data: cells, errors: [error], meta }, parser) {
      if (cells.at(-1)?.endsWith('\r')) cells.push((cells.pop() as string).slice(0, -1));
      rows.push({
        cells,
        end: shift + meta.cursor,
        error: error && (error.code === 'MissingQuotes' ? UNCLOSED : MISPLACED),
      });
      if (error || rows.length === most) parser.abort();
    },
  });
  return rows;
}

const filledCount = (row?: Row): number => row?.cells.filter((cell) => cell.trim() !== '').length ?? 0;

/** As spelled, or else in any case, with any spaces around it. */
function columnsNamed(cells: readonly string[], name: string): number[] {
  const indices = (matches: (cell: string) => boolean): number[] =>
    cells.flatMap((cell, i) => (matches(cell) ? i : []));
  const folded = (text: string): string => text.trim().normalize().toLowerCase();
  const exact = indices((cell) => cell === name);
  return exact.length > 0 ? exact : indices((cell) => folded(cell) === folded(name));
}

/** For each delimiter, the rows that could be a header: those that are wider than the row above, which may be a title. */
function possibleHeaders(sample: string, delimiters: readonly string[]): Header[] {
  const newline = /\r(?!\r?\n)/.test(/\r*\n|\r./s.exec(sample)?.[0] ?? (sample.endsWith('\r') ? '\r' : ''))
    ? '\r'
    : '\n';
  // People who type a space after each comma do so before a quote too.
  const spaced = /, "/.test(sample) && !/,"/.test(sample) ? [', '] : [];
  return [
    ...delimiters.slice(0, 1).flatMap((first) => (first === ',' ? [...spaced, first] : first)),
    ...delimiters.slice(1),
  ].flatMap((delimiter) => {
    const dialect: Dialect = { delimiter, newline };
    const rows = rowsOf(sample, dialect, SAMPLE_ROWS);
    return rows.flatMap((row, i) =>
      !row.error && filledCount(row) > filledCount(rows[i - 1]) ? { ...row, dialect } : [],
    );
  });
}

function widest(headers: readonly Header[]): Header | undefined {
  return headers.toSorted((a, b) => filledCount(b) - filledCount(a))[0];
}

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
      if (!this.dialect) this.findHeader(isEnd);
      yield* this.readRows(isEnd);
      this.retryAt = this.cursor.start > before || this.pending.length < SAMPLE_LENGTH ? 0 : 2 * this.pending.length;
    }
    checkItemLength(this.pending.length, 'the row, which may have a quote that is never closed,', this.cursor.line);
  }

  private pass(length: number): void {
    this.cursor.advance(this.pending.slice(0, length));
    this.pending = this.pending.slice(length);
  }

  private findHeader(isEnd: boolean): void {
    const { textField = 'text', idField } = this.fields;
    const delimiters = [...new Set([this.delimiter, ',', ';', '\t', '|'])];
    const naming = (headers: Header[]): Header | undefined =>
      widest(headers.filter(({ cells }) => columnsNamed(cells, textField).length > 0));
    const isWhole = isEnd || this.pending.length >= SAMPLE_LENGTH;
    const sample = this.pending.slice(0, isWhole ? SAMPLE_LENGTH : endOfLines(this.pending));
    const headers = possibleHeaders(sample, delimiters);
    const header = naming(headers);
    // A pipe may be waiting for an answer, so a header of several columns is taken as soon as a row follows it.
    if (!isWhole && !(header && filledCount(header) > 1 && header.end < sample.length)) return;
    if (sample.trim() === '' && isEnd) return;
    if (!header) throw lacking(textField, widest(headers), 'text');
    const columnOf = (name: string, option: string): number => {
      const columns = columnsNamed(header.cells, name);
      if (columns.length === 0) throw lacking(name, header, option);
      if (columns.length === 1) return columns[0];
      throw new FeatherparseError(
        'INVALID_DATA',
        `there are ${columns.length} columns named ${quote(name)}; rename one`,
      );
    };
    this.textColumn = columnOf(textField, 'text');
    this.idColumn = idField === undefined ? undefined : columnOf(idField, 'id');
    this.dialect = header.cells.length > 1 ? header.dialect : { ...header.dialect, delimiter: NO_DELIMITER };
    this.header = header.cells;
    this.keys = keysOf(header.cells);
    this.pass(header.end);
  }

  private *readRows(isEnd: boolean): Generator<RecordText | Fault> {
    for (let goesOn = true; goesOn && this.dialect; ) {
      const { dialect } = this;
      const text = isEnd ? this.pending : this.pending.slice(0, this.pending.lastIndexOf(dialect.newline) + 1);
      const rows = rowsOf(text, dialect);
      const error = rows.at(-1)?.error && rows.pop()?.error;
      for (const [i, row] of rows.entries()) {
        if (filledCount(row) > 0 && !this.repeatsHeader(row)) yield this.recordOf(row.cells);
        this.pass(row.end - (rows[i - 1]?.end ?? 0));
      }
      goesOn = error === MISPLACED || (error === UNCLOSED && isEnd);
      if (!goesOn || !error) break;
      if (dialect.delimiter === '\t' || dialect.delimiter === NO_DELIMITER) {
        this.dialect = { ...dialect, fastMode: true };
      } else {
        yield this.fault(error);
        this.pass(this.pending.indexOf(dialect.newline) + 1 || this.pending.length);
      }
    }
  }

  /** Files joined with `cat` have their headers in the middle. */
  private repeatsHeader({ cells }: Row): boolean {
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

function lacking(name: string, header: Row | undefined, option: string): FeatherparseError {
  const columns = header?.cells.slice(0, 100).map(quote).join(', ') ?? 'none';
  const advice = `name one with --${option}-field or ${option}Field`;
  return new FeatherparseError(
    'INVALID_DATA',
    `there is no column ${quote(name)} (the columns: ${columns}); ${advice}`,
  );
}
