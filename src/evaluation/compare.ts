import { checkOptions, wholeNumber } from '../core/options.js';
import { sum } from '../core/sum.js';
import { readForScoring, type Source } from './corpus.js';
import { pathOrBytesInput } from './inputs.js';
import { Scorer } from './metrics.js';
import { scoreOf } from './scores.js';
import { type CompareOptions, type SentenceCounts, shuffleTest } from './significance.js';
import { Symbols } from './symbols.js';

export interface Comparison {
  /** Each system's LAS (F1), in per cent and not rounded. */
  a: number;
  b: number;
  /** The chance that two equally good systems would differ by this much or more, in the same direction. */
  p: number;
}

/**
 * Tests whether two systems' LAS on one gold file differs by more than chance, with Bikel's stratified shuffling.
 * Each of the three is a CoNLL-U file's path or its bytes.
 *
 * @example
 * const { a, b, p } = await compare('test.conllu', 'old.conllu', 'new.conllu');
 */
export async function compare(
  gold: string | Uint8Array,
  a: string | Uint8Array,
  b: string | Uint8Array,
  options: CompareOptions = {},
): Promise<Comparison> {
  return compareSources(pathOrBytesInput('gold', gold), pathOrBytesInput('a', a), pathOrBytesInput('b', b), options);
}

/** @internal */
export async function compareSources(
  gold: Source,
  a: Source,
  b: Source,
  options: CompareOptions = {},
): Promise<Comparison> {
  checkOptions(options, { seed: wholeNumber(0, 2 ** 32 - 1), rounds: wholeNumber(1, 10_000_000) });
  const [countsA, countsB] = await lasBySentence(gold, [a, b]);
  return { a: lasOf(countsA), b: lasOf(countsB), p: shuffleTest(countsA, countsB, options) };
}

/** @internal For each system, the counts that `shuffleTest` takes. */
export async function lasBySentence(gold: Source, systems: readonly Source[]): Promise<SentenceCounts[]> {
  const symbols = new Symbols();
  const goldCorpus = await readForScoring(gold, symbols);
  const counts: SentenceCounts[] = [];
  for (const system of systems)
    counts.push(new Scorer(goldCorpus, await readForScoring(system, symbols)).lasBySentence());
  return counts;
}

function lasOf({ correct, gold, system }: SentenceCounts): number {
  return scoreOf(sum(correct), sum(gold), sum(system)).f1;
}
