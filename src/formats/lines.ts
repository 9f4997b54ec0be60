import { FeatherparseError } from '../errors.js';
import type { Cutter } from './text-stream.js';

/** Bounds memory on input that never ends a line. In UTF-16 units. */
export const MAX_LINE_LENGTH = 16 << 20;

export interface Line {
  readonly text: string;
  /** LF, CRLF or CR; nothing after a last line that lacks one. */
  readonly after: string;
  readonly number: number;
}

export class LineCutter implements Cutter<Line> {
  private open = '';
  /** Whether a CR has been held back, because an LF may follow it. */
  private heldCr = false;
  private number = 1;

  constructor(private readonly file?: string) {}

  push(piece: string, isEnd: boolean): Line[] {
    let text = this.heldCr ? `\r${piece}` : piece;
    this.heldCr = !isEnd && text.endsWith('\r');
    if (this.heldCr) text = text.slice(0, -1);

    const lines: Line[] = [];
    let start = 0;
    for (const { index, 0: after } of text.matchAll(/\r\n?|\n/g)) {
      this.extend(text.slice(start, index));
      lines.push(this.close(after));
      start = index + after.length;
    }
    this.extend(text.slice(start));
    if (isEnd && this.open !== '') lines.push(this.close(''));
    return lines;
  }

  private extend(text: string): void {
    this.open += text;
    if (this.open.length <= MAX_LINE_LENGTH) return;
    const reason = `the line is longer than the limit of ${MAX_LINE_LENGTH >> 20} M characters`;
    throw new FeatherparseError('INVALID_DATA', reason, { file: this.file, line: this.number });
  }

  private close(after: string): Line {
    const line = { text: this.open, after, number: this.number++ };
    this.open = '';
    return line;
  }
}
