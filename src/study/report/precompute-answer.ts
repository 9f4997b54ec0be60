import type { Cell, TreebankRecord } from '../results.js';
import {
  baselineOf,
  FLOAT,
  inferenceLabel,
  integer,
  type ModelSettings,
  modelLabel,
  paperModel,
  type Variant,
  variantOf,
} from '../variant.js';
import type { CellIndex } from './cell-index.js';
import { decimal, megabytes, plural, signed, times } from './figures.js';
import type { Answer } from './report.js';

/** A recommended model loses no more LAS than this. */
const TOLERATED_LOSS = 0.5;
/** Speeds within this ratio count as equal. */
const SPEED_TIE = 1.05;

const STANDARD = paperModel('arc-standard', 'standard');
const NO_GD = paperModel('arc-standard', 'no-gd');
const HALF_SIZE = paperModel('arc-standard', 'no-gd', 0.5);

const untabled = (model: ModelSettings): Variant => variantOf(model, integer('none'));
const tabled = (model: ModelSettings): Variant => variantOf(model, integer('all'));

/** What a treebank must have to count towards the answer. */
export const ANSWER_VARIANTS: readonly Variant[] = [STANDARD, NO_GD, HALF_SIZE].flatMap((model) => [
  variantOf(model, FLOAT),
  untabled(model),
  tabled(model),
]);

export function precomputeAnswer(
  index: CellIndex,
  treebanks: readonly TreebankRecord[],
  variants: readonly Variant[],
): Answer {
  const change = (from: Variant, to: Variant): { las: number; speed: number } => index.change(treebanks, from, to);
  const mean = (variant: Variant, figure: (cell: Cell) => number): number => index.mean(treebanks, variant, figure);
  const costsOf = (variant: Variant): string =>
    `${megabytes(mean(variant, (cell) => cell.tableBytes))} MB of tables and ` +
    `${decimal(1000 * mean(variant, (cell) => cell.loadSeconds))} ms to start`;

  const quantising = change(baselineOf(STANDARD), untabled(STANDARD));
  const tables = change(untabled(STANDARD), tabled(STANDARD));
  const fewer = change(untabled(STANDARD), untabled(NO_GD));
  const smaller = change(untabled(NO_GD), untabled(HALF_SIZE));
  const afterTables = (from: ModelSettings, to: ModelSettings): string =>
    `With tables for all words: ${times(change(tabled(from), tabled(to)).speed)}.`;
  const best = recommend(index, treebanks, variants);
  const gain = change(baselineOf(best), best);
  const verdict = tables.speed > fewer.speed ? 'more' : 'no more';
  return {
    headline:
      `Precomputation gains ${verdict} than fewer features: tables give ${times(tables.speed)} the speed, ` +
      `dropping the grand-daughters ${times(fewer.speed)}, and both ` +
      `${times(change(untabled(STANDARD), tabled(NO_GD)).speed)}.`,
    findings: [
      {
        subject: 'Recommended',
        figure: `${modelLabel(best)}, ${best.precompute === 'none' ? '' : 'tables for '}${inferenceLabel(best)}`,
        detail:
          `${times(gain.speed)} the speed of the standard float network at ${signed(gain.las, 2)} LAS, ` +
          `with ${costsOf(best)}.`,
      },
      {
        subject: 'Tables for all words',
        figure: `${times(tables.speed)} speed, the same trees`,
        detail:
          `${costsOf(tabled(STANDARD))}. ` +
          `Integers alone give ${times(quantising.speed)} over floats, at ${signed(quantising.las, 2)} LAS.`,
      },
      {
        subject: 'No grand-daughter features',
        figure: `${times(fewer.speed)} speed, ${signed(fewer.las, 2)} LAS`,
        detail: afterTables(STANDARD, NO_GD),
      },
      {
        subject: 'Then half-size embeddings',
        figure: `${times(smaller.speed)} speed, ${signed(smaller.las, 2)} LAS`,
        detail: afterTables(NO_GD, HALF_SIZE),
      },
    ],
    basis:
      `Means over ${plural(treebanks.length, 'treebank')}; speed-ups are over the integer network with no tables. ` +
      `Recommended is the fastest that loses at most ${TOLERATED_LOSS} LAS; among those within ` +
      `${decimal(100 * (SPEED_TIE - 1))}% of its speed, the most accurate and then the smallest.`,
  };
}

function recommend(index: CellIndex, treebanks: readonly TreebankRecord[], variants: readonly Variant[]): Variant {
  const candidates = variants
    .map((variant) => ({
      variant,
      ...index.change(treebanks, baselineOf(variant), variant),
      bytes: index.mean(treebanks, variant, (cell) => cell.tableBytes),
    }))
    .filter(({ las }) => las >= -TOLERATED_LOSS);
  const fastest = Math.max(...candidates.map(({ speed }) => speed));
  const [best] = candidates
    .filter(({ speed }) => speed * SPEED_TIE >= fastest)
    .sort((a, b) => b.las - a.las || a.bytes - b.bytes);
  // A limit that no vocabulary reaches is `all` by another name.
  const all = tabled(best.variant);
  const isAll = best.bytes > 0 && best.bytes === index.mean(treebanks, all, (cell) => cell.tableBytes);
  return isAll ? all : best.variant;
}
