import { SIGNIFICANCE_LEVEL } from '../../evaluation/significance.js';
import { formatPercent } from '../../evaluation/tables.js';
import { lighterGrid, literal, TABLE_COLUMNS, TABLES, type TableNumber } from '../grids.js';
import type { TreebankRecord } from '../results.js';
import { baselineOf, modelLabel, sameVariant, type Variant } from '../variant.js';
import { type CellIndex, isLarge, LARGE_TREEBANK_WORDS } from './cell-index.js';
import type { DotChart } from './chart.js';
import { decimal, lasEntry, MARKS_NOTE, percentChange, plural, signed } from './figures.js';
import type { Answer, Body, Entry, Finding, Section } from './report.js';

/** What the paper found for arc-standard, over its 52 treebanks. */
const CLAIMS = [
  { subject: 'No grand-daughter features', variant: literal('arc-standard', 'no-gd'), las: -0.1, speed: 1.23 },
  { subject: 'And half-size embeddings', variant: literal('arc-standard', 'no-gd', 0.5), las: -0.45, speed: 1.4 },
  { subject: 'No daughter features at all', variant: literal('arc-standard', 'no-gd-d'), las: -9.25, speed: 2.5 },
] as const;

export const TABLE_TITLES: Readonly<Record<TableNumber, string>> = {
  2: 'Table 2: feature sets',
  3: 'Table 3: smaller embeddings, arc-standard',
  4: 'Table 4: smaller embeddings, swap',
};

const LARGE = `${decimal(LARGE_TREEBANK_WORDS)} training words or more`;

/** A variant against its baseline, over the treebanks that have both. */
interface Contrast {
  readonly variant: Variant;
  readonly treebanks: readonly TreebankRecord[];
  readonly las: number;
  readonly speed: number;
}

export function lighterBody(index: CellIndex): Body | undefined {
  const onlyLarge = index.treebanks.some(isLarge) && !index.treebanks.every(isLarge);
  const contrasts = lighterGrid().flatMap((variant): Contrast[] => {
    const baseline = baselineOf(variant);
    const treebanks = index.treebanksWith([baseline, variant]).filter((each) => !onlyLarge || isLarge(each));
    if (sameVariant(variant, baseline) || treebanks.length === 0) return [];
    return [{ variant, treebanks, ...index.change(treebanks, baseline, variant) }];
  });
  if (contrasts.length === 0) return undefined;
  return {
    answer: answerOf(index, contrasts, onlyLarge),
    sections: [overview(index, contrasts), ...TABLES.flatMap((table) => tableSection(index, table) ?? [])],
  };
}

function answerOf(index: CellIndex, contrasts: readonly Contrast[], onlyLarge: boolean): Answer {
  const findings = CLAIMS.flatMap((claim): Finding[] => {
    const contrast = contrasts.find(({ variant }) => sameVariant(variant, claim.variant));
    if (!contrast) return [];
    const { variant, treebanks, las, speed } = contrast;
    const losses = treebanks.filter((treebank) => {
      const cell = index.get(treebank, variant);
      return (cell.p ?? 1) < SIGNIFICANCE_LEVEL && cell.las < index.get(treebank, baselineOf(variant)).las;
    });
    const detail =
      `A significant loss on ${losses.length} of ${plural(treebanks.length, 'treebank')}. ` +
      `The paper: ${signed(claim.las, 2)} LAS, ${percentChange(claim.speed)} speed.`;
    const subject = `${claim.subject} (${modelLabel(variant)})`;
    return [{ subject, figure: `${signed(las, 2)} LAS, ${percentChange(speed)} speed`, detail }];
  });

  const lead = contrasts.find(({ variant }) => variant.features === 'no-gd') ?? contrasts[0];
  const { features, embeddingScale, system } = lead.variant;
  const change = features === 'no-gd' && embeddingScale === 1 ? 'Dropping the grand-daughter features' : undefined;
  const headline =
    `${change ?? `With ${system}, ${modelLabel(lead.variant)}`} ${lead.las < 0 ? 'costs' : 'gains'} ` +
    `${decimal(Math.abs(lead.las), 2)} LAS and makes parsing ` +
    `${decimal(100 * Math.abs(lead.speed - 1))}% ${lead.speed < 1 ? 'slower' : 'faster'}.`;
  const scope = onlyLarge ? `the treebanks with ${LARGE}` : 'treebanks';
  const caution = index.treebanks.some(isLarge) ? '' : ` No treebank has ${LARGE}, so the changes in LAS are noisy.`;
  return { headline, findings, basis: `Means over ${scope}, for ${system} against the standard features.${caution}` };
}

