import { FeatherparseError } from '../../core/errors.js';
import type { InputFormat, OutputFormat } from '../../core/formats/names.js';
import { peek } from './decode.js';
import type { Input } from './input.js';

/** `.txt` is not among them, because every format is saved under it. */
const EXTENSIONS: readonly (readonly [OutputFormat, RegExp])[] = [
  ['conllu', /\.conll[ux]?(\.gz)?$/i],
  ['jsonl', /\.(jsonl?|ndjson)(\.gz)?$/i],
  ['tree', /\.tree(\.gz)?$/i],
  ['svg', /\.svg(\.gz)?$/i],
  ['html', /\.html?(\.gz)?$/i],
];
const MAX_PEEK_BYTES = 1 << 18;

function formatNamedBy(path = ''): OutputFormat | undefined {
  return EXTENSIONS.find(([, pattern]) => pattern.test(path))?.[0];
}

/** `to`, or else the format that the output's extension names, or else the first of the command's `formats`. */
export function outputFormat<Format extends OutputFormat>(
  { to, output = '' }: { readonly to?: Format; readonly output?: string },
  formats: readonly Format[],
): Format {
  const refusal = (reason: string): Error => new FeatherparseError('INVALID_ARGUMENT', reason, { file: output });
  if (/\.(xz|zstd?|bz2|lz4|7z|zip)$/i.test(output)) throw refusal('the only compression is gzip, named by .gz');
  const named = to ?? formatNamedBy(output) ?? formats[0];
  const format = formats.find((each) => each === named);
  if (!format) throw refusal(`this command writes ${formats.join(', ')}, not ${named}; change the name, or give --to`);
  return format;
}

/** By the file's extension, or else by its first line that is neither blank nor a comment. */
export async function detectFormat(input: Input): Promise<{ format: InputFormat; input: Input }> {
  const named = formatNamedBy(input.file);
  if (named === 'conllu' || named === 'jsonl') return { format: named, input };
  // It reads no further than it must, because the input may be a pipe that waits for an answer.
  const firstLine = (bytes: Buffer): RegExpExecArray | null =>
    /(?<![^\r\n])(?!#)[^\S\r\n]*\S[^\r\n]*([\r\n])?/.exec(bytes.toString('utf8', 0, MAX_PEEK_BYTES));
  const { head, chunks } = await peek(
    input.chunks,
    (bytes) => bytes.length >= MAX_PEEK_BYTES || firstLine(bytes)?.[1] !== undefined,
  );
  const line = firstLine(head);
  return { format: formatOf(line?.[0] ?? '', line?.input.slice(0, line.index) ?? ''), input: { ...input, chunks } };
}

/** Damaged CoNLL-U and JSON count as those formats, so that they get an error and are not parsed as prose. */
function formatOf(line: string, before: string): InputFormat {
  if (/^\s*\{\s*["}]/.test(line)) return 'jsonl';
  if (!/^\d+([-.]\d+)?[\t ]/.test(line)) return 'text';
  const fields = line.trim().split(/\s+/);
  const hasColumns = line.split('\t').length === 10 || (fields.length >= 8 && fields.includes('_'));
  return hasColumns || /^#[ \t]*(sent_id|text)[ \t]*=/m.test(before) ? 'conllu' : 'text';
}
