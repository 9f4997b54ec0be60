import { PRESETS } from '../../training/presets/plan.js';
import { precomputeGrid } from '../grids.js';
import type { Cell, TreebankRecord } from '../results.js';
import { baselineOf, distinctVariants, inferenceLabel, modelLabel, type Variant } from '../variant.js';
import type { CellIndex } from './cell-index.js';
import type { BarChart, LineChart } from './chart.js';
import { decimal, lasEntry, MARKS_NOTE, megabytes, plural, times } from './figures.js';
import { ANSWER_VARIANTS, precomputeAnswer } from './precompute-answer.js';
import type { Body, Entry, Section, Table } from './report.js';

const PHASES = [
  ['features', 'feature extraction'],
  ['hidden', 'hidden layer'],
  ['output', 'output layer'],
] as const;

const ROWS_NOTE =
  '"float" is the literal network. The others use integers, with no tables or with tables for that many of the ' +
  'commonest words, and give the same trees as each other. −30% is the cut in embedding size.';

/** Means over some treebanks that all have the variants asked for. */
type Mean = (variant: Variant, figure: (cell: Cell) => number) => number;

export function precomputeBody(index: CellIndex): Body | undefined {
  const treebanks = index.treebanksWith(ANSWER_VARIANTS);
  if (treebanks.length === 0) return undefined;
  const grid = distinctVariants(PRESETS.flatMap((preset) => precomputeGrid(preset)));
  const sharedBy = (some: readonly TreebankRecord[]): Variant[] =>
    grid.filter((variant) => some.every((treebank) => index.has(treebank, variant)));
  const variants = sharedBy(treebanks);
  const mean: Mean = (variant, figure) => index.mean(treebanks, variant, figure);
  const tableSection = (heading: string, note: string, some: readonly TreebankRecord[]): Section => {
    return { heading, notes: [note], table: tableOf(index, some, sharedBy(some)) };
  };
  const averaged = 'Start-up is reading the model and filling its tables. Speed-up is over the first row.';
  return {
    answer: precomputeAnswer(index, treebanks, variants),
    sections: [
      { heading: 'Speed', notes: [ROWS_NOTE], charts: [speedChart(mean, variants), phaseChart(mean, variants)] },
      { heading: 'Accuracy against speed', notes: [], charts: [tradeChart(mean, variants)] },
      ...(treebanks.length > 1
        ? [tableSection(`Mean of ${plural(treebanks.length, 'treebank')}`, averaged, treebanks)]
        : []),
      ...index.treebanks.map((treebank) => tableSection(treebank.name, MARKS_NOTE, [treebank])),
    ],
  };
}

function speedChart(mean: Mean, variants: readonly Variant[]): BarChart {
  const bars = variants.map((variant) => {
    const value = mean(variant, (cell) => cell.wordsPerSecond) / 1000;
    const integerSeries = variant.precompute === 'none' ? 'integer' : 'integer with tables';
    const parts = [{ series: variant.float ? 'float' : integerSeries, value }];
    return { group: modelLabel(variant), label: inferenceLabel(variant), text: decimal(value), parts };
  });
  return { kind: 'bars', title: 'Words a second', xLabel: 'Thousands of words a second', bars };
}

function phaseChart(mean: Mean, variants: readonly Variant[]): BarChart {
  const bars = variants.map((variant) => {
    const parts = PHASES.map(([phase, series]) => {
      return { series, value: 100 * mean(variant, (cell) => cell.timeShares?.[phase] ?? 0) };
    });
    const text = `${decimal(1e6 / mean(variant, (cell) => cell.wordsPerSecond), 2)} µs`;
    return { group: modelLabel(variant), label: inferenceLabel(variant), text, parts };
  });
  return { kind: 'bars', title: 'Where the time goes', xLabel: 'Share of the time for a word (%)', bars };
}

function tradeChart(mean: Mean, variants: readonly Variant[]): LineChart {
  const points = variants.map((variant) => ({
    series: modelLabel(variant),
    label: inferenceLabel(variant),
    x: mean(variant, (cell) => cell.wordsPerSecond) / 1000,
    y: mean(variant, (cell) => cell.las),
  }));
  return {
    kind: 'lines',
    title: 'Up and right is better',
    xLabel: 'Thousands of words a second',
    yLabel: 'LAS',
    points,
  };
}

function tableOf(index: CellIndex, treebanks: readonly TreebankRecord[], variants: readonly Variant[]): Table {
  const alone = treebanks.length === 1;
  const rows = variants.map((variant): Entry[] => {
    const mean = (figure: (cell: Cell) => number): number => index.mean(treebanks, variant, figure);
    const change = index.change(treebanks, baselineOf(variant), variant);
    const las = mean((cell) => cell.las);
    const spread = alone ? ` ± ${decimal(mean((cell) => cell.wordsPerSecondSpread) / 1000)}` : '';
    const figures = [
      decimal(mean((cell) => cell.wordsPerSecond) / 1000) + spread,
      times(change.speed),
      megabytes(mean((cell) => cell.tableBytes)),
      decimal(1000 * mean((cell) => cell.loadSeconds)),
      ...PHASES.map(([phase]) => `${decimal(100 * mean((cell) => cell.timeShares?.[phase] ?? 0))}%`),
    ];
    const baselineLas = index.mean(treebanks, baselineOf(variant), (cell) => cell.las);
    return [
      { text: modelLabel(variant) },
      { text: inferenceLabel(variant) },
      lasEntry({ las, p: alone ? index.get(treebanks[0], variant).p : undefined }, baselineLas),
      ...figures.map((text) => ({ text })),
    ];
  });
  const columns = ['LAS', 'kt/s', 'Speed-up', 'Tables (MB)', 'Start-up (ms)', 'Features', 'Hidden', 'Output'];
  return { columns: ['Model', 'Network', ...columns], nameColumns: 2, rows };
}
