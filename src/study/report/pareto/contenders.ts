// The Pareto study's models with their figures, on one treebank or averaged over several, and the fronts among them.
import { STUDIED_PARSERS, sizeLabel } from '../../grids.js';
import type { Variant } from '../../results/schema.js';
import { isSized } from '../../variant.js';
import type { CellIndex } from '../cell-index.js';

export const SPLITS = ['dev', 'test'] as const;
type Split = (typeof SPLITS)[number];
/** What accuracy is traded against. */
export type Trade = 'speed' | 'energy';

export type Contender = Variant &
  Record<Split, { las: number; speed: number }> &
  Record<'joules' | 'trainSeconds' | 'epochs' | 'parameters', number> & { size: string; estimated: boolean };

/** The models that all of the treebanks have, with the plain mean of each figure. */
export function contendersOn(index: CellIndex, variants: readonly Variant[]): Contender[] {
  const rank = ({ parser }: Variant): number => STUDIED_PARSERS.indexOf(parser);
  return index
    .shared(variants)
    .filter(isSized)
    .sort((a, b) => rank(a) - rank(b) || a.layers - b.layers || a.nodes - b.nodes)
    .map((variant) => ({
      ...variant,
      size: sizeLabel(variant),
      dev: { las: index.mean(variant, 'devLas'), speed: index.mean(variant, 'devWordsPerSecond') },
      test: { las: index.mean(variant, 'las'), speed: index.mean(variant, 'wordsPerSecond') },
      joules: index.mean(variant, 'joules'),
      estimated: index.cellsOf(variant).some((cell) => cell.energySource !== 'rapl'),
      trainSeconds: index.mean(variant, 'trainSeconds'),
      epochs: index.mean(variant, 'epochs'),
      parameters: index.mean(variant, 'parameters'),
    }));
}

/** The models that no other beats, from the fastest or the cheapest to the most accurate. Equal ones stay together. */
export function frontOf(models: readonly Contender[], trade: Trade, split: Split): Contender[] {
  const merit = (model: Contender): number => (trade === 'speed' ? model[split].speed : -model.joules);
  const beats = (model: Contender, other: Contender): boolean => {
    const leads = [model[split].las - other[split].las, merit(model) - merit(other)];
    return Math.min(...leads) >= 0 && Math.max(...leads) > 0;
  };
  const front = models.filter((model) => !models.some((other) => beats(other, model)));
  return front.sort((a, b) => merit(a) - merit(b)).reverse();
}

/** Goes wherever energy is named. */
export function estimateMark(models: readonly Contender[]): string {
  return models.some(({ estimated }) => estimated) ? 'estimated ' : '';
}
