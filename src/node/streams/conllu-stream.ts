import { type Batch, errorAtByte, type Origin, wordCount } from '../../core/batch/batch.js';
import { FeatherparseError } from '../../core/errors.js';
import { endsLinesWithCr, isBlank, isComment, readConllu } from '../../core/formats/conllu-reader.js';
import { type Chunks, checkUtf8 } from '../files/decode.js';
import type { Input } from '../files/input.js';
import { checkHeldSize, TOO_BLANK } from '../files/input-limits.js';

/** Bounds memory on input that never ends a sentence. */
export const MAX_SENTENCE_BYTES = 8 << 20;

export interface ConlluPiece {
  /** Whole sentences, with LF line ends. */
  readonly bytes: Buffer;
  /** The start of the first sentence, where that is not in `bytes`. Whoever reads the piece joins the two. */
  readonly head?: Uint8Array;
  /** Set on the start of a sentence that is over the limit. No piece follows. */
  readonly isEndless?: boolean;
}

const LF = 0x0a;
const CR = 0x0d;
const TOO_LONG = `a sentence is longer than the limit of ${MAX_SENTENCE_BYTES >> 20} MB`;

/** Cuts a stream of CoNLL-U between sentences. A piece may be moved to another thread: it is a copy, or a whole chunk. */
export async function* conlluPieces({ chunks }: Input): AsyncGenerator<ConlluPiece> {
  let pending: Buffer[] = [];
  let pendingBytes = 0;
  // After a search in vain the bytes must double before the next, which keeps a huge sentence linear.
  let searchAt = 0;
  for await (const chunk of withLineFeeds(chunks)) {
    // A chunk that owns its memory goes as it is, which spares the main thread a copy.
    const cut = chunk.length === chunk.buffer.byteLength ? lastSentenceEnd(chunk, chunk.indexOf(LF) + 1) : 0;
    if (cut > 0) {
      const head = Buffer.concat(pending);
      [pending, pendingBytes, searchAt] = [[Buffer.from(chunk.subarray(cut))], chunk.length - cut, 0];
      yield { head, bytes: chunk.subarray(0, cut) };
      continue;
    }
    pending.push(chunk);
    pendingBytes += chunk.length;
    if (pendingBytes < searchAt) continue;
    const bytes = Buffer.concat(pending);
    const end = lastSentenceEnd(bytes);
    pending = [end === 0 ? bytes : Buffer.from(bytes.subarray(end))];
    pendingBytes = bytes.length - end;
    searchAt = end > 0 || pendingBytes < 1 << 16 ? 0 : Math.min(2 * pendingBytes, MAX_SENTENCE_BYTES + 1);
    if (end > 0) {
      yield { bytes: bytes.subarray(0, end) };
    } else if (pendingBytes > MAX_SENTENCE_BYTES) {
      yield { bytes, isEndless: true };
      return;
    }
  }
  const bytes = Buffer.concat([...pending, Buffer.from('\n\n')]);
  if (!isBlank(bytes, 0, bytes.length)) yield { bytes };
}

export function bytesOf({ head, bytes }: ConlluPiece): Buffer {
  return head?.length ? Buffer.concat([head, bytes]) : bytes;
}

export function readConlluPiece(piece: ConlluPiece, origin: Origin): { batch: Batch; lines: number } {
  const bytes = bytesOf(piece);
  if (!piece.isEndless) return readBoundedConllu(bytes, origin);
  const place = { file: origin.file, line: origin.firstLine };
  if (isBlank(bytes, 0, bytes.length)) throw new FeatherparseError('INVALID_DATA', TOO_BLANK, place);
  // A malformed line is the likelier cause, and the better message.
  const wholeLines = bytes.subarray(0, bytes.lastIndexOf(LF) + 1);
  checkUtf8(wholeLines, origin);
  readConllu(wholeLines, origin, { whole: false });
  throw new FeatherparseError('INVALID_DATA', TOO_LONG, place);
}

/** Refuses a sentence that is over the limit, but ended before the cutting could tell. */
export function readBoundedConllu(bytes: Buffer, origin: Origin): { batch: Batch; lines: number } {
  checkUtf8(bytes, origin);
  const read = readConllu(bytes, origin);
  const ranges = read.batch.blocks;
  for (let i = 0; bytes.length > MAX_SENTENCE_BYTES && i < ranges.length; i += 2) {
    if (ranges[i + 1] - ranges[i] > MAX_SENTENCE_BYTES) throw errorAtByte(read.batch, ranges[i], TOO_LONG);
  }
  return read;
}

/** Reads a stream of CoNLL-U piece by piece. No batch is empty. */
export async function* conlluBatches(input: Input): AsyncGenerator<Batch> {
  let firstLine = 1;
  for await (const piece of conlluPieces(input)) {
    const { batch, lines } = readConlluPiece(piece, { file: input.file, firstLine });
    firstLine += lines;
    if (wordCount(batch) > 0) yield batch;
  }
}

/** The same, for a reader that keeps all that it reads. */
export async function* heldConlluBatches(input: Input): AsyncGenerator<Batch> {
  let size = 0;
  for await (const batch of conlluBatches(input)) {
    size += batch.bytes.length;
    checkHeldSize(input, size, batch.origin.firstLine);
    yield batch;
  }
}

/** The offset after the last blank line that follows a word line, or 0. Lines before `from` do not count. */
function lastSentenceEnd(bytes: Buffer, from = 0): number {
  let blankEnd = 0;
  for (let end = bytes.lastIndexOf(LF); end >= from; ) {
    const start = end === 0 || bytes[end - 1] === LF ? end : bytes.lastIndexOf(LF, end - 1) + 1;
    if (isBlank(bytes, start, end)) blankEnd = end + 1;
    else if (isComment(bytes, start)) blankEnd = 0;
    else if (blankEnd > 0) return blankEnd;
    end = start - 1;
  }
  return 0;
}

async function* withLineFeeds(chunks: Chunks): AsyncGenerator<Buffer> {
  let crEndsLines: boolean | undefined;
  let held = '';
  for await (const chunk of chunks) {
    if (held === '' && !chunk.includes(CR)) {
      if (chunk.includes(LF)) crEndsLines ??= false;
      yield chunk;
      continue;
    }
    // Latin-1 maps bytes to characters one to one. What a final CR means depends on the next chunk.
    const joined = held + chunk.toString('latin1');
    held = /\r{0,2}$/.exec(joined.slice(-2))?.[0] ?? '';
    if (/\n|\r[^\r]|\r{3}/.test(joined)) crEndsLines ??= endsLinesWithCr(joined);
    const text = joined.slice(0, joined.length - held.length);
    yield Buffer.from(text.replace(crEndsLines ? /\r\n?/g : /\r{1,2}\n/g, '\n'), 'latin1');
  }
}
