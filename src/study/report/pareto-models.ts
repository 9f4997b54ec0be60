// The Pareto study's models with their figures, on one treebank or averaged over several, and the fronts among them.
import { paretoFront } from '../front.js';
import type { Cell, ParetoCell, TreebankRecord } from '../results.js';
import { isSized, STUDIED_PARSERS, sizeLabel } from '../variant.js';
import type { CellIndex } from './cell-index.js';

const FIGURES = [
  'las',
  'devLas',
  'wordsPerSecond',
  'devWordsPerSecond',
  'joules',
  'trainSeconds',
  'epochs',
  'parameters',
] as const satisfies (keyof ParetoCell)[];

export interface Contender extends Pick<ParetoCell, 'parser' | 'layers' | 'nodes' | (typeof FIGURES)[number]> {
  readonly size: string;
  /** True if any part of its energy is. */
  readonly estimated: boolean;
}

export const SPLITS = ['dev', 'test'] as const;
export type Split = (typeof SPLITS)[number];
/** What accuracy is traded against. */
export type Trade = 'speed' | 'energy';

/** The models that all of the treebanks have, with the plain mean of each figure. */
export function contendersOn(index: CellIndex, treebanks: readonly TreebankRecord[]): Contender[] {
  const shared = index.variants
    .filter(isSized)
    .filter((variant) => treebanks.every((each) => index.has(each, variant)));
  const contenders = shared.map((variant): Contender => {
    const means = FIGURES.map((name) => [name, index.mean(treebanks, variant, (cell: Cell) => cell[name] ?? 0)]);
    const { parser, layers, nodes } = variant;
    const estimated = treebanks.some((each) => index.get(each, variant).energySource !== 'rapl');
    return { parser, layers, nodes, size: sizeLabel(variant), estimated, ...Object.fromEntries(means) };
  });
  const rank = ({ parser }: Contender): number => STUDIED_PARSERS.indexOf(parser);
  return contenders.sort((a, b) => rank(a) - rank(b) || a.layers - b.layers || a.nodes - b.nodes);
}

export function lasOn(split: Split, model: Contender): number {
  return split === 'dev' ? model.devLas : model.las;
}

export function speedOn(split: Split, model: Contender): number {
  return split === 'dev' ? model.devWordsPerSecond : model.wordsPerSecond;
}

/** From the fastest or the cheapest model to the most accurate. */
export function frontOf(models: readonly Contender[], trade: Trade, split: Split): Contender[] {
  return paretoFront(models, (model) => [
    lasOn(split, model),
    trade === 'speed' ? speedOn(split, model) : -model.joules,
  ]);
}

export function parsersIn(models: readonly Contender[]): string[] {
  return [...new Set(models.map(({ parser }) => parser))];
}

/** Goes wherever energy is named. */
export function estimateMark(models: readonly Contender[]): string {
  return models.some(({ estimated }) => estimated) ? 'estimated ' : '';
}
