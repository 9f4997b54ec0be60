import { SIGNIFICANCE_LEVEL } from '../../evaluation/significance.js';
import { formatPercent } from '../../evaluation/tables.js';
import type { Variant } from '../results/schema.js';
import { baselineOf } from '../variant.js';
import type { CellIndex, Change } from './cell-index.js';
import type { Entry } from './report.js';

export const MARKS_NOTE =
  `++ and −− mark a significant gain and loss of LAS (Bikel's test, p < ${SIGNIFICANCE_LEVEL}) against the ` +
  'standard features on the float network with the same transition system; + and − mark one that is not significant.';

export function decimal(value: number, digits = 0): string {
  return value.toLocaleString('en-US', { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

export function signed(value: number, digits: number): string {
  const size = decimal(Math.abs(value), digits);
  if (!/[1-9]/.test(size)) return size;
  return `${value < 0 ? '−' : '+'}${size}`;
}

export function plural(count: number, noun: string): string {
  return `${decimal(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function listed(names: readonly string[]): string {
  return new Intl.ListFormat('en-GB').format(names);
}

/** To three significant figures, without an exponent. */
export function rounded(value: number): string {
  return value.toLocaleString('en-US', { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });
}

/** A ratio as a change in per cent. */
export function percentChange(ratio: number): string {
  return `${signed(100 * (ratio - 1), 0)}%`;
}

export function times(ratio: number): string {
  return `${decimal(ratio, ratio < 2 ? 2 : 1)}×`;
}

export function megabytes(bytes: number): string {
  return decimal(bytes / 2 ** 20, 1);
}

export function lasChange({ las, found }: Change): string {
  return found.las ? `${signed(las, 2)} LAS` : `no difference found in LAS (${signed(las, 2)})`;
}

export function speedChange({ speed, found }: Change, format = times): string {
  return found.speed ? `${format(speed)} speed` : `no difference found in speed (${format(speed)})`;
}

/** A sentence to add to a winner's, if it has rivals inside the noise. */
export function tiesWith(rivals: readonly string[]): string {
  if (rivals.length === 0) return '';
  return ` There is no difference found from ${rivals.length > 3 ? `${rivals.length} others` : rivals.join(' or from ')}.`;
}

/** A mean has no mark. */
export function lasEntry(index: CellIndex, variant: Variant): Entry {
  const text = formatPercent(index.mean(variant, 'las'));
  const [{ las, p }] = index.cellsOf(variant);
  const change = las - index.mean(baselineOf(variant), 'las');
  if (index.size > 1 || p === undefined || change === 0) return { text };
  const sign = change > 0 ? '+' : '−';
  return { text, mark: p < SIGNIFICANCE_LEVEL ? sign + sign : sign };
}
