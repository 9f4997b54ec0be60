import type { ParserKind } from '../core/model/model.js';
import type { TransitionSystem } from '../core/native.js';
import type { FeatureSet } from '../training/presets/features.js';
import type { Preset } from '../training/presets/plan.js';
import {
  distinctVariants,
  FLOAT,
  type InferenceSettings,
  integer,
  type ModelSettings,
  paperModel,
  STUDIED_PARSERS,
  type Variant,
  variantOf,
} from './variant.js';

export const STUDIES = ['lighter', 'precompute', 'pareto'] as const;
export type StudyName = (typeof STUDIES)[number];

export const TABLES = [2, 3, 4] as const;
export type TableNumber = (typeof TABLES)[number];

export function literal(system: TransitionSystem, features: FeatureSet, embeddingScale = 1): Variant {
  return variantOf(paperModel(system, features, embeddingScale), FLOAT);
}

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

const PRECOMPUTE_MODELS: readonly ModelSettings[] = [
  paperModel('arc-standard', 'standard'),
  paperModel('arc-standard', 'no-gd'),
  paperModel('arc-standard', 'no-gd', 0.7),
  paperModel('arc-standard', 'no-gd', 0.5),
  paperModel('arc-standard', 'no-gd-d'),
];

const INFERENCES: readonly InferenceSettings[] = [FLOAT, ...(['none', 1000, 10_000, 'all'] as const).map(integer)];

/** A preset other than `paper` adds its own model. */
export function precomputeGrid(preset: Preset = 'paper'): Variant[] {
  const own: ModelSettings = {
    parser: 'transition',
    preset,
    system: 'arc-standard',
    features: null,
    embeddingScale: 1,
  };
  const models = preset === 'paper' ? PRECOMPUTE_MODELS : [...PRECOMPUTE_MODELS, own];
  return models.flatMap((model) => INFERENCES.map((inference) => variantOf(model, inference)));
}

export interface ParetoSizes {
  /** The default is all four. */
  readonly parsers?: readonly ParserKind[];
  /** BiLSTM layers; the default is the paper's 2 and 3. */
  readonly layers?: readonly number[];
  /** BiLSTM nodes, both directions together; the default is the paper's 400, 600, 800 and 1,000. */
  readonly nodes?: readonly number[];
  /** Units in the transition parser's first hidden layer; the default is 64, 128 and 256. */
  readonly hidden?: readonly number[];
}

/** Every model runs as `parse` would run it: in integers, with all its tables. */
export function paretoGrid({
  parsers = STUDIED_PARSERS,
  layers: depths = [2, 3],
  nodes: widths = [400, 600, 800, 1000],
  hidden = [64, 128, 256],
}: ParetoSizes = {}): Variant[] {
  const models = parsers.flatMap((parser): ModelSettings[] => {
    const plain = { parser, features: null, embeddingScale: 1 };
    return parser === 'transition'
      ? hidden.map((nodes) => ({ ...plain, preset: 'fast', system: 'arc-standard', layers: 2, nodes }))
      : depths.flatMap((layers) => widths.map((nodes) => ({ ...plain, preset: 'paper', system: null, layers, nodes })));
  });
  return distinctVariants(models.map((model) => variantOf(model, integer('all'))));
}
