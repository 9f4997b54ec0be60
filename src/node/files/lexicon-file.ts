import { errorOf, quote } from '../../core/errors.js';
import { UNIVERSAL_TAGS } from '../../core/parser/checks.js';
import { type LemmaOverride, MAX_WORD_LENGTH } from '../../core/parser/engine-options.js';
import { fileInput } from './input.js';
import { checkHeldSize, withoutEndlessRuns } from './input-limits.js';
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
  for await (const piece of linePieces(input.chunks)) {
    size += piece.bytes.length;
    checkHeldSize(input, size, number + 1, MAX_LEXICON_BYTES);
    for (const line of readLines(piece)) {
      number++;
      if ('reason' in line) throw errorOf({ ...line, file: path, line: number });
      if (/^(\s*|#[^\t]*\s*)$/.test(line.text)) continue;
      const cells = line.text.trimEnd().split('\t').map(unquoted);
      if (cells.length > 1 && cells.every((cell, i) => cell.toLowerCase() === HEADER[i])) continue;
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

/** Spreadsheets put quotes around a cell, and double those inside it. */
function unquoted(cell: string): string {
  return /^"((?:[^"]|"")+)"$/.exec(cell.trim())?.[1].replaceAll('""', '"') ?? cell.trim();
}

function faultIn(cells: readonly string[], required: number): string | undefined {
  if (cells.length < required || cells.length > COLUMNS.length)
    return `expected ${required} to 4 columns between tabs (${COLUMNS.join(', ')}), but found ${cells.length}`;
  if (cells[0].toLowerCase() === 'lemma' && cells[1].toLowerCase() === 'form')
    return `the columns must be in the order ${COLUMNS.join(', ')}`;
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
