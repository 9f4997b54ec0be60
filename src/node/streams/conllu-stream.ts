import { isUtf8 } from 'node:buffer';
import { type Batch, errorAtByte, type Origin, wordCount } from '../../core/batch/batch.js';
import type { Trace } from '../../core/batch/source.js';
import { errorOf, type Fault, FeatherparseError } from '../../core/errors.js';
import { declaredColumns, withStandardColumns } from '../../core/formats/conllu-plus.js';
import { endsLinesWithCr, isBlank, isComment, readConllu } from '../../core/formats/conllu-reader.js';
import { addon } from '../addon.js';
import { type Chunks, checkUtf8 } from '../files/decode.js';
import type { Input } from '../files/input.js';
import { checkHeldSize, TOO_BLANK } from '../files/input-limits.js';

/** Bounds memory on input that never ends a sentence. */
export const MAX_SENTENCE_BYTES = 8 << 20;

interface Cut {
  /** Whole sentences, with LF line ends. */
  readonly bytes: Buffer;
  /** The start of the first sentence, where that is not in `bytes`. Whoever reads the piece joins the two. */
  readonly head?: Uint8Array;
  /** Set on the start of a sentence that is over the limit. No piece follows. */
  readonly isEndless?: boolean;
}

export interface ConlluPiece extends Cut {
  readonly firstLine: number;
  /** Of CoNLL-U Plus. */
  readonly columns?: readonly string[];
}

const MAX_DECLARATION_BYTES = 1 << 12;
const LF = 0x0a;
const CR = 0x0d;
const TOO_LONG = `a sentence is longer than the limit of ${MAX_SENTENCE_BYTES >> 20} MB`;

/** Cuts a stream of CoNLL-U between sentences. A piece may be moved to another thread: it is a copy, or a whole chunk. */
export async function* conlluPieces({ chunks }: Input): AsyncGenerator<ConlluPiece> {
  let firstLine = 1;
  let columns: string[] | undefined;
  for await (const cut of cutAtSentences(chunks)) {
    if (firstLine === 1) columns = declaredColumns(bytesOf(cut).toString('utf8', 0, MAX_DECLARATION_BYTES));
    const piece = { ...cut, firstLine, columns };
    firstLine += lineFeedsIn(cut.bytes) + (cut.head ? lineFeedsIn(cut.head) : 0);
    yield piece;
  }
}

function lineFeedsIn(bytes: Uint8Array): number {
  // A CR that is left is part of a field.
  return bytes.includes(CR) ? bytes.filter((byte) => byte === LF).length : addon().countLineEnds(bytes);
}

async function* cutAtSentences(chunks: Chunks): AsyncGenerator<Cut> {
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

export function bytesOf({ head, bytes }: Cut): Buffer {
  return head?.length ? Buffer.concat([head, bytes]) : bytes;
}

/** A piece with the usual ten columns. `faults` say what is wrong with the lines of CoNLL-U Plus that it spoils. */
export function standardBytes(piece: ConlluPiece, restorable = false): { bytes: Buffer; faults: Fault[] } {
  const bytes = bytesOf(piece);
  if (!piece.columns) return { bytes, faults: [] };
  // Latin-1 maps bytes to characters one to one, so those that are not UTF-8 stay for the reader to find.
  const encoding = isUtf8(bytes) ? 'utf8' : 'latin1';
  const { text, faults } = withStandardColumns(bytes.toString(encoding), piece.columns, restorable);
  const inFile = faults.map((fault) => ({ ...fault, line: piece.firstLine - 1 + (fault.line as number) }));
  return { bytes: Buffer.from(text, encoding), faults: inFile };
}

export function readConlluPiece(piece: ConlluPiece, file?: string): Batch {
  const { bytes, faults } = standardBytes(piece);
  const origin = { file, firstLine: piece.firstLine };
  if (faults.length > 0 && !piece.isEndless) throw errorOf({ ...faults[0], file });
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
export function readBoundedConllu(bytes: Buffer, origin: Origin): Batch {
  checkUtf8(bytes, origin);
  const { batch } = readConllu(bytes, origin);
  const ranges = batch.blocks;
  for (let i = 0; bytes.length > MAX_SENTENCE_BYTES && i < ranges.length; i += 2) {
    if (ranges[i + 1] - ranges[i] > MAX_SENTENCE_BYTES) throw errorAtByte(batch, ranges[i], TOO_LONG);
  }
  return batch;
}

/** The line of each sentence's first comment, or else of its first word. */
export function sentenceTraces({ bytes, blocks, origin }: Batch, file: string | undefined): Trace[] {
  let line = origin.firstLine;
  return Array.from({ length: blocks.length / 2 }, (_, i) => {
    const start = blocks[2 * i];
    for (let at = bytes.indexOf(LF, blocks[2 * i - 2]); at < start; at = bytes.indexOf(LF, at + 1)) line++;
    return { source: { file, line } };
  });
}

/** Reads a stream of CoNLL-U piece by piece. No batch is empty. */
export async function* conlluBatches(input: Input): AsyncGenerator<Batch> {
  for await (const piece of conlluPieces(input)) {
    const batch = readConlluPiece(piece, input.file);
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
