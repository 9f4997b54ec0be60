import { isUtf8 } from 'node:buffer';
import { errorAtByte, type Origin } from '../../core/batch/batch.js';
import { FeatherparseError } from '../../core/errors.js';
import type { Rule } from '../../core/options.js';
import { LineCounter } from './line-counter.js';

export type Chunks = AsyncIterable<Buffer>;

/** Loaded only when it is needed, because start-up time counts. Node's own TextDecoder misreads several encodings. */
const iconv = (): typeof import('iconv-lite') => require('iconv-lite');

export const isEncoding: Rule = {
  expected: 'the name of an encoding, such as windows-1252 or shift_jis',
  accepts: (value) => typeof value === 'string' && !/^(hex|base64)$/i.test(value) && iconv().encodingExists(value),
};

export function namesUtf8(encoding: string): boolean {
  return /^utf.?8$/i.test(encoding);
}

/** A string is decoded already, and decoding its UTF-8 as something else would garble it. */
export function checkTakesStrings(encoding: string | undefined): void {
  if (encoding !== undefined && !namesUtf8(encoding))
    throw new FeatherparseError('INVALID_ARGUMENT', 'a stream with an encoding takes bytes, not strings');
}

const ADVICE = 'save it as UTF-8, or if it is the input of parse, search, show or bench, give --encoding';
export const NOT_UTF8 = `the text is not valid UTF-8; ${ADVICE}`;

