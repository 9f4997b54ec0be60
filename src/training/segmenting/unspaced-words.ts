// See native/stages/segmenter/unspaced_words.h.
import { FeatherparseError } from '../../core/errors.js';
import { UNSPACED } from './strings.js';

/** A word, and perhaps its count and then a tag. */
export const UNSPACED_WORD = /^\S+(?:[ \t]+\d{1,15}(?:[ \t]+\S+)?)?$/;

/** Rarer tags become one. */
const MAX_TAGS = 48;
const MAX_COST = 17;

export function unspacedWordNames(lines: readonly string[], file: string): string[] {
  const entries = lines
    .map((line) => line.split(/[ \t]+/))
    .filter(([word]) => UNSPACED.test(word))
    .map(([word, count = '1', tag = '']) => ({ word, count: Math.max(1, Number(count)), tag }));
  if (entries.length === 0)
    throw new FeatherparseError('INVALID_DATA', 'no word is of a script without spaces', { file });
  const total = entries.reduce((sum, { count }) => sum + count, 0);
  const uses = new Map<string, number>();
  for (const { tag, count } of entries) uses.set(tag, (uses.get(tag) ?? 0) + count);
  const ranks = new Map([...uses].sort(([, a], [, b]) => b - a).map(([tag], rank) => [tag, rank]));

  const groups = new Map<string, string[]>();
  for (const { word, count, tag } of entries) {
    const cost = Math.min(MAX_COST, Math.max(1, Math.round(Math.log(total / count))));
    const key = `${cost} ${Math.min(MAX_TAGS, ranks.get(tag) ?? MAX_TAGS)}`;
    if (!groups.get(key)?.push(word)) groups.set(key, [word]);
  }
  return Array.from(groups, ([key, words]) => `${key} ${words.sort().join(' ')}`);
}
