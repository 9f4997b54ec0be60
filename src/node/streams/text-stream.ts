import { isUtf8 } from 'node:buffer';
import type { Paragraph } from '../../core/batch/passage.js';
import type { Fault } from '../../core/errors.js';
import { ParagraphCutter } from '../../core/readers/paragraphs.js';
import { refusalAt } from '../../core/readers/reader.js';
import { type Chunks, NOT_UTF8 } from '../files/decode.js';
import { LineCounter } from '../files/line-counter.js';

/** Stands in for bytes that are not UTF-8. It is a lone surrogate, which no valid UTF-8 decodes to. */
const DAMAGE = '\ud800';
const ANY_DAMAGE = /\p{Surrogate}/gu;
const HEAD_BYTES = 1 << 13;
const LINE_START = /(?<=\n|\r(?!\n))/;

/** Cuts running text into groups of paragraphs. A paragraph that is not UTF-8 is a fault in its place. */
export async function* paragraphGroups(chunks: Chunks, pieceBytes: number): AsyncGenerator<(Paragraph | Fault)[]> {
  const reader = new ParagraphReader();
  for await (const slice of byteSlices(chunks, pieceBytes)) {
    const group = reader.push(slice, false);
    if (group.length > 0) yield group;
  }
  const group = reader.push(Buffer.alloc(0), true);
  if (group.length > 0) yield group;
}

/**
 * The text in slices. Bytes that are not UTF-8 end it with an error, after the lines before them. `explain` may find a
 * better reason in the file's start.
 */
export async function* textSlices(
  chunks: Chunks,
  sliceBytes: number,
  explain?: (head: string) => string | undefined,
): AsyncGenerator<string> {
  const counter = new LineCounter();
  let head = '';
  for await (const slice of byteSlices(chunks, sliceBytes)) {
    head += slice.toString('latin1', 0, HEAD_BYTES - head.length);
    let sound = slice;
    if (!isUtf8(slice)) {
      const lines = slice
        .toString('latin1')
        .split(LINE_START)
        .map((line) => Buffer.from(line, 'latin1'));
      sound = Buffer.concat(
        lines.slice(
          0,
          lines.findIndex((line) => !isUtf8(line)),
        ),
      );
    }
    counter.add(sound);
    yield sound.toString();
    if (sound !== slice) throw refusalAt(counter.line, explain?.(head) ?? NOT_UTF8);
  }
}

/** Only the last may end inside a character. */
async function* byteSlices(chunks: Chunks, most: number): AsyncGenerator<Buffer> {
  let pending: Buffer = Buffer.alloc(0);
  for await (const chunk of chunks) {
    pending = pending.length === 0 ? chunk : Buffer.concat([pending, chunk]);
    for (let end = wholeCharacters(pending, most); end > 0; end = wholeCharacters(pending, most)) {
      yield pending.subarray(0, end);
      pending = pending.subarray(end);
    }
  }
  if (pending.length > 0) yield pending;
}

class ParagraphReader {
  private readonly cutter = new ParagraphCutter();
  private readonly counter = new LineCounter();
  /** The line of each mark of damage that the cutter still holds. */
  private readonly damagedLines: number[] = [];

  push(bytes: Buffer, isEnd: boolean): (Paragraph | Fault)[] {
    const text = isUtf8(bytes) ? this.counted(bytes) : this.withDamageMarked(bytes);
    return this.cutter.push(text, isEnd).map((passage) => {
      const marks = this.damagedLines.length > 0 && passage.text.match(ANY_DAMAGE);
      if (!marks) return passage;
      return { code: 'INVALID_DATA', reason: NOT_UTF8, line: this.damagedLines.splice(0, marks.length)[0] };
    });
  }

  private counted(bytes: Buffer): string {
    this.counter.add(bytes);
    return bytes.toString();
  }

  private withDamageMarked(bytes: Buffer): string {
    const decodeLine = (latin1: string): string => {
      const own = Buffer.from(latin1, 'latin1');
      if (isUtf8(own)) return this.counted(own);
      const { line } = this.counter;
      return this.counted(own).replaceAll('\ufffd', () => {
        this.damagedLines.push(line);
        return DAMAGE;
      });
    };
    return bytes.toString('latin1').split(LINE_START).map(decodeLine).join('');
  }
}

/** The length of the next piece, less a character that it would cut. */
function wholeCharacters(bytes: Buffer, most: number): number {
  const end = Math.min(bytes.length, most);
  for (let have = 1; have <= 3 && have <= end; have++) {
    const byte = bytes[end - have];
    if (byte >= 0xc0) return have < (byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : 2) ? end - have : end;
    if (byte < 0x80) break;
  }
  return end;
}
