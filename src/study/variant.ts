import { VARIANT, type Variant } from './results/schema.js';

/** What sets one model of a study apart from the others. */
export type ModelSettings = Omit<Variant, 'float' | 'precompute'>;

/** A model of the Pareto study: it reads bare words, and what its training costs is recorded. */
export function isSized<T extends ModelSettings>(model: T): model is T & { layers: number; nodes: number } {
  return model.layers !== undefined && model.nodes !== undefined;
}

export function integer(model: ModelSettings, precompute: Variant['precompute']): Variant {
  return { ...model, float: false, precompute };
}

/** As the 2018 paper runs it. */
export function literal(system: Variant['system'], features: Variant['features'], embeddingScale = 1): Variant {
  return { parser: 'transition', preset: 'paper', system, features, embeddingScale, float: true, precompute: 'none' };
}

/** What a variant is tested against. A model of the Pareto study needs no other, and is its own. */
export function baselineOf(variant: Variant): Variant {
  return isSized(variant) ? variant : literal(variant.system, 'standard');
}

/** It leaves out a cell's figures. */
export function variantKey(variant: Variant): string {
  return JSON.stringify(variant, Object.keys(VARIANT.entries));
}

export function sameVariant(a: Variant, b: Variant): boolean {
  return variantKey(a) === variantKey(b);
}

export function distinctVariants(variants: readonly Variant[]): Variant[] {
  return Array.from(new Set(variants.map(variantKey)), (key) => JSON.parse(key));
}

export function modelLabel({ preset, features, embeddingScale }: ModelSettings): string {
  const name = features ?? `${preset} preset`;
  return embeddingScale === 1 ? name : `${name} −${Math.round(100 * (1 - embeddingScale))}%`;
}

export function inferenceLabel({ float, precompute }: Variant): string {
  if (float) return 'float';
  return precompute === 'none' ? 'no tables' : `${precompute.toLocaleString('en-US')} words`;
}
