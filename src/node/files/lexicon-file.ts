import { errorOf, quote } from '../../core/errors.js';
import { UNIVERSAL_TAGS } from '../../core/parser/checks.js';
import { type LemmaOverride, MAX_WORD_LENGTH } from '../../core/parser/engine-options.js';
import { fileInput } from './input.js';
import { checkHeap, withoutEndlessRuns } from './input-limits.js';
import { textLines, unquoted } from './word-list.js';

const MAX_LEXICON_BYTES = 1 << 30;
const COLUMNS = ['form', 'lemma', 'UPOS', 'FEATS'];
const HEADER = COLUMNS.map((name) => name.toLowerCase());
const FORM_COLUMN = /^(form|word|token|word.?form)$/i;
const FEATS = /^(_|[^\s=|]+=[^\s=|]+(\|[^\s=|]+=[^\s=|]+)*)$/;

export interface Entry extends LemmaOverride {
  readonly feats?: string;
}

/** Calls `add` for each line of form, lemma, UPOS and FEATS. A line must have the first `required` of them. */
export async function readEntries(
  path: string,
  { required, tags }: { required: number; tags: readonly string[] },
  add: (entry: Entry) => void,
): Promise<void> {
  let number = 0;
  let places: number[] | undefined;
  let cellsOf: ((line: string) => string[]) | undefined;
  for await (const lines of textLines(withoutEndlessRuns(fileInput(path)), MAX_LEXICON_BYTES)) {
    for (const line of lines) {
      checkHeap(++number, 'the list', { file: path, line: number });
      if (/^(\s*|#[^\t]*\s*)$/.test(line)) continue;
      cellsOf ??= await splitterFor(line);
      const row = cellsOf(line.trimEnd());
      if (row.every((cell) => cell === '')) continue;
      if (isHeader(row)) {
        places = placesIn(row);
        continue;
      }
      const cells = places ? cellsAt(places, row) : row;
      const [form, lemma, tag = '_', feats] = cells;
      const upos = tags.includes(tag.toUpperCase()) && !tags.includes(tag) ? tag.toUpperCase() : tag;
      const entry = { form, lemma, upos: upos === '_' ? undefined : upos, feats };
      const reason = faultIn(cells, required) ?? faultInTags(entry, required, tags);
      if (reason) throw errorOf({ code: 'INVALID_DATA', reason, file: path, line: number });
      add(entry);
    }
  }
}

export async function readOverrides(path: string): Promise<LemmaOverride[]> {
  const overrides: LemmaOverride[] = [];
  await readEntries(path, { required: 2, tags: UNIVERSAL_TAGS }, ({ feats, ...override }) => overrides.push(override));
  return overrides;
}

/** Tabs part the cells, unless the first line is the header of a CSV file. */
async function splitterFor(first: string): Promise<(line: string) => string[]> {
  const delimiter = [',', ';'].find((each) => isHeader(first.split(each).map(unquoted)));
  if (!delimiter) return (line) => line.split('\t').map(unquoted);
  const { default: Papa } = await import('papaparse');
  return (line) => Papa.parse<string[]>(line, { delimiter, newline: '\n' }).data[0].map((cell) => cell.trim());
}

function isHeader(row: readonly string[]): boolean {
  return row.some((cell) => FORM_COLUMN.test(cell)) && row.some((cell) => /^lemma$/i.test(cell));
}

/** Where a header has each column, or -1. One that it does not name may be in its usual place, under another name. */
function placesIn(header: readonly string[]): number[] {
  const names = header.map((cell) => cell.toLowerCase());
  if (!names.includes('form')) names[names.findIndex((name) => FORM_COLUMN.test(name))] = 'form';
  return HEADER.map((name, i) => (names.includes(name) || HEADER.includes(names[i]) ? names.indexOf(name) : i));
}

function cellsAt(places: readonly number[], row: readonly string[]): string[] {
  const cells = places.map((place, i) => row[place] || (i < 2 ? '' : '_'));
  return cells.slice(0, cells.findLastIndex((cell, i) => i < 2 || cell !== '_') + 1);
}

function faultIn(cells: readonly string[], required: number): string | undefined {
  if (cells.length < required || cells.length > COLUMNS.length)
    return `expected ${required} to 4 columns between tabs (${COLUMNS.join(', ')}), but found ${cells.length}; CSV needs a header that names them`;
  for (const [i, cell] of cells.entries()) {
    if (cell === '') return `the ${COLUMNS[i]} column is empty`;
    if (/\p{Cc}/u.test(cell)) return `the ${COLUMNS[i]} column has a control character`;
    if (cell.length > MAX_WORD_LENGTH)
      return `the ${COLUMNS[i]} column is longer than the limit of ${MAX_WORD_LENGTH} characters`;
  }
  return undefined;
}

function faultInTags({ upos, feats = '_' }: Entry, required: number, tags: readonly string[]): string | undefined {
  if (upos === undefined ? required > 2 : !tags.includes(upos))
    return `${quote(upos ?? '_')} is not a UPOS tag; the columns are ${COLUMNS.join(', ')}`;
  return FEATS.test(feats) ? undefined : `FEATS must be _ or like Number=Sing|Person=3, not ${quote(feats)}`;
}
