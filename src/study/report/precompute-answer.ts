import type { Variant } from '../results/schema.js';
import { baselineOf, inferenceLabel, integer, literal, modelLabel } from '../variant.js';
import type { CellIndex, Change } from './cell-index.js';
import { decimal, lasChange, megabytes, plural, speedChange, tiesWith, times } from './figures.js';
import type { Answer, Finding } from './report.js';

/** A recommended model loses no more LAS than this. */
const TOLERATED_LOSS = 0.5;
/** Speeds within this ratio count as equal, however steady their runs. */
const SPEED_TIE = 1.05;

const STANDARD = literal('arc-standard', 'standard');
const NO_GD = literal('arc-standard', 'no-gd');
const HALF_SIZE = literal('arc-standard', 'no-gd', 0.5);

const untabled = (model: Variant): Variant => integer(model, 'none');
const tabled = (model: Variant): Variant => integer(model, 'all');

/** What a treebank must have to count towards the answer. */
export const ANSWER_VARIANTS = [STANDARD, NO_GD, HALF_SIZE].flatMap((model) => [model, untabled(model), tabled(model)]);

export function precomputeAnswer(index: CellIndex, variants: readonly Variant[]): Answer {
  const costsOf = (variant: Variant): string =>
    `${megabytes(index.mean(variant, 'tableBytes'))} MB of tables and ` +
    `${decimal(1000 * index.mean(variant, 'loadSeconds'))} ms to start`;
  const both = (change: Change): string => `${speedChange(change)}, ${lasChange(change)}`;
  const step = (subject: string, from: Variant, to: Variant): Finding => ({
    subject,
    figure: both(index.change(untabled(from), untabled(to))),
    detail: `With tables for all words: ${speedChange(index.change(tabled(from), tabled(to)))}.`,
  });
  const speedUp = (variant: Variant, unit = ''): string => {
    const { speed, found } = index.change(untabled(STANDARD), variant);
    return `${times(speed)}${unit}${found.speed ? '' : ' (no difference found)'}`;
  };

  const { speed, found } = index.change(untabled(NO_GD), tabled(STANDARD));
  const verdict = found.speed
    ? `Precomputation gains ${speed > 1 ? 'more' : 'no more'} than fewer features`
    : 'There is no difference found between precomputation and fewer features';
  const { best, ties } = recommend(index, variants);
  return {
    headline:
      `${verdict}: tables give ${speedUp(tabled(STANDARD), ' the speed')}, ` +
      `dropping the grand-daughters ${speedUp(untabled(NO_GD))}, and both ${speedUp(tabled(NO_GD))}.`,
    findings: [
      {
        subject: 'Recommended',
        figure: nameOf(best),
        detail:
          `Against the standard float network: ${both(index.change(STANDARD, best))}, ` +
          `with ${costsOf(best)}.${tiesWith(ties.map(nameOf))}`,
      },
      {
        subject: 'Tables for all words',
        figure: `${speedUp(tabled(STANDARD), ' speed')}, the same trees`,
        detail:
          `${costsOf(tabled(STANDARD))}. ` +
          `Integers alone, against floats: ${both(index.change(STANDARD, untabled(STANDARD)))}.`,
      },
      step('No grand-daughter features', STANDARD, NO_GD),
      step('Then half-size embeddings', NO_GD, HALF_SIZE),
    ],
    basis:
      `Means over ${plural(index.size, 'treebank')}; speed-ups are over the integer network with no tables. ` +
      `Recommended is the fastest that loses at most ${TOLERATED_LOSS} LAS; among those within ` +
      `${decimal(100 * (SPEED_TIE - 1))}% of its speed or within the noise, the most accurate and then the smallest.`,
  };
}

function nameOf(variant: Variant): string {
  return `${modelLabel(variant)}, ${variant.precompute === 'none' ? '' : 'tables for '}${inferenceLabel(variant)}`;
}

/** `ties` are those that cannot be told from the best, in speed or in LAS. */
function recommend(index: CellIndex, variants: readonly Variant[]): { best: Variant; ties: Variant[] } {
  const bytes = (variant: Variant): number => index.mean(variant, 'tableBytes');
  // A limit that no vocabulary reaches is `all` by another name.
  const isAlias = (variant: Variant): boolean =>
    typeof variant.precompute === 'number' && bytes(variant) === bytes(tabled(variant));
  const candidates = variants
    .filter((variant) => !isAlias(variant) && index.change(baselineOf(variant), variant).las >= -TOLERATED_LOSS)
    .sort((a, b) => index.change(a, b).speed - 1);
  const [best, ...others] = candidates
    .filter((variant) => {
      const { speed, found } = index.change(candidates[0], variant);
      return !found.speed || speed * SPEED_TIE >= 1;
    })
    .sort((a, b) => index.change(a, b).las || bytes(a) - bytes(b));
  return { best, ties: others.filter((other) => !Object.values(index.change(other, best).found).includes(true)) };
}
