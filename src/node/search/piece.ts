// The work that one thread does on one piece of a search: parse what it must, match, and word each match.
import { FeatherparseError, quote } from '../../core/errors.js';
import type { Engine, Running } from '../../core/parser/engine.js';
import { search } from '../../core/patterns/search.js';
import { planOfSemgrex, type SemgrexPlan } from '../../core/patterns/semgrex/compile.js';
import type { Reading } from '../streams/reading.js';
import { type Query, type SentenceMatches, sourceOf, writerOf } from './matches.js';
import { treesToSearch } from './trees.js';
import { stuckStep } from './watchdog.js';

/** Matching a sentence usually takes microseconds. */
const MAX_SECONDS = 5;
/** All that a piece gives is held in memory. */
const [MAX_MATCHES, MAX_CHARACTERS] = [2 ** 21, 2 ** 28];
const NARROW = 'narrow the pattern, name fewer nodes, or give --max';

/** A thread serves one search, so the last plan is the next one too. */
let last: { readonly key: string; readonly plan: SemgrexPlan } | undefined;

export function planFor({ pattern, enhanced }: Query): SemgrexPlan {
  const key = `${enhanced} ${pattern}`;
  if (last?.key !== key) last = { key, plan: planOfSemgrex(pattern, enhanced) };
  return last.plan;
}

/** A text for each match. */
export function searchPiece(engine: Engine, reading: Reading, query: Query, running: Running): string[] {
  const { max = Infinity } = query;
  const plan = planFor(query);
  const trees = treesToSearch(engine, reading, plan.clues, running);
  if (trees.length === 0) return [];
  const refusal = (index: number, what: string, advice: string): Error => {
    const reason = `${what} the sentence ${quote(trees[index].sentence.text)}; ${advice}`;
    return new FeatherparseError('INVALID_DATA', reason, { line: sourceOf(trees[index]).line });
  };

  // A step may run twice, so each only assigns.
  const found: (readonly number[])[][] = [];
  const totals = [0];
  const stuck = stuckStep((index) => {
    if (index === trees.length || totals[index] >= max) return false;
    const own: (readonly number[])[] = [];
    for (const ids of search(plan, trees[index].sentence)) {
      if (own.push(ids) === max) break;
      if (totals[index] + own.length > MAX_MATCHES) throw refusal(index, 'there are too many matches up to', NARROW);
    }
    [found[index], totals[index + 1]] = [own, totals[index] + own.length];
    return true;
  }, MAX_SECONDS);
  if (stuck !== undefined) {
    const advice = 'simplify its regular expressions, or name fewer nodes';
    throw refusal(stuck, `the pattern takes more than ${MAX_SECONDS} seconds on`, advice);
  }

  const write = writerOf(query, plan.names);
  const texts: string[] = [];
  let characters = 0;
  for (const [index, all] of found.entries()) {
    if (all.length === 0) continue;
    const { sentence } = trees[index];
    const matches: SentenceMatches['matches'] = all.map((ids) => ids.map((id) => sentence.words[id - 1]));
    const textOf = write({ sentence, source: sourceOf(trees[index]), matches });
    for (const [i, match] of matches.entries()) {
      const text = textOf(match, i);
      texts.push(text);
      characters += text.length;
      if (characters > MAX_CHARACTERS) throw refusal(index, 'there are too many matches up to', NARROW);
    }
  }
  return texts;
}
