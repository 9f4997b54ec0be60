// A batch's layers, read as the columns and lines of CoNLL-U.
import { textAt } from '../utf8.js';
import { type Batch, spanText, wordCount } from './batch.js';

export const Column = {
  id: 0,
  form: 1,
  lemma: 2,
  upos: 3,
  xpos: 4,
  feats: 5,
  head: 6,
  deprel: 7,
  deps: 8,
  misc: 9,
} as const;
export type Column = (typeof Column)[keyof typeof Column];

const TAB = 0x09;
const LF = 0x0a;
const UNDERSCORE = 0x5f;

/** The text after some tabs, up to the next tab or the end. */
function partAt(bytes: Uint8Array, start: number, end: number, tabs: number): string {
  let first = start;
  for (let passed = 0; passed < tabs; first++) if (bytes[first] === TAB) passed++;
  let last = first;
  while (last < end && bytes[last] !== TAB) last++;
  return textAt(bytes, first, last);
}

/** A word's column from FORM on: as predicted, or else as given, or else `_`. */
export function columnText(batch: Batch, word: number, column: Column): string {
  const { bytes, tags, heads, lines } = batch;
  if (column === Column.form) return spanText(batch, batch.forms, word);
  if (column === Column.lemma) return spanText(batch, batch.lemmas, word);
  if (column < Column.head) return partAt(bytes, tags[2 * word], tags[2 * word + 1], column - Column.upos);
  if (column === Column.head && heads.length > 0) return String(heads[word]);
  if (column === Column.deprel && heads.length > 0) return spanText(batch, batch.labels, word);
  if (column === Column.deps && batch.deps.length > 0) return spanText(batch, batch.deps, word);
  return lines.length > 0 ? partAt(bytes, lines[4 * word], lines[4 * word + 3], column - Column.head) : '_';
}

/** Whether `columnText` would give this UTF-8, for a column from FORM to FEATS, or DEPREL. It makes no string. */
export function columnIs(batch: Batch, word: number, column: Column, text: Uint8Array): boolean {
  const { bytes, lines } = batch;
  const spans =
    column === Column.form
      ? batch.forms
      : column === Column.lemma
        ? batch.lemmas
        : column < Column.head
          ? batch.tags
          : batch.labels;
  const isGiven = spans.length === 0;
  let at = isGiven ? lines[4 * word] : spans[2 * word];
  const end = isGiven ? lines[4 * word + 3] : spans[2 * word + 1];
  for (let tabs = isGiven ? 1 : spans === batch.tags ? column - Column.upos : 0; tabs > 0 && at < end; at++) {
    if (bytes[at] === TAB) tabs--;
  }
  for (let i = 0; i < text.length; i++) if (bytes[at++] !== text[i]) return false;
  return at === end || (at < end && bytes[at] === TAB);
}

/**
 * The place in the two layers of the next word with `_` at the start of either span. As a small function over arrays
 * alone, V8 compiles it once and soon.
 */
function nextUnderscore(bytes: Uint8Array, some: Int32Array, others: Int32Array, from: number): number {
  let at = from;
  while (at < some.length && bytes[some[at]] !== UNDERSCORE && bytes[others[at]] !== UNDERSCORE) at += 2;
  return at;
}

/** Whether some word has no UPOS, or, with `orLemmas`, has no lemma and should get one. */
export function hasUntaggedWords(batch: Batch, orLemmas = false): boolean {
  const { bytes, tags, lemmas, sentenceStarts } = batch;
  const lacksLemma = (word: number): boolean =>
    bytes[lemmas[2 * word]] === UNDERSCORE && lemmas[2 * word + 1] === lemmas[2 * word] + 1;
  const next = (word: number): number => nextUnderscore(bytes, tags, orLemmas ? lemmas : tags, 2 * word) >> 1;
  for (let word = next(0), sentence = 0; word < wordCount(batch); word = next(word + 1)) {
    if (bytes[tags[2 * word]] === UNDERSCORE && bytes[tags[2 * word] + 1] === TAB) return true;
    if (!orLemmas || !lacksLemma(word) || columnText(batch, word, Column.form) === '_') continue;
    while (sentenceStarts[sentence + 1] <= word) sentence++;
    // Among words that have lemmas, treebanks leave out those of a word's broken-off pieces on purpose.
    const mayLack = ['X', 'PUNCT'].includes(columnText(batch, word, Column.upos));
    if (!mayLack || lacksLemma(sentenceStarts[sentence])) return true;
  }
  return false;
}

/** A given line from this offset to its line feed. */
export function restOfLine({ bytes }: Batch, start: number): string {
  return textAt(bytes, start, bytes.indexOf(LF, start));
}

/** Of a layer with four numbers an item, sorted by the first: the items whose first is from `least` to below `limit`. */
function itemsIn(layer: Int32Array, least: number, limit: number): Int32Array[] {
  let [low, high] = [0, layer.length / 4];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (layer[4 * middle] < least) low = middle + 1;
    else high = middle;
  }
  const items: Int32Array[] = [];
  for (let at = 4 * low; layer[at] < limit; at += 4) items.push(layer.subarray(at, at + 4));
  return items;
}

/** A sentence's items of `multiwords`. */
export function multiwordsIn({ multiwords, sentenceStarts }: Batch, sentence: number): Int32Array[] {
  return itemsIn(multiwords, sentenceStarts[sentence], sentenceStarts[sentence + 1]);
}

/** The columns of each of a sentence's empty nodes. */
export function emptyNodesIn(batch: Batch, sentence: number): string[][] {
  if (batch.deps.length > 0) return [];
  const nodes = itemsIn(batch.emptyNodes, sentence, sentence + 1).map(([, start]) =>
    restOfLine(batch, start).split('\t'),
  );
  return batch.staleGraphs[sentence] ? nodes.map((columns) => columns.with(Column.deps, '_')) : nodes;
}

export function commentsIn(batch: Batch, sentence: number): string[] {
  const comments: string[] = [];
  for (let at = batch.blocks[2 * sentence]; batch.bytes[at] === 0x23; at = batch.bytes.indexOf(LF, at) + 1) {
    comments.push(restOfLine(batch, at));
  }
  return comments;
}
