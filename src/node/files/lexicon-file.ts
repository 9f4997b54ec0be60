import { errorOf, quote } from '../../core/errors.js';
import { UNIVERSAL_TAGS } from '../../core/parser/checks.js';
import { type LemmaOverride, MAX_WORD_LENGTH } from '../../core/parser/engine-options.js';
import { fileInput } from './input.js';
import { checkHeap, checkHeldSize, withoutEndlessRuns } from './input-limits.js';
import { linePieces, readLines } from './lines.js';

const MAX_LEXICON_BYTES = 1 << 30;
const COLUMNS = ['form', 'lemma', 'UPOS', 'FEATS'];
const HEADER = COLUMNS.map((name) => name.toLowerCase());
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
  const input = withoutEndlessRuns(fileInput(path));
  let [size, number] = [0, 0];
  let places: number[] | undefined;
  for await (const piece of linePieces(input.chunks)) {
    size += piece.bytes.length;
    checkHeldSize(input, size, number + 1, MAX_LEXICON_BYTES);
    for (const line of readLines(piece)) {
      checkHeap(++number, 'the list', { file: path, line: number });
      if ('reason' in line) throw errorOf({ ...line, file: path, line: number });
      if (/^(\s*|#[^\t]*\s*)$/.test(line.text)) continue;
      const row = line.text.trimEnd().split('\t').map(unquoted);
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

function isHeader(row: readonly string[]): boolean {
  return row.some((cell) => /^form$/i.test(cell)) && row.some((cell) => /^lemma$/i.test(cell));
}

/** Where a header has each column, or -1. One that it does not name may be in its usual place, under another name. */
function placesIn(header: readonly string[]): number[] {
  const names = header.map((cell) => cell.toLowerCase());
  return HEADER.map((name, i) => (names.includes(name) || HEADER.includes(names[i]) ? names.indexOf(name) : i));
}

function cellsAt(places: readonly number[], row: readonly string[]): string[] {
  const cells = places.map((place, i) => row[place] || (i < 2 ? '' : '_'));
  return cells.slice(0, cells.findLastIndex((cell, i) => i < 2 || cell !== '_') + 1);
}

/** Spreadsheets put quotes around a cell, and double those inside it. */
function unquoted(cell: string): string {
  return /^"((?:[^"]|"")+)"$/.exec(cell.trim())?.[1].replaceAll('""', '"') ?? cell.trim();
}

function faultIn(cells: readonly string[], required: number): string | undefined {
  if (cells.length < required || cells.length > COLUMNS.length)
    return `expected ${required} to 4 columns between tabs (${COLUMNS.join(', ')}), but found ${cells.length}`;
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
