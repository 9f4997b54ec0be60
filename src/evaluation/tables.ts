import { printable } from '../core/errors.js';
import { terminalWidth } from '../core/render/text-width.js';
import type { Comparison } from './compare.js';
import { METRICS, type Score, type Scores } from './scores.js';
import { SIGNIFICANCE_LEVEL } from './significance.js';

/** Two decimals, as the official scorer prints them: an exact tie goes to the even digit, unlike in `toFixed`. */
export function formatPercent(value: number): string {
  // The only ties that a double can hold are the odd eighths.
  const isTie = (value * 8) % 2 === 1;
  return (isTie ? (2 * Math.round(value * 50)) / 100 : value).toFixed(2);
}

export function formatScores(scores: Scores): string {
  const metrics = table([
    ['Metric', 'Precision', 'Recall', 'F1', 'Aligned'],
    ...[...METRICS, 'ELAS' as const, 'EULAS' as const].flatMap((metric) => {
      const score = scores[metric];
      if (!score) return [];
      const { alignedAccuracy } = score;
      return [[metric, ...figures(score), alignedAccuracy === undefined ? '' : formatPercent(alignedAccuracy)]];
    }),
  ]);
  if (!scores.relations) return metrics;
  const relations = table([
    ['Relation', 'Precision', 'Recall', 'F1', 'Correct', 'Gold', 'System'],
    ...Object.entries(scores.relations).map(([name, score]) => [
      printable(name.length > 40 ? `${name.slice(0, 40).toWellFormed()}…` : name),
      ...figures(score),
      ...[score.correct, score.gold, score.system].map(String),
    ]),
  ]);
  return `${metrics}\n\n${relations}`;
}

export function formatComparison({ a, b, p }: Comparison, fileA: string, fileB: string): string {
  const leader = `${a > b ? 'A' : 'B'} is ahead by ${formatPercent(Math.abs(a - b))}`;
  const verdict = `${p < SIGNIFICANCE_LEVEL ? 'significant' : 'not significant'} at ${SIGNIFICANCE_LEVEL}`;
  return [
    `A  LAS ${formatPercent(a).padStart(6)}  ${printable(fileA)}`,
    `B  LAS ${formatPercent(b).padStart(6)}  ${printable(fileB)}`,
    `${a === b ? 'A and B score the same' : leader}: p = ${Number(p.toPrecision(3))} (one-sided), ${verdict}`,
  ].join('\n');
}

function figures({ precision, recall, f1 }: Score): string[] {
  return [precision, recall, f1].map(formatPercent);
}

/** The first column is set to the left and the others to the right. */
function table(rows: readonly (readonly string[])[]): string {
  const widths = rows[0].map((_, column) =>
    rows.reduce((width, row) => Math.max(width, terminalWidth(row[column])), 0),
  );
  const pad = (cell: string, column: number): string => {
    const gap = ' '.repeat(widths[column] - terminalWidth(cell));
    return column === 0 ? cell + gap : gap + cell;
  };
  return rows.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}
