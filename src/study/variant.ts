import type { ParserKind } from '../core/model/model.js';
import type { TransitionSystem } from '../core/native.js';
import type { Precompute } from '../core/parser/engine-options.js';
import type { FeatureSet } from '../training/presets/features.js';
import type { Preset } from '../training/presets/plan.js';

/** The 2021 paper's three, in its order, and the feed-forward parser. */
export const STUDIED_PARSERS = ['biaffine', 'labelling', 'pointer', 'transition'] as const satisfies ParserKind[];

/** What sets one model of a study apart from the others. */
export interface ModelSettings {
  readonly parser: ParserKind;
  readonly preset: Preset;
  /** Null for a BiLSTM parser. */
  readonly system: TransitionSystem | null;
  /** Null for a preset's own set. */
  readonly features: FeatureSet | null;
  readonly embeddingScale: number;
  /** Only in the Pareto study: the BiLSTM's size, or the transition parser's hidden layers and the first one's units. */
  readonly layers?: number;
  readonly nodes?: number;
}

/** A model of the Pareto study: it reads bare words, and what its training costs is recorded. */
export function isSized<T extends ModelSettings>(model: T): model is T & { layers: number; nodes: number } {
  return model.layers !== undefined && model.nodes !== undefined;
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

function modelSettingsOf(model: ModelSettings): ModelSettings {
  const { parser, preset, system, features, embeddingScale, layers, nodes } = model;
  return { parser, preset, system, features, embeddingScale, ...(isSized(model) && { layers, nodes }) };
}

export function variantOf(model: ModelSettings, { float, precompute }: InferenceSettings): Variant {
  return { ...modelSettingsOf(model), float, precompute };
}

/**
 * What a variant is tested against: its transition system with the standard features, as the 2018 paper runs it. A
 * model of the Pareto study needs no other, and is its own.
 */
export function baselineOf(model: ModelSettings): Variant {
  if (model.system && !isSized(model)) return variantOf(paperModel(model.system, 'standard'), FLOAT);
  return variantOf(model, integer('all'));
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

/** `2 × 400` for a BiLSTM, and the first hidden layer's units for the transition parser. */
export function sizeLabel({ parser, layers, nodes }: Pick<ModelSettings, 'parser' | 'layers' | 'nodes'>): string {
  return parser === 'transition' ? `${nodes}` : `${layers} × ${nodes}`;
}

export function inferenceLabel({ float, precompute }: InferenceSettings): string {
  if (float) return 'float';
  return precompute === 'none' ? 'no tables' : `${precompute.toLocaleString('en-US')} words`;
}