function overview(index: CellIndex, contrasts: readonly Contrast[]): Section {
  const lightestLast = contrasts.toSorted(
    ({ variant: a }, { variant: b }) =>
      String(a.system).localeCompare(String(b.system)) ||
      String(a.features).localeCompare(String(b.features)) ||
      b.embeddingScale - a.embeddingScale,
  );
  const uneven = new Set(contrasts.map(({ treebanks }) => treebanks.length)).size > 1;
  const rows = (figure: (change: Pick<Contrast, 'las' | 'speed'>) => number, digits: number): DotChart['rows'] =>
    lightestLast.map((contrast) => {
      const { variant, treebanks } = contrast;
      const dots = treebanks.map((treebank) => {
        return { name: treebank.name, value: figure(index.change([treebank], baselineOf(variant), variant)) };
      });
      const label = modelLabel(variant) + (uneven ? ` (${treebanks.length})` : '');
      return {
        label,
        series: String(variant.system),
        mean: figure(contrast),
        text: signed(figure(contrast), digits),
        dots,
      };
    });
  const counts = uneven ? ' In brackets is the number of treebanks.' : '';
  return {
    heading: 'Against the standard features',
    notes: [`A faint dot is a treebank and a solid one their mean. −30% is the cut in embedding size.${counts}`],
    charts: [
      { kind: 'dots', title: 'Accuracy', xLabel: 'Change in LAS', rows: rows(({ las }) => las, 2) },
      { kind: 'dots', title: 'Speed', xLabel: 'Change in speed (%)', rows: rows(({ speed }) => 100 * (speed - 1), 0) },
    ],
  };
}

export function columnLabel(table: TableNumber, variant: Variant): string {
  return table === 2 ? `${variant.system}, ${modelLabel(variant)}` : modelLabel(variant);
}

function tableSection(index: CellIndex, table: TableNumber): Section | undefined {
  const variants = TABLE_COLUMNS[table];
  const treebanks = index.treebanksWith(variants);
  if (treebanks.length === 0) return undefined;
  const speedEntry = (wordsPerSecond: number): Entry => ({ text: decimal(wordsPerSecond / 1000, 1) });
  const rows = treebanks.map((treebank) => [
    { text: treebank.name },
    ...variants.flatMap((variant) => {
      const cell = index.get(treebank, variant);
      return [lasEntry(cell, index.get(treebank, baselineOf(variant)).las), speedEntry(cell.wordsPerSecond)];
    }),
  ]);
  const average = (label: string, over: readonly TreebankRecord[]): Entry[] => [
    { text: label },
    ...variants.flatMap((variant) => [
      { text: formatPercent(index.mean(over, variant, (cell) => cell.las)) },
      speedEntry(index.mean(over, variant, (cell) => cell.wordsPerSecond)),
    ]),
  ];
  const large = treebanks.filter(isLarge);
  const summary = treebanks.length > 1 ? [average(`Average of ${treebanks.length}`, treebanks)] : [];
  if (large.length > 1 && large.length < treebanks.length) {
    summary.push(average(`Average of ${large.length} with ${decimal(LARGE_TREEBANK_WORDS)}+ words`, large));
  }
  return {
    heading: TABLE_TITLES[table],
    notes: [`kt/s is thousands of words a second. ${MARKS_NOTE}`],
    table: {
      groups: [{ label: '', span: 1 }, ...variants.map((variant) => ({ label: columnLabel(table, variant), span: 2 }))],
      columns: ['Treebank', ...variants.flatMap(() => ['LAS', 'kt/s'])],
      nameColumns: 1,
      rows,
      summary,
    },
  };
}
