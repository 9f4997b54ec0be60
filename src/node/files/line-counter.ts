import { addon } from '../addon.js';

const LF = 0x0a;
const CR = 0x0d;

/** Follows the line number through pieces of UTF-8 whose lines end with LF, CRLF or CR. */
export class LineCounter {
  /** The line that the next byte is on. */
  line = 1;
  private endedWithCr = false;

  add(bytes: Buffer): void {
    this.line += addon().countLineEnds(bytes) - (this.endedWithCr && bytes[0] === LF ? 1 : 0);
    if (bytes.length > 0) this.endedWithCr = bytes[bytes.length - 1] === CR;
  }
}
