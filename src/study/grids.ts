import type { TransitionSystem } from '../native/types.js';
import type { FeatureSet } from '../training/features.js';
import type { Preset } from '../training/presets.js';
import {
  distinctVariants,
  FLOAT,
  type InferenceSettings,
  integer,
  type ModelSettings,
  paperModel,
  type Variant,
  variantOf,
} from './variant.js';

export const STUDIES = ['lighter', 'precompute'] as const;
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
