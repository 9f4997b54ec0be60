import { isUtf8 } from 'node:buffer';
import { StringDecoder } from 'node:string_decoder';
import { errorAtByte, type Origin } from '../../core/batch/batch.js';
import { FeatherparseError, messageOf } from '../../core/errors.js';
import { LineCounter } from './line-counter.js';

export type Chunks = AsyncIterable<Buffer>;

const SAMPLE_BYTES = 256;

/**
 * Turns a file as it was saved (gzipped or not, UTF-8 or UTF-16, with or without a byte order mark) into UTF-8.
 * Chunks end anywhere, so the readers check the UTF-8, once they have whole lines.
 */
export async function* decode(source: Chunks, file?: string): AsyncGenerator<Buffer> {
  let { head, chunks } = await peek(source, showsEncoding);
  if (head[0] === 0x1f && head[1] === 0x8b) ({ head, chunks } = await peek(gunzip(chunks, file), showsEncoding));
  const mark = head.toString('hex', 0, 4);
  if (mark === 'fffe0000' || mark === '0000feff') {
    throw new FeatherparseError('INVALID_DATA', 'the file is UTF-32; save it as UTF-8', { file, line: 1 });
  }
  const order = utf16Order(head);
  yield* withoutMark(order ? fromUtf16(chunks, order === 'big', file) : chunks);
}

/** A first line is enough, and must be: its writer may be waiting for an answer. */
function showsEncoding(head: Buffer): boolean {
  return head.length >= SAMPLE_BYTES || /^[^\0\x80-\xff]+[\r\n]|^.{3,}[\r\n]/s.test(head.toString('latin1'));
}

/** Without a mark, UTF-16 shows in the zero halves of its spaces and Latin letters, which all lie on one side. */
function utf16Order(head: Buffer): 'little' | 'big' | undefined {
  if (['fffe', 'feff'].includes(head.toString('hex', 0, 2))) return head[0] === 0xff ? 'little' : 'big';
  const sample = head.subarray(0, SAMPLE_BYTES);
  const zeros = [0, 0];
  for (const [i, byte] of sample.entries()) if (byte === 0) zeros[i % 2]++;
  const [more, fewer] = [Math.max(...zeros), Math.min(...zeros)];
  if (more < Math.max(2, sample.length / 8) || fewer > more / 8) return undefined;
  return zeros[1] > zeros[0] ? 'little' : 'big';
}

export const NOT_UTF8 = 'the text is not valid UTF-8; save the file as UTF-8';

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

async function* withoutMark(source: Chunks): AsyncGenerator<Buffer> {
  const { head, chunks } = await peek(source, (bytes) => bytes.length >= (bytes[0] === 0xef ? 3 : 1));
  let skip = head.toString('hex', 0, 3) === 'efbbbf' ? 3 : 0;
  for await (const chunk of chunks) {
    yield chunk.subarray(skip);
    skip = 0;
  }
}

async function* gunzip(source: Chunks, file?: string): AsyncGenerator<Buffer> {
  const [{ createGunzip }, { pipeline }] = await Promise.all([import('node:zlib'), import('node:stream')]);
  try {
    // A failure reaches the loop through the stream, so the callback has nothing to do.
    yield* pipeline(source, createGunzip({ chunkSize: 1 << 18 }), () => {});
  } catch (cause) {
    if (!String((cause as NodeJS.ErrnoException).code).startsWith('Z_')) throw cause;
    throw new FeatherparseError('INVALID_DATA', `the gzip data is damaged: ${messageOf(cause)}`, { file }, { cause });
  }
}

async function* fromUtf16(source: Chunks, bigEndian: boolean, file?: string): AsyncGenerator<Buffer> {
  const decoder = new StringDecoder('utf16le');
  const counter = new LineCounter();
  const invalid = (): FeatherparseError =>
    new FeatherparseError('INVALID_DATA', 'the text is not valid UTF-16', { file, line: counter.line });
  let oddByte: Buffer = Buffer.alloc(0);
  for await (const chunk of source) {
    const bytes = Buffer.concat([oddByte, chunk]);
    const units = bytes.subarray(0, bytes.length & ~1);
    oddByte = bytes.subarray(units.length);
    const text = decoder.write(bigEndian ? units.swap16() : units);
    const isSound = text.isWellFormed();
    const sound = Buffer.from(isSound ? text : text.slice(0, text.search(/\p{Surrogate}/u)));
    counter.add(sound);
    yield sound;
    if (!isSound) throw invalid();
  }
  if (oddByte.length > 0 || decoder.end() !== '') throw invalid();
}
