import type { TransitionSystem } from '../native/types.js';
import type { Precompute } from '../pipeline/engine-options.js';
import type { FeatureSet } from '../training/features.js';
import type { Preset } from '../training/presets.js';

/** What sets one model of a study apart from the others. */
export interface ModelSettings {
  readonly parser: 'transition';
  readonly preset: Preset;
  readonly system: TransitionSystem;
  /** Null for a preset's own set. */
  readonly features: FeatureSet | null;
  readonly embeddingScale: number;
}

export interface InferenceSettings {
  readonly float: boolean;
  readonly precompute: Precompute;
}

/** A model and a way to run it. Measured on a treebank, it makes a cell. */
export interface Variant extends ModelSettings, InferenceSettings {}

export const FLOAT: InferenceSettings = { float: true, precompute: 'none' };

export function integer(precompute: Precompute): InferenceSettings {
  return { float: false, precompute };
}

export function paperModel(system: TransitionSystem, features: FeatureSet, embeddingScale = 1): ModelSettings {
  return { parser: 'transition', preset: 'paper', system, features, embeddingScale };
}

export function modelSettingsOf({ parser, preset, system, features, embeddingScale }: ModelSettings): ModelSettings {
  return { parser, preset, system, features, embeddingScale };
}

export function variantOf(model: ModelSettings, { float, precompute }: InferenceSettings): Variant {
  return { ...modelSettingsOf(model), float, precompute };
}

/** What a variant is tested against: its transition system with the standard features, as the paper runs it. */
export function baselineOf({ system }: ModelSettings): Variant {
  return variantOf(paperModel(system, 'standard'), FLOAT);
}

export function variantKey(variant: Variant): string {
  return JSON.stringify(variantOf(variant, variant));
}

export function sameVariant(a: Variant, b: Variant): boolean {
  return variantKey(a) === variantKey(b);
}

export function distinctVariants(variants: readonly Variant[]): Variant[] {
  return [...new Map(variants.map((variant) => [variantKey(variant), variantOf(variant, variant)])).values()];
}

export function modelLabel({ preset, features, embeddingScale }: ModelSettings): string {
  const name = features ?? `${preset} preset`;
  return embeddingScale === 1 ? name : `${name} −${Math.round(100 * (1 - embeddingScale))}%`;
}

export function inferenceLabel({ float, precompute }: InferenceSettings): string {
  if (float) return 'float';
  return precompute === 'none' ? 'no tables' : `${precompute.toLocaleString('en-US')} words`;
}
