const LF = 0x0a;
const CR = 0x0d;

/** Follows the line number through pieces of UTF-8 whose lines end with LF, CRLF or CR. */
export class LineCounter {
  /** The line that the next byte is on. */
  line = 1;
  private endedWithCr = false;

  add(bytes: Buffer): void {
    for (let at = bytes.indexOf(CR); at >= 0; at = bytes.indexOf(CR, at + 1)) this.line++;
    for (let at = bytes.indexOf(LF); at >= 0; at = bytes.indexOf(LF, at + 1)) {
      if (!(at > 0 ? bytes[at - 1] === CR : this.endedWithCr)) this.line++;
    }
    if (bytes.length > 0) this.endedWithCr = bytes[bytes.length - 1] === CR;
  }
}
