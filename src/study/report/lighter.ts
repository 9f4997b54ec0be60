import { SIGNIFICANCE_LEVEL } from '../../evaluation/significance.js';
import { lighterGrid, TABLE_COLUMNS, TABLES, type TableNumber } from '../grids.js';
import type { Variant } from '../results/schema.js';
import { baselineOf, literal, modelLabel, sameVariant } from '../variant.js';
import { type CellIndex, type Change, isLarge, LARGE_TREEBANK_WORDS } from './cell-index.js';
import type { DotChart } from './chart.js';
import { decimal, lasChange, lasEntry, MARKS_NOTE, percentChange, plural, signed, speedChange } from './figures.js';
import type { Body, Entry, Finding, Section } from './report.js';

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
interface Contrast extends Change {
  readonly variant: Variant;
  readonly over: CellIndex;
}

export function lighterBody(index: CellIndex): Body | undefined {
  const large = index.where(isLarge);
  const contrasts = lighterGrid().flatMap((variant): Contrast[] => {
    const baseline = baselineOf(variant);
    const over = (large.size > 0 ? large : index).having(baseline, variant);
    return sameVariant(variant, baseline) || over.size === 0
      ? []
      : [{ variant, over, ...over.change(baseline, variant) }];
  });
  if (contrasts.length === 0) return undefined;
  const lead = contrasts.find(({ variant }) => variant.features === 'no-gd') ?? contrasts[0];
  const scope = large.size > 0 && large.size < index.size ? `the treebanks with ${LARGE}` : 'treebanks';
  const caution = large.size > 0 ? '' : ` No treebank has ${LARGE}, so the changes in LAS are noisy.`;
  const basis = `Means over ${scope}, for ${lead.variant.system} against the standard features.${caution}`;
  return {
    answer: { headline: headlineOf(lead), findings: findingsOf(contrasts), basis },
    sections: [overview(contrasts), ...TABLES.flatMap((table) => tableSection(index, table) ?? [])],
  };
}

function headlineOf({ variant, las, speed, found }: Contrast): string {
  const isPlain = variant.features === 'no-gd' && variant.embeddingScale === 1;
  const subject = isPlain ? 'Dropping the grand-daughter features' : `With ${variant.system}, ${modelLabel(variant)}`;
  const onLas = `${las < 0 ? 'costs' : 'gains'} ${decimal(Math.abs(las), 2)} LAS`;
  const onSpeed = `makes parsing ${decimal(100 * Math.abs(speed - 1))}% ${speed < 1 ? 'slower' : 'faster'}`;
  if (found.las)
    return `${subject} ${onLas}${found.speed ? ` and ${onSpeed}` : ', with no difference found in speed'}.`;
  if (found.speed) return `${subject} ${onSpeed}, with no difference found in LAS.`;
  return `${subject}: no difference found in LAS or in speed.`;
}

function findingsOf(contrasts: readonly Contrast[]): Finding[] {
  return CLAIMS.flatMap((claim) => {
    const contrast = contrasts.find(({ variant }) => sameVariant(variant, claim.variant));
    if (!contrast) return [];
    const { variant, over } = contrast;
    const baselines = over.cellsOf(baselineOf(variant));
    const losses = over
      .cellsOf(variant)
      .filter(({ p = 1, las }, i) => p < SIGNIFICANCE_LEVEL && las < baselines[i].las);
    return {
      subject: `${claim.subject} (${modelLabel(variant)})`,
      figure: `${lasChange(contrast)}, ${speedChange(contrast, percentChange)}`,
      detail:
        `A significant loss on ${losses.length} of ${plural(over.size, 'treebank')}. ` +
        `The paper: ${signed(claim.las, 2)} LAS, ${percentChange(claim.speed)} speed.`,
    };
  });
}

function overview(contrasts: readonly Contrast[]): Section {
  const lightestLast = contrasts.toSorted(
    ({ variant: a }, { variant: b }) =>
      String(a.system).localeCompare(String(b.system)) ||
      String(a.features).localeCompare(String(b.features)) ||
      b.embeddingScale - a.embeddingScale,
  );
  const uneven = new Set(contrasts.map(({ over }) => over.size)).size > 1;
  const rows = (figure: (change: Change) => number, digits: number): DotChart['rows'] =>
    lightestLast.map(({ variant, over, ...change }) => ({
      label: modelLabel(variant) + (uneven ? ` (${over.size})` : ''),
      series: String(variant.system),
      mean: figure(change),
      text: signed(figure(change), digits),
      dots: over.singles().map((one) => ({ name: one.name, value: figure(one.change(baselineOf(variant), variant)) })),
    }));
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
  const all = index.having(...variants);
  if (all.size === 0) return undefined;
  const row = (label: string, over: CellIndex): Entry[] => [
    { text: label },
    ...variants.flatMap((variant) => [
      lasEntry(over, variant),
      { text: decimal(over.mean(variant, 'wordsPerSecond') / 1000, 1) },
    ]),
  ];
  const large = all.where(isLarge);
  const summary = all.size > 1 ? [row(`Average of ${all.size}`, all)] : [];
  if (large.size > 1 && large.size < all.size) {
    summary.push(row(`Average of ${large.size} with ${decimal(LARGE_TREEBANK_WORDS)}+ words`, large));
  }
  return {
    heading: TABLE_TITLES[table],
    notes: [`kt/s is thousands of words a second. ${MARKS_NOTE}`],
    table: {
      groups: [{ label: '', span: 1 }, ...variants.map((variant) => ({ label: columnLabel(table, variant), span: 2 }))],
      columns: ['Treebank', ...variants.flatMap(() => ['LAS', 'kt/s'])],
      nameColumns: 1,
      rows: all.singles().map((one) => row(one.name, one)),
      summary,
    },
  };
}
