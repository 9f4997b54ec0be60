import type { InputFormat } from '../../core/formats/names.js';
import { peek } from './decode.js';
import type { Input } from './input.js';

const EXTENSIONS: readonly (readonly [RegExp, InputFormat])[] = [
  [/\.conll[ux]?$/i, 'conllu'],
  [/\.(jsonl?|ndjson)$/i, 'jsonl'],
  [/\.(txt|text)$/i, 'text'],
];
const MAX_PEEK_BYTES = 1 << 18;

/** By the file's extension, or else by its first line that is neither blank nor a comment. */
export async function detectFormat(input: Input): Promise<{ format: InputFormat; input: Input }> {
  const name = input.file?.replace(/\.gz$/i, '') ?? '';
  const named = EXTENSIONS.find(([pattern]) => pattern.test(name));
  if (named) return { format: named[1], input };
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
