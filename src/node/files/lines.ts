import { isUtf8 } from 'node:buffer';
import { type Line, splitLines } from '../../core/batch/passage.js';
import type { Fault } from '../../core/errors.js';
import { MAX_ITEM_LENGTH } from '../../core/readers/reader.js';
import { type Chunks, NOT_UTF8 } from './decode.js';

/** In UTF-16 units, each of which takes at most three bytes. */
export const MAX_LINE_LENGTH = MAX_ITEM_LENGTH;
/** Text in pieces of this size gives batches that stay in the CPU's cache. */
export const TEXT_PIECE_BYTES = 1 << 15;

const LF = 0x0a;
const CR = 0x0d;
const TOO_LONG = `the line is longer than the limit of ${MAX_LINE_LENGTH >> 20} M characters`;

export interface LinePiece {
  /** Whole lines. */
  readonly bytes: Buffer;
  /** Set where the piece stands for one line that is far over the limit, and has none of its bytes. */
  readonly isEndless?: boolean;
}

/** Cuts a stream between lines. Each piece is a new copy. */
export async function* linePieces(chunks: Chunks, pieceBytes = TEXT_PIECE_BYTES): AsyncGenerator<LinePiece> {
  let pending: Buffer[] = [];
  let pendingBytes = 0;
  let isDropping = false;
  for await (let slice of slicesOf(chunks, pieceBytes)) {
    if (isDropping) {
      const end = /\r\n?|\n/.exec(slice.toString('latin1'));
      if (!end) continue;
      slice = slice.subarray(end.index + end[0].length);
      isDropping = false;
    }
    const end = Math.max(slice.lastIndexOf(LF), slice.lastIndexOf(CR)) + 1;
    if (end > 0) {
      yield { bytes: Buffer.concat([...pending, slice.subarray(0, end)]) };
      [pending, pendingBytes] = [[], 0];
    }
    pending.push(slice.subarray(end));
    pendingBytes += slice.length - end;
    if (pendingBytes > 3 * MAX_LINE_LENGTH) {
      [pending, pendingBytes, isDropping] = [[], 0, true];
      yield { bytes: Buffer.alloc(0), isEndless: true };
    }
  }
  if (pendingBytes > 0) yield { bytes: Buffer.concat(pending) };
}

/** A line that cannot be read is a fault in its place. */
export function readLines({ bytes, isEndless }: LinePiece, firstLine = 1): (Line | Fault)[] {
  const fault = (line: number, reason: string): Fault => ({ code: 'INVALID_DATA', reason, line });
  const withinLimit = (line: Line): Line | Fault =>
    line.text.length > MAX_LINE_LENGTH ? fault(line.number, TOO_LONG) : line;
  if (isEndless) return [fault(firstLine, TOO_LONG)];
  if (isUtf8(bytes)) return splitLines(bytes.toString(), firstLine).map(withinLimit);
  // Latin-1 maps bytes to characters one to one.
  return splitLines(bytes.toString('latin1'), firstLine).map((line) => {
    const own = Buffer.from(line.text, 'latin1');
    return isUtf8(own) ? withinLimit({ ...line, text: own.toString() }) : fault(line.number, NOT_UTF8);
  });
}

/** Small slices, none of which ends between a CR and its LF. */
async function* slicesOf(chunks: Chunks, size: number): AsyncGenerator<Buffer> {
  let holdsCr = false;
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += size) {
      let slice = chunk.subarray(start, start + size);
      if (holdsCr) slice = Buffer.concat([Buffer.of(CR), slice]);
      holdsCr = slice[slice.length - 1] === CR;
      yield holdsCr ? slice.subarray(0, -1) : slice;
    }
  }
  if (holdsCr) yield Buffer.of(CR);
}
