import { SIGNIFICANCE_LEVEL } from '../../evaluation/significance.js';
import { formatPercent } from '../../evaluation/tables.js';
import type { Entry, Mark } from './report.js';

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

/** `a`, `a and b`, `a, b and c`. */
export function listed(names: readonly string[]): string {
  return [names.slice(0, -1).join(', '), names.at(-1)].filter(Boolean).join(' and ');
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

function markOf(change: number, p: number): Mark | undefined {
  if (change === 0) return undefined;
  if (p < SIGNIFICANCE_LEVEL) return change > 0 ? '++' : '−−';
  return change > 0 ? '+' : '−';
}

export function lasEntry({ las, p }: { las: number; p?: number }, baselineLas: number): Entry {
  return { text: formatPercent(las), mark: p === undefined ? undefined : markOf(las - baselineLas, p) };
}
