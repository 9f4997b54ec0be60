// Finding the header of CSV or TSV, which shows how the file was saved.
import Papa from 'papaparse';
import { FeatherparseError, quote } from '../errors.js';
import { HEADER_ROWS } from './reader.js';

export const UNCLOSED = 'a quote that opens a cell here is never closed';
export const MISPLACED = 'a quoted cell has text after its closing quote; double any quote inside a cell';

export interface Dialect {
  readonly delimiter: string;
  readonly newline: '\n' | '\r';
  /** Quotes are text, as in the TSV that scripts write. */
  readonly fastMode?: boolean;
}

interface Row {
  readonly cells: readonly string[];
  /** The offset after its line end. */
  readonly end: number;
  readonly error?: string;
}

export interface Header extends Row {
  readonly dialect: Dialect;
}

/** Up to the first row whose quotes are wrong, which is the last. */
export function rowsOf(text: string, dialect: Dialect, most = Infinity): Row[] {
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

export function filledCount({ cells }: Pick<Row, 'cells'>): number {
  return cells.filter((cell) => cell.trim() !== '').length;
}

/** As spelled, or else in any case, with any spaces around it. */
function columnsNamed({ cells }: Row, name: string): number[] {
  const folded = (text: string): string => text.trim().normalize().toLowerCase();
  const exact = cells.flatMap((cell, i) => (cell === name ? i : []));
  return exact.length > 0 ? exact : cells.flatMap((cell, i) => (folded(cell) === folded(name) ? i : []));
}

function hasNumber({ cells }: Row): boolean {
  return cells.some((cell) => /^\s*\d[\d.,:/ -]*$/.test(cell));
}

/** A cell of data may be spelled like the column, as in `7,text,Hello` under `id,type,body`. A title is no such header. */
function isData(row: Row, above: readonly Row[]): boolean {
  const alike = above.filter((other) => other.cells.length === row.cells.length && filledCount(other) > 1);
  if (alike.length > 0 && hasNumber(row)) return true;
  if (alike.every(hasNumber)) return false;
  const last = alike.at(-1);
  const isProse = last?.cells.some((cell) => cell.startsWith(' '));
  return last !== undefined && last === above.at(-1) && !isProse && filledCount(last) >= filledCount(row);
}

/**
 * The first row that names the column, with the delimiter that gives it the most cells. Where none does, the row that
 * is likeliest to be the header. `usual` is the delimiter that wins a tie.
 */
export function findHeader(sample: string, usual: string, name: string): Header | undefined {
  const newline = /^[^\r\n]*\r+(?![\r\n])/.test(sample) ? '\r' : '\n';
  // People who type a space after each comma do so before a quote too.
  const spaced = sample.includes(', "') && !sample.includes(',"') ? [', '] : [];
  const tries = [...new Set([...spaced, usual, ',', ';', '\t', '|'])].map((delimiter) => {
    const dialect: Dialect = { delimiter, newline };
    const rows = rowsOf(sample, dialect, HEADER_ROWS).map((row) => ({ ...row, dialect }));
    return rows.filter((row, i) => !row.error && filledCount(row) > 0 && !isData(row, rows.slice(0, i)));
  });
  const widest = (choices: Header[][]): Header | undefined =>
    choices
      .flatMap((rows) => rows.find((row) => filledCount(row) > 1) ?? rows.slice(0, 1))
      .sort((a, b) => b.cells.length - a.cells.length)[0];
  const naming = tries.map((rows) => rows.filter((row) => columnsNamed(row, name).length > 0));
  return widest(naming) ?? widest(tries);
}

export function hasColumn(header: Header, name: string): boolean {
  return columnsNamed(header, name).length > 0;
}

/** `option` is `text` or `id`. */
export function columnOf(header: Header, name: string, option: string): number {
  const columns = columnsNamed(header, name);
  if (columns.length === 1) return columns[0];
  const all = header.cells.slice(0, 200).map(quote).join(', ');
  const reason =
    columns.length === 0
      ? `there is no column ${quote(name)} (the columns: ${all}); name one with --${option}-field or ${option}Field`
      : `there are ${columns.length} columns named ${quote(name)}; rename one`;
  throw new FeatherparseError('INVALID_DATA', reason);
}
