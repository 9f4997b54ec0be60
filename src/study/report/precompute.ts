import { mean } from 'simple-statistics';
import { PRESETS } from '../../training/presets/plan.js';
import { precomputeGrid } from '../grids.js';
import type { Variant } from '../results/schema.js';
import { baselineOf, distinctVariants, inferenceLabel, modelLabel } from '../variant.js';
import type { CellIndex } from './cell-index.js';
import type { BarChart, LineChart } from './chart.js';
import { decimal, lasEntry, MARKS_NOTE, megabytes, plural, times } from './figures.js';
import { ANSWER_VARIANTS, precomputeAnswer } from './precompute-answer.js';
import type { Body, Section } from './report.js';

const GRID = distinctVariants(PRESETS.flatMap((preset) => precomputeGrid(preset)));
const SPEED_LABEL = 'Thousands of words a second';
const PHASES = [
  ['features', 'feature extraction'],
  ['hidden', 'hidden layer'],
  ['output', 'output layer'],
] as const;

const ROWS_NOTE =
  '"float" is the literal network. The others use integers, with no tables or with tables for that many of the ' +
  'commonest words, and give the same trees as each other. −30% is the cut in embedding size.';
const MEAN_NOTE = 'Start-up is reading the model and filling its tables. Speed-up is over the first row.';

export function precomputeBody(all: CellIndex): Body | undefined {
  const index = all.having(...ANSWER_VARIANTS);
  if (index.size === 0) return undefined;
  const variants = index.shared(GRID);
  return {
    answer: precomputeAnswer(index, variants),
    sections: [
      { heading: 'Speed', notes: [ROWS_NOTE], charts: barCharts(index, variants) },
      { heading: 'Accuracy against speed', notes: [], charts: [tradeChart(index, variants)] },
      ...(index.size > 1 ? [tableSection(`Mean of ${plural(index.size, 'treebank')}`, MEAN_NOTE, index)] : []),
      ...all.singles().map((one) => tableSection(one.name, MARKS_NOTE, one)),
    ],
  };
}

/** In per cent. */
function phaseShares(index: CellIndex, variant: Variant): { series: string; value: number }[] {
  const shares = index.cellsOf(variant).map((cell) => cell.timeShares);
  return PHASES.map(([phase, series]) => ({ series, value: 100 * mean(shares.map((own) => own?.[phase] ?? 0)) }));
}

function barCharts(index: CellIndex, variants: readonly Variant[]): BarChart[] {
  const bars = variants.map((variant) => {
    const place = { group: modelLabel(variant), label: inferenceLabel(variant) };
    const value = index.mean(variant, 'wordsPerSecond') / 1000;
    const integerSeries = variant.precompute === 'none' ? 'integer' : 'integer with tables';
    return {
      speed: { ...place, text: decimal(value), parts: [{ series: variant.float ? 'float' : integerSeries, value }] },
      phases: { ...place, text: `${decimal(1000 / value, 2)} µs`, parts: phaseShares(index, variant) },
    };
  });
  const xLabel = 'Share of the time for a word (%)';
  return [
    { kind: 'bars', title: 'Words a second', xLabel: SPEED_LABEL, bars: bars.map(({ speed }) => speed) },
    { kind: 'bars', title: 'Where the time goes', xLabel, bars: bars.map(({ phases }) => phases) },
  ];
}

function tradeChart(index: CellIndex, variants: readonly Variant[]): LineChart {
  const points = variants.map((variant) => ({
    series: modelLabel(variant),
    label: inferenceLabel(variant),
    x: index.mean(variant, 'wordsPerSecond') / 1000,
    y: index.mean(variant, 'las'),
  }));
  return { kind: 'lines', title: 'Up and right is better', xLabel: SPEED_LABEL, yLabel: 'LAS', points };
}

function tableSection(heading: string, note: string, index: CellIndex): Section {
  const rows = index.shared(GRID).map((variant) => {
    const spread = index.size === 1 ? ` ± ${decimal(index.mean(variant, 'wordsPerSecondSpread') / 1000)}` : '';
    const figures = [
      decimal(index.mean(variant, 'wordsPerSecond') / 1000) + spread,
      times(index.change(baselineOf(variant), variant).speed),
      megabytes(index.mean(variant, 'tableBytes')),
      decimal(1000 * index.mean(variant, 'loadSeconds')),
      ...phaseShares(index, variant).map(({ value }) => `${decimal(value)}%`),
    ];
    const names = [{ text: modelLabel(variant) }, { text: inferenceLabel(variant) }];
    return [...names, lasEntry(index, variant), ...figures.map((text) => ({ text }))];
  });
  const columns = ['LAS', 'kt/s', 'Speed-up', 'Tables (MB)', 'Start-up (ms)', 'Features', 'Hidden', 'Output'];
  return { heading, notes: [note], table: { columns: ['Model', 'Network', ...columns], nameColumns: 2, rows } };
}
