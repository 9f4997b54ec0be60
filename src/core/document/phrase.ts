import type { Word } from './word.js';

/** A word with some of the words below it. */
export interface Phrase {
  /** The document's text from the first word's start to the last word's end, with any gap that a crossing arc leaves. */
  readonly text: string;
  /** UTF-16 offsets into the document's text. */
  readonly start: number;
  readonly end: number;
  /** The word that the others depend on. */
  readonly root: Word;
  /** In sentence order. */
  readonly words: readonly Word[];
}

/** @internal */
export function phraseOf(root: Word, words: readonly Word[]): Phrase {
  const { sentence } = root;
  const { start } = words[0];
  const { end } = words[words.length - 1];
  return { text: sentence.text.slice(start - sentence.start, end - sentence.start), start, end, root, words };
}

/** @internal The text of `word.phrase`, without the cost of listing its words. */
export function phraseText({ sentence, id }: Word): string {
  const { heads, placement } = sentence;
  // Climbing from each word is quadratic in a deep tree.
  if (heads.length > 200) return sentence.words[id - 1].phrase.text;
  const isInside = (word: number): boolean => {
    let at = word;
    while (at !== 0 && at !== id) at = heads[at - 1];
    return at === id;
  };
  let [first, last] = [1, heads.length];
  while (!isInside(first)) first++;
  while (!isInside(last)) last--;
  return placement.text.slice(placement.spans[2 * first - 2], placement.spans[2 * last - 1]);
}
