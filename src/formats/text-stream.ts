import { checkUtf8 } from './decode.js';
import type { Input } from './input.js';

/** Text in pieces of this size gives batches that stay in the CPU's cache. */
const PIECE_BYTES = 1 << 15;

/** Cuts a text that arrives in pieces. What it finds never depends on where the pieces end. */
export interface Cutter<T> {
  /** Gives what is complete so far; at the end of the text, all that is left. */
  push(piece: string, isEnd: boolean): T[];
}

/** Checks and decodes the input's UTF-8, and yields each group of items that the cutter completes. */
export async function* cutText<T>({ file, chunks }: Input, cutter: Cutter<T>): AsyncGenerator<T[]> {
  let firstLine = 1;
  let pending: Buffer = Buffer.alloc(0);
  const decode = (bytes: Buffer): string => {
    checkUtf8(bytes, { file, firstLine });
    const text = bytes.toString();
    for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) firstLine++;
    return text;
  };
  for await (const chunk of chunks) {
    pending = pending.length === 0 ? chunk : Buffer.concat([pending, chunk]);
    for (let end = wholeCharacters(pending); end > 0; end = wholeCharacters(pending)) {
      const items = cutter.push(decode(pending.subarray(0, end)), false);
      pending = pending.subarray(end);
      if (items.length > 0) yield items;
    }
  }
  const items = cutter.push(decode(pending), true);
  if (items.length > 0) yield items;
}

/** The length of the next piece, less a character that it would cut. */
function wholeCharacters(bytes: Buffer): number {
  const end = Math.min(bytes.length, PIECE_BYTES);
  for (let have = 1; have <= 3 && have <= end; have++) {
    const byte = bytes[end - have];
    if (byte >= 0xc0) return have < (byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : 2) ? end - have : end;
    if (byte < 0x80) break;
  }
  return end;
}
