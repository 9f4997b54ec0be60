// Whether two variants differ by more than the noise that was measured. Each has a cell for each of the treebanks.
import { mean, probit, sampleStandardDeviation, sum } from 'simple-statistics';
import { SIGNIFICANCE_LEVEL } from '../../evaluation/significance.js';
import type { Cell, TreebankRecord } from '../results/schema.js';
import { baselineOf, isSized, sameVariant } from '../variant.js';

const CRITICAL = probit(1 - SIGNIFICANCE_LEVEL);

/** The two mean speeds, each widened by the spread of its runs, must not overlap. */
export function speedDiffers(from: readonly Cell[], to: readonly Cell[]): boolean {
  const total = (cells: readonly Cell[]): number => sum(cells.map((cell) => cell.wordsPerSecond));
  const spread = (cells: readonly Cell[]): number => Math.hypot(...cells.map((cell) => cell.wordsPerSecondSpread));
  return Math.abs(total(to) - total(from)) > spread(from) + spread(to);
}

/**
 * The treebanks' tests, joined by Stouffer's method, must be significant in the direction of the mean. Where the
 * treebanks disagree, the mean must also stand out from their scatter, which holds the luck of the seed.
 */
export function lasDiffers(from: readonly Cell[], to: readonly Cell[], treebanks: readonly TreebankRecord[]): boolean {
  const changes = to.map(({ las }, i) => las - from[i].las);
  const direction = Math.sign(mean(changes));
  const least = CRITICAL * Math.sqrt(changes.length);
  const scores = changes.map((change, i) => change && Math.sign(change) * zScore(from[i], to[i], treebanks[i]));
  if (direction * sum(scores) <= least) return false;
  const agree = changes.every((change) => Math.sign(change) === direction);
  return agree || Math.abs(sum(changes)) > least * sampleStandardDeviation(changes);
}

/** From Bikel's test where it compared these two, and otherwise from the sampling error of two unpaired scores. */
function zScore(a: Cell, b: Cell, { testWords }: TreebankRecord): number {
  const [baseline, other] = a.p === undefined ? [a, b] : [b, a];
  const isBaseline = isSized(other) ? baseline.p === undefined : sameVariant(baseline, baselineOf(other));
  if (isBaseline && other.p !== undefined) return Math.max(0, probit(1 - other.p));
  return Math.abs(a.las - b.las) / Math.sqrt((a.las * (100 - a.las) + b.las * (100 - b.las)) / testWords);
}