/** For a page that is not UTF-8, and says what it is. */
export function declaredEncodingAdvice(head: string): string | undefined {
  const label = /<(?:meta\s[^<>]*charset|\?xml\s[^<>]*encoding)\s*=\s*["']?([\w-]{1,40})/i.exec(head)?.[1];
  if (!label || /^utf/i.test(label) || !isEncoding.accepts(label)) return undefined;
  // As in a browser, these stand for the encoding that has curly quotes too.
  const encoding = /^(iso-?8859-1|latin-?1|(us-)?ascii)$/i.test(label) ? 'windows-1252' : label;
  return `the page is not UTF-8, and says that it is ${label}; give --encoding ${encoding}`;
}

/** Reaches past the mark of a tar archive. */
const SAMPLE_BYTES = 264;

/** How files start, in hexadecimal. */
const MARKS = [
  ['efbbbf', 'UTF-8'],
  ['fffe0000', 'UTF-32LE'],
  ['0000feff', 'UTF-32BE'],
  ['fffe', 'UTF-16LE'],
  ['feff', 'UTF-16BE'],
];
const NOT_TEXT = [
  [/^fd377a585a00/, 'compressed with xz; unpack it first'],
  [/^(28b52ffd|5.2a4d18)/, 'compressed with zstd; unpack it first'],
  [/^425a683.314159265359/, 'compressed with bzip2; unpack it first'],
  [/^04224d18/, 'compressed with lz4; unpack it first'],
  [/^377abcaf/, 'a 7z archive; unpack it first'],
  [/^.{514}7573746172(00|2020)/, 'a tar archive; unpack it first, and give the folder'],
  [/^5041523115/, 'a Parquet file; save it as JSON Lines or CSV'],
  [/^d0cf11e0a1b11ae1/, 'a Word or Excel file; save it as text or CSV'],
  [/^7b5c727466/, 'an RTF file; save it as text'],
  [/^504b0304/, 'a zip archive or an office document; unpack it, or save it as text'],
  [/^255044462d3/, 'a PDF; save it as text'],
] as const;
/** These are zip archives, which only their names tell apart. */
const OFFICE_FILES = [
  [/\.docx$/i, 'a Word document; save it as text or HTML'],
  [/\.xlsx$/i, 'an Excel workbook; save it as CSV'],
] as const;
/** Most UTF-16 is valid as UTF-8 too, with control characters as every other byte. It must not be parsed so. */
const UNMARKED_UTF16 = '(?:[^\0][\0-\x08]){4}|(?:(?: \0|\0 )[^ ]+){3}';

/**
 * Turns a file as it was saved, gzipped or not, into UTF-8. A byte order mark names its encoding, or else `label` does.
 * UTF-8 passes untouched: chunks end anywhere, so the readers check it, once they have whole lines.
 */
export async function* decode(source: Chunks, file?: string, label?: string): AsyncGenerator<Buffer> {
  let { head, chunks } = await peek(source, showsEncoding);
  if (head[0] === 0x1f && head[1] === 0x8b) {
    const { gunzip } = await import('./gzip.js');
    ({ head, chunks } = await peek(gunzip(chunks, file), showsEncoding));
  }
  const start = head.toString('hex', 0, SAMPLE_BYTES);
  const [mark = '', encoding = label] = MARKS.find(([digits]) => start.startsWith(digits)) ?? [];
  const office = start.startsWith('504b0304') ? OFFICE_FILES.find(([pattern]) => pattern.test(file ?? '')) : undefined;
  const refusal = (office ?? NOT_TEXT.find(([pattern]) => pattern.test(start)))?.[1] ?? unmarked(head, encoding);
  if (refusal) throw new FeatherparseError('INVALID_DATA', `the file is ${refusal}`, { file });
  if (encoding && !namesUtf8(encoding)) return yield* transcode(chunks, encoding, file);
  let skip = mark.length / 2;
  for await (const chunk of chunks) {
    yield chunk.subarray(skip);
    skip = 0;
  }
}

/** A first line is enough, and must be: its writer may be waiting for an answer. */
function showsEncoding(head: Buffer): boolean {
  return head.length >= SAMPLE_BYTES || /^[^\0\x80-\xff]+[\r\n]|^.{3,}[\r\n]/s.test(head.toString('latin1'));
}

function unmarked(head: Buffer, encoding: string | undefined): string | undefined {
  if (encoding || !head.toString('latin1', 0, SAMPLE_BYTES).match(UNMARKED_UTF16)) return undefined;
  return 'not UTF-8 text; if it is UTF-16 without a byte order mark, give --encoding utf-16le or utf-16be';
}

async function* transcode(source: Chunks, encoding: string, file?: string): AsyncGenerator<Buffer> {
  const decoder = iconv().getDecoder(encoding as import('iconv-lite').Encoding);
  const isUtf16 = /^(utf.?16|ucs.?2)/i.test(encoding);
  // The decoder passes a lone half of a pair on, and gives U+FFFD for any other damage.
  const damage = isUtf16 ? /\p{Surrogate}/u : /[\p{Surrogate}\ufffd]/u;
  const counter = new LineCounter();
  const invalid = (): FeatherparseError =>
    new FeatherparseError('INVALID_DATA', `the text is not valid ${encoding}; ${ADVICE}`, { file, line: counter.line });
  let [size, text, held] = [0, '', ''];
  for await (const chunk of source) {
    size += chunk.length;
    [text, held] = splitOpenPair(held + decoder.write(chunk));
    const damaged = text.search(damage);
    const sound = Buffer.from(damaged < 0 ? text : text.slice(0, damaged));
    counter.add(sound);
    yield sound;
    if (damaged >= 0) throw invalid();
  }
  const last = held + (decoder.end() ?? '');
  if (damage.test(last) || (isUtf16 && size % 2 === 1)) throw invalid();
  if (last) yield Buffer.from(last);
}

/** Sets aside the first half of a surrogate pair that ends a piece of text. */
export function splitOpenPair(text: string): [whole: string, half: string] {
  return /[\ud800-\udbff]/.test(text.slice(-1)) ? [text.slice(0, -1), text.slice(-1)] : [text, ''];
}

/** Throws at the first line that is not UTF-8. */
export function checkUtf8(bytes: Buffer, origin: Origin): void {
  if (isUtf8(bytes)) return;
  for (let start = 0, end = 0; start < bytes.length; start = ++end) {
    while (end < bytes.length && bytes[end] !== 0x0a) end++;
    if (!isUtf8(bytes.subarray(start, end))) {
      throw errorAtByte({ bytes, origin }, start, NOT_UTF8);
    }
  }
}

/** Reads until it has enough or the source ends, and gives those bytes back together with all the chunks. */
export async function peek(
  source: Chunks,
  isEnough: (head: Buffer) => boolean,
): Promise<{ head: Buffer; chunks: Chunks }> {
  const iterator = source[Symbol.asyncIterator]();
  let head: Buffer = Buffer.alloc(0);
  while (!isEnough(head)) {
    const next = await iterator.next();
    if (next.done) break;
    head = head.length === 0 ? next.value : Buffer.concat([head, next.value]);
  }
  async function* all(): AsyncGenerator<Buffer> {
    try {
      yield head;
      for (let next = await iterator.next(); !next.done; next = await iterator.next()) yield next.value;
    } finally {
      await iterator.return?.();
    }
  }
  return { head, chunks: all() };
}

/** The same memory. A Buffer arrives from another thread as a plain Uint8Array. */
export function asBuffer({ buffer, byteOffset, length }: Uint8Array): Buffer {
  return Buffer.from(buffer, byteOffset, length);
}
