import type { Sentence } from '../../src/core/document/sentence.js';
import { wordCount } from './corpus.js';

/** These bound the work of a redraw. A longer sentence has a page to itself. */
const PAGE = { sentences: 20, words: 400 } as const;

/** Cuts a list of indexes into `sentences` into pages. */
export function paginate(indexes: Iterable<number>, sentences: readonly Sentence[]): number[][] {
  const pages: number[][] = [];
  let words = 0;
  for (const index of indexes) {
    const own = wordCount(sentences[index]);
    const page = pages.at(-1);
    if (page && page.length < PAGE.sentences && words + own <= PAGE.words) {
      page.push(index);
      words += own;
    } else {
      pages.push([index]);
      words = own;
    }
  }
  return pages;
}
