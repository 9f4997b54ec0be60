import { Heading, type Paragraph } from '../batch/passage.js';
import { Cursor } from '../batch/source.js';

/** A longer paragraph is cut, at a sentence end where there is one. In UTF-16 units. */
export const MAX_PARAGRAPH_LENGTH = 1 << 16;
/** A run this long without any white space is cut too. */
const MAX_RUN_LENGTH = 1 << 20;

const BLANK_LINE = /(?:\r\n|\n|\r(?!\n))[^\S\r\n]*(?:\r\n?|\n)/g;
/** Places to cut a long paragraph, the surest first. A long word in lower case is seldom an abbreviation. */
const CUTS = [
  /\s[\p{Ll}\p{Lo}\p{M}]{4,}\p{STerm}{1,3}["'”’»)]{0,3}\s+(?=[^\p{Ll}\d\s])|[。！？][」』”）]*(?=\p{L})/gu,
  /\p{STerm}["'”’»)]{0,3}\s+(?=[^\p{Ll}\d\s])/gu,
  /\n/g,
  /\s(?=\S)/g,
];

/**
 * Cuts text after each blank line. Further blank lines go with the next paragraph. The text arrives in pieces, and
 * what is found never depends on where they end.
 */
export class ParagraphCutter {
  private pending = '';
  private readonly cursor = new Cursor();
  private heading: Heading = Heading.paragraph;

  /** Gives what is complete so far; at the end of the text, all that is left. */
  push(piece: string, isEnd: boolean): Paragraph[] {
    const passages: Paragraph[] = [];
    this.pending += piece;
    for (let cut = this.nextCut(isEnd); cut; cut = this.nextCut(isEnd)) {
      const whole = this.pending.slice(0, cut.end);
      this.pending = this.pending.slice(cut.end);
      const text = whole.trim();
      const before = whole.slice(0, whole.length - whole.trimStart().length);
      this.cursor.advance(before);
      if (text === '') continue;
      const { line, column, start } = this.cursor;
      const after = whole.slice(before.length + text.length);
      passages.push({ text, heading: this.heading, before, after, line, column, start });
      this.cursor.advance(whole.slice(before.length));
      this.heading = cut.endsParagraph ? Heading.paragraph : Heading.none;
    }
    return passages;
  }

  private nextCut(isEnd: boolean): { end: number; endsParagraph: boolean } | undefined {
    const { pending } = this;
    if (pending === '') return undefined;
    const window = pending.slice(0, MAX_PARAGRAPH_LENGTH);
    const first = window.search(/\S/);
    BLANK_LINE.lastIndex = first < 0 ? window.length : first;
    if (BLANK_LINE.test(window)) {
      const end = BLANK_LINE.lastIndex;
      if (pending[end - 1] !== '\r') return { end, endsParagraph: true };
      if (end < pending.length || isEnd) return { end: pending[end] === '\n' ? end + 1 : end, endsParagraph: true };
      return undefined;
    }
    if (pending.length <= MAX_PARAGRAPH_LENGTH) return isEnd ? { end: pending.length, endsParagraph: true } : undefined;
    const end = first < 0 ? window.length : (lastCut(window, first) ?? this.endOfRun(isEnd));
    return end === undefined ? undefined : { end, endsParagraph: false };
  }

  private endOfRun(isEnd: boolean): number | undefined {
    const window = this.pending.slice(0, MAX_RUN_LENGTH + 1);
    const space = window.slice(MAX_PARAGRAPH_LENGTH - 1).search(/\s/);
    if (space >= 0) return MAX_PARAGRAPH_LENGTH + space;
    if (window.length <= MAX_RUN_LENGTH) return isEnd ? window.length : undefined;
    const tail = MAX_RUN_LENGTH - 1024;
    return tail + (new Intl.Segmenter().segment(window.slice(tail)).containing(512)?.index ?? 0);
  }
}

function lastCut(window: string, first: number): number | undefined {
  for (const pattern of CUTS) {
    // The end of the window nearly always has one, and is quicker to search.
    for (const from of [Math.max(first, window.length - 2048), first]) {
      let end: number | undefined;
      for (pattern.lastIndex = from; pattern.test(window); ) end = pattern.lastIndex;
      if (end !== undefined) return end;
    }
  }
  return undefined;
}
