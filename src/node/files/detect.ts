import { FeatherparseError } from '../../core/errors.js';
import { FIRST_LINE, formatOfContent } from '../../core/formats/content.js';
import type { InputFormat, OutputFormat } from '../../core/formats/names.js';
import { wrappedRecords } from '../../core/readers/json-wrapper.js';
import { HEADER_ROWS } from '../../core/readers/reader.js';
import { peek } from './decode.js';
import { type Input, STANDARD_INPUT } from './input.js';

/** `.txt` is not among them, because every format is saved under it. */
const EXTENSIONS = [
  ['conllu', 'conll[ux]?|conllup|cupt'],
  ['jsonl', 'jsonl|ndjson'],
  ['json', 'json'],
  ['csv', 'csv'],
  ['tsv', 'tsv|tab'],
  ['markdown', 'mdx?|markdown|mdown|mkd'],
  ['html', 'x?html?'],
  ['tree', 'tree'],
  ['svg', 'svg'],
] as const;
const MAX_PEEK_BYTES = 1 << 18;
const XML = 'the file is XML, whose tags are not prose; take its text out first, or give --from html or --from text';

function formatNamedBy(path = ''): (typeof EXTENSIONS)[number][0] | undefined {
  const extension = /\.(\w+?)(\.gz)?$/i.exec(path)?.[1] ?? '';
  return EXTENSIONS.find(([, names]) => new RegExp(`^(${names})$`, 'i').test(extension))?.[0];
}

export function inputFormatNamedBy(path: string | undefined): InputFormat | undefined {
  const named = formatNamedBy(path);
  return named === 'tree' || named === 'svg' ? undefined : named;
}

/** `to`, or else the format that the output's extension names, or else the command's own. */
export function outputFormat<Default extends string>(
  { to, output = '' }: { readonly to?: OutputFormat; readonly output?: string },
  byDefault: Default,
): OutputFormat | Default {
  const refusal = (reason: string): Error => new FeatherparseError('INVALID_ARGUMENT', reason, { file: output });
  if (/\.(xz|zstd?|bz2|lz4|7z|zip)$/i.test(output)) throw refusal('the only compression is gzip, named by .gz');
  const named = formatNamedBy(output);
  return to ?? (named === 'json' ? 'jsonl' : named === 'markdown' ? undefined : named) ?? byDefault;
}

/** By the file's extension, or else by its first line that is neither blank nor a comment. */
export async function detectFormat(input: Input, textField?: string): Promise<{ format: InputFormat; input: Input }> {
  const named = inputFormatNamedBy(input.file);
  if (named === 'conllu') return { format: named, input };
  const hasName = input.file !== undefined && input.file !== STANDARD_INPUT;
  const showsTable = (line: string): boolean => isHeader(line, textField, hasName);
  // It reads no further than it must, because the input may be a pipe that waits for an answer.
  const openingOf = (bytes: Buffer): string => bytes.toString('utf8', 0, MAX_PEEK_BYTES);
  const isEnough = (bytes: Buffer): boolean => {
    if (bytes.length >= MAX_PEEK_BYTES) return true;
    const opening = openingOf(bytes);
    if (FIRST_LINE.exec(opening)?.[1] === undefined || /^\s*([[{]|<\?xml[^>]*>)\s*$/.test(opening)) return false;
    if (named || textField === undefined || formatOfContent(opening) !== 'text') return true;
    const lines = topLines(opening);
    return lines.length > HEADER_ROWS || lines.slice(0, -1).some(showsTable);
  };
  const { head, chunks } = await peek(input.chunks, isEnough);
  const opening = openingOf(head);
  const text = FIRST_LINE.exec(opening)?.[0] ?? '';
  let format = formatOfContent(opening);
  if (format === 'jsonl' && named !== 'jsonl' && mayWrapRecords(text, head.length >= MAX_PEEK_BYTES, textField))
    format = 'json';
  // Where a column is named, its header may be under a title.
  if (format === 'text' && (textField === undefined ? [text] : topLines(opening)).some(showsTable)) format = 'csv';
  if (format === 'text' && !named && /^\s*<\?xml\s/.test(text))
    throw new FeatherparseError('INVALID_DATA', XML, { file: input.file });
  return { format: named && !overrules(format, named, text) ? named : format, input: { ...input, chunks } };
}

function topLines(text: string): string[] {
  return text.split(/\r\n?|\n/, HEADER_ROWS + 1);
}

/** An export on one line. Of a line that is too long to see whole, the start must do. */
function mayWrapRecords(line: string, isCut: boolean, textField = 'text'): boolean {
  if (!isCut || /[\r\n]$/.test(line)) return wrappedRecords(line, textField) !== undefined;
  const array = line.search(/":\s*\[\s*\{/);
  return array >= 0 && !line.slice(0, array + 1).includes(JSON.stringify(textField.split(/[.[]/)[0]));
}

/** CoNLL-U is saved under any name, and JSON and JSON Lines under each other's. */
function overrules(found: InputFormat, named: InputFormat, line: string): boolean {
  if (named === 'json' && found === 'jsonl') return true;
  // A line of JSON Lines may be damaged, but is not just a bracket, nor a list of records.
  if (named === 'jsonl' && found === 'json') return /^\s*([[{]\s*$|\[\s*\{)/.test(line);
  return found === 'conllu' && line.split('\t').length > 1;
}

/** Prose has a space after its commas. Whoever names a column for a pipe means a table, even if the name is wrong. */
function isHeader(line: string, textField: string | undefined, hasName: boolean): boolean {
  const cells = line
    .trim()
    .split(line.trim().includes('\t') ? '\t' : /[,;](?! )/)
    .map((cell) => cell.replaceAll('"', '').trimEnd().toLowerCase());
  if (cells.length < 2) return false;
  if (cells.includes((textField ?? 'text').toLowerCase())) return true;
  return textField !== undefined && !hasName && !/[,;] /.test(line);
}
