// Bounds on the Markdown for which the parser's time would grow faster than the text.
import type { InlineContext, MarkdownConfig } from '@lezer/markdown';

const MAX_DEPTH = 1000;
/** The parser may search the whole paragraph for each mark, so a very long one is allowed fewer. */
const [MAX_MARKS, MAX_SEARCH] = [10_000, 1e9];
const MARKS = new Set(Array.from('*_~`[]<', (mark) => mark.charCodeAt(0)));
/** It is text, and not so many levels of emphasis. */
const LONG_RUN = /\*{16,}|_{16,}/y;

/** `at` is an offset into the parsed text. */
export class Excess extends Error {
  constructor(
    reason: string,
    readonly at: number,
  ) {
    super(reason);
  }
}

const marksSeen = new WeakMap<InlineContext, number>();

/** It goes first, and adds no node. */
export const Limits: MarkdownConfig = {
  parseBlock: [
    {
      name: 'Depth',
      before: 'LinkReference',
      parse({ depth, lineStart }) {
        if (depth <= MAX_DEPTH) return false;
        throw new Excess(`lists and quotes are nested deeper than the limit of ${MAX_DEPTH} levels`, lineStart);
      },
    },
  ],
  parseInline: [
    {
      name: 'Marks',
      before: 'Escape',
      parse(paragraph, next, at) {
        if (!MARKS.has(next)) return -1;
        LONG_RUN.lastIndex = at - paragraph.offset;
        if (LONG_RUN.test(paragraph.text)) return paragraph.offset + LONG_RUN.lastIndex;
        const marks = (marksSeen.get(paragraph) ?? 0) + 1;
        const most = Math.floor(Math.min(MAX_MARKS, MAX_SEARCH / paragraph.text.length));
        if (marks > most)
          throw new Excess(`a paragraph has more than the limit of ${most} marks, such as * and [`, paragraph.offset);
        marksSeen.set(paragraph, marks);
        return -1;
      },
    },
  ],
};
