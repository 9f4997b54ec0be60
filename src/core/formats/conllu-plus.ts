// CoNLL-U Plus names its columns on its first line. It is read as plain CoNLL-U, line for line.
import { Column } from '../batch/columns.js';
import type { Fault } from '../errors.js';

export const COLUMN_NAMES = Object.keys(Column).map((name) => name.toUpperCase());
const DECLARATION = /^\ufeff?#[ \t]*global\.columns[ \t]*=(.*)/;
const isNode = (line: string): boolean => line.trim() !== '' && !/^\ufeff?#/.test(line);

/** Undefined unless the text starts by naming columns other than the usual ten. */
export function declaredColumns(start: string): string[] | undefined {
  const columns = DECLARATION.exec(start.trimStart())?.[1].trim().split(/\s+/);
  return columns?.join() === COLUMN_NAMES.join() ? undefined : columns;
}

export interface Standardised {
  readonly text: string;
  /** Lines that have the wrong number of columns. The reader refuses each, but could not say why. */
  readonly faults: readonly Fault[];
}

/**
 * Whole lines with the usual ten columns. The others become items of MISC, such as `PARSEME:MWE=1`. With `restorable`,
 * MISC is the line's index instead, for `withDeclaredColumns`.
 */
export function withStandardColumns(text: string, columns: readonly string[], restorable = false): Standardised {
  const places = COLUMN_NAMES.map((name) => columns.indexOf(name));
  const extras = columns.flatMap((name, i) => (COLUMN_NAMES.includes(name) ? [] : i));
  const faults: Fault[] = [];
  let id = 0;
  const lines = text.split('\n').map((line, index) => {
    if (!isNode(line)) {
      id = 0;
      return !restorable && DECLARATION.test(line) ? '' : line;
    }
    const cells = line.split('\t');
    if (cells.length !== columns.length || places[Column.form] < 0) {
      const expected = `expected the ${columns.length} columns of global.columns, found ${cells.length}`;
      const reason = places[Column.form] < 0 ? 'global.columns has no FORM' : expected;
      faults.push({ code: 'INVALID_DATA', reason, line: index + 1 });
      return '?';
    }
    const row = places.map((place, column) => cells[place] ?? (column === Column.id ? String(++id) : '_'));
    const items = extras.filter((i) => cells[i] !== '_').map((i) => `${columns[i]}=${cells[i].replaceAll('|', '\\p')}`);
    if (row[Column.misc] !== '_') items.unshift(row[Column.misc]);
    return row.with(Column.misc, restorable ? String(index) : items.join('|') || '_').join('\t');
  });
  return { text: lines.join('\n'), faults };
}

/** The `given` lines with what is new in `parsed`. HEAD and DEPREL are added where the file had no such columns. */
export function withDeclaredColumns(parsed: string, given: string, columns: readonly string[]): string {
  const givenLines = given.split('\n');
  const all = [...columns, ...['HEAD', 'DEPREL'].filter((name) => !columns.includes(name))];
  const places = all.map((name) => (name === 'MISC' ? -1 : COLUMN_NAMES.indexOf(name)));
  const lines = parsed.split('\n').map((line) => {
    if (!isNode(line))
      return DECLARATION.test(line) && all.length > columns.length ? `# global.columns = ${all.join(' ')}` : line;
    const row = line.split('\t');
    const cells = givenLines[Number(row[Column.misc])].split('\t');
    return places.map((place, i) => row[place] ?? cells[i]).join('\t');
  });
  return lines.join('\n');
}
