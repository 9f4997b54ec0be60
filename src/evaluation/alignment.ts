import { FeatherparseError, quote } from '../core/errors.js';
import type { Corpus } from './corpus.js';

export const UNALIGNED = -2;
const GOLD_DATA = 'the gold data';

/** Bounds the table for overlapping multiword tokens, and so its time for each word. Real ones have a few cells. */
const MAX_TABLE_CELLS = 4096 * 4096;

/** A word of the gold file, and one of the system's. */
type Pair = [gold: number, system: number];

/** For each system word, the gold word that it stands for, or `UNALIGNED`. */
export function alignWords(gold: Corpus, system: Corpus): Int32Array {
  checkSameText(gold, system);
  const goldOf = new Int32Array(system.wordCount).fill(UNALIGNED);
  for (let g = 0, s = 0; g < gold.wordCount && s < system.wordCount; ) {
    if (gold.inMultiword[g] || system.inMultiword[s]) {
      const [starts, ends] = multiwordRegion(gold, system, g, s);
      alignByForms(gold, system, starts, ends, goldOf);
      [g, s] = ends;
    } else if (gold.starts[g] === system.starts[s] && gold.ends[g] === system.ends[s]) {
      goldOf[s++] = g++;
    } else if (gold.starts[g] <= system.starts[s]) {
      g++;
    } else {
      s++;
    }
  }
  return goldOf;
}

/** The start and end of the least run of words that covers a multiword token and all those that overlap it. */
function multiwordRegion(gold: Corpus, system: Corpus, g: number, s: number): [Pair, Pair] {
  let end = gold.inMultiword[g] ? gold.ends[g] : system.ends[s];
  if (!system.inMultiword[s] && system.starts[s] < gold.starts[g]) s++;
  else if (!gold.inMultiword[g] && gold.starts[g] < system.starts[s]) g++;
  const first: Pair = [g, s];
  while (!isBeyond(gold, g, end) || !isBeyond(system, s, end)) {
    const goldIsNext = g < gold.wordCount && (s === system.wordCount || gold.starts[g] <= system.starts[s]);
    const side = goldIsNext ? gold : system;
    const word = goldIsNext ? g++ : s++;
    if (side.inMultiword[word]) end = Math.max(end, side.ends[word]);
  }
  return [first, [g, s]];
}

function isBeyond(corpus: Corpus, word: number, end: number): boolean {
  if (word >= corpus.wordCount) return true;
  return corpus.inMultiword[word] ? corpus.starts[word] >= end : corpus.ends[word] > end;
}

/** Aligns the longest common subsequence of lower-cased forms, breaking ties as the official scorer does. */
function alignByForms(
  gold: Corpus,
  system: Corpus,
  [g, s]: Pair,
  [goldEnd, systemEnd]: Pair,
  goldOf: Int32Array,
): void {
  while (g < goldEnd && s < systemEnd && gold.forms[g] === system.forms[s]) goldOf[s++] = g++;
  if (g === goldEnd || s === systemEnd) return;

  const goldForms = gold.forms.subarray(g, goldEnd);
  const systemForms = system.forms.subarray(s, systemEnd);
  if (goldForms.length * systemForms.length > MAX_TABLE_CELLS) {
    const reason =
      `multiword tokens overlap for ${systemForms.length} words here and ${goldForms.length} in ` +
      `${placeOf(gold, g)}, which is too many to align`;
    throw new FeatherparseError('INVALID_DATA', reason, { file: system.file, line: system.lines[s] });
  }
  const lengths = commonLengths(goldForms, systemForms);
  const width = systemForms.length + 1;
  for (let row = 0, column = 0; row < goldForms.length && column < systemForms.length; ) {
    if (goldForms[row] === systemForms[column]) goldOf[s + column++] = g + row++;
    else if (lengths[row * width + column] === lengths[(row + 1) * width + column]) row++;
    else column++;
  }
}

/** For every two suffixes, the length of their longest common subsequence. */
function commonLengths(rows: Int32Array, columns: Int32Array): Uint16Array {
  const width = columns.length + 1;
  const lengths = new Uint16Array((rows.length + 1) * width);
  for (let row = rows.length - 1; row >= 0; row--) {
    for (let column = columns.length - 1; column >= 0; column--) {
      const at = row * width + column;
      lengths[at] =
        rows[row] === columns[column] ? lengths[at + width + 1] + 1 : Math.max(lengths[at + width], lengths[at + 1]);
    }
  }
  return lengths;
}

function checkSameText(gold: Corpus, system: Corpus): void {
  if (gold.text === system.text) return;
  let offset = 0;
  while (gold.text[offset] === system.text[offset]) offset++;
  const [g, s] = [gold, system].map(({ ends }) => ends.findIndex((end) => end > offset));
  const here = s < 0 ? 'this file ends' : `this file has ${excerpt(system, s)}`;
  const there = g < 0 ? `${gold.file ?? GOLD_DATA} ends` : `${placeOf(gold, g)} has ${excerpt(gold, g)}`;
  const place = { file: system.file, line: system.lines.at(s) };
  throw new FeatherparseError('INVALID_DATA', `the texts differ: ${here} where ${there}`, place);
}

/** A few tokens, from the one that holds a word. */
function excerpt({ text, starts, ends, wordCount }: Corpus, first: number): string {
  const tokens: string[] = [];
  for (let word = first; word < wordCount && tokens.length < 4; word++) {
    if (word === first || starts[word] !== starts[word - 1]) tokens.push(text.slice(starts[word], ends[word]));
  }
  return quote(tokens.join(' '));
}

function placeOf(gold: Corpus, word: number): string {
  return `${gold.file ?? GOLD_DATA} (line ${gold.lines[word]})`;
}
