import type { TransitionSystem } from '../training/jobs.js';
import type { ParserKind, Preset } from '../training/presets/plan.js';
import type { Variant } from './results/schema.js';
import { distinctVariants, integer, literal, type ModelSettings } from './variant.js';

export const STUDIES = ['lighter', 'precompute', 'pareto'] as const;
export type StudyName = (typeof STUDIES)[number];

export const TABLES = [2, 3, 4] as const;
export type TableNumber = (typeof TABLES)[number];

function byFeatures(system: TransitionSystem): Variant[] {
  return [literal(system, 'standard'), literal(system, 'no-gd-d'), literal(system, 'no-gd')];
}

function byScale(system: TransitionSystem, scales: readonly number[]): Variant[] {
  return [literal(system, 'standard'), ...scales.map((scale) => literal(system, 'no-gd', scale))];
}

/** The columns of the 2018 paper's tables, in its order. */
export const TABLE_COLUMNS: Readonly<Record<TableNumber, readonly Variant[]>> = {
  2: [...byFeatures('arc-standard'), ...byFeatures('swap')],
  3: byScale('arc-standard', [0.9, 0.8, 0.7, 0.6, 0.5]),
  4: byScale('swap', [0.9, 0.5]),
};

export function lighterGrid(tables: readonly TableNumber[] = TABLES): Variant[] {
  return distinctVariants(TABLES.filter((table) => tables.includes(table)).flatMap((table) => TABLE_COLUMNS[table]));
}

/** A preset other than `paper` adds its own model. */
export function precomputeGrid(preset: Preset = 'paper'): Variant[] {
  const floats = [...byScale('arc-standard', [1, 0.7, 0.5]), literal('arc-standard', 'no-gd-d')];
  if (preset !== 'paper') floats.push({ ...literal('arc-standard', null), preset });
  const tables = ['none', 1000, 10_000, 'all'] as const;
  return floats.flatMap((float) => [float, ...tables.map((words) => integer(float, words))]);
}

/** The 2021 paper's three, in its order. They read no tags, take word vectors, and are sized by layers and nodes. */
const PAPER_PARSERS: readonly ParserKind[] = ['biaffine', 'labelling', 'pointer'];
/** The last stands behind a tagger, and is sized by its first hidden layer. */
export const STUDIED_PARSERS: readonly ParserKind[] = [...PAPER_PARSERS, 'transition'];

export function isPaperParser({ parser }: Pick<ModelSettings, 'parser'>): boolean {
  return PAPER_PARSERS.includes(parser);
}

export function sizeLabel(model: ModelSettings): string {
  return isPaperParser(model) ? `${model.layers} × ${model.nodes}` : `${model.nodes}`;
}

export type ParetoSizes = { parsers?: readonly ParserKind[] } & {
  [Size in 'layers' | 'nodes' | 'hidden']?: readonly number[];
};

/** Every model runs as `parse` would run it: in integers, with all its tables. */
export function paretoGrid({
  parsers = STUDIED_PARSERS,
  layers: depths = [2, 3],
  nodes: widths = [400, 600, 800, 1000],
  hidden = [64, 128, 256],
}: ParetoSizes = {}): Variant[] {
  const models = parsers.flatMap((parser): ModelSettings[] => {
    const plain = { parser, features: null, embeddingScale: 1 };
    return isPaperParser(plain)
      ? depths.flatMap((layers) => widths.map((nodes) => ({ ...plain, preset: 'paper', system: null, layers, nodes })))
      : hidden.map((nodes) => ({ ...plain, preset: 'fast', system: 'arc-standard', layers: 2, nodes }));
  });
  return distinctVariants(models.map((model) => integer(model, 'all')));
}
