/** `standard`, `no-gd` (no grand-daughters) and `no-gd-d` (no daughters either) are the 2018 paper's. */
export const FEATURE_SETS = ['standard', 'no-gd', 'no-gd-d'] as const;
export type FeatureSet = (typeof FEATURE_SETS)[number];

function cross(elements: readonly string[], endings: readonly string[]): string[] {
  return elements.flatMap((element) => endings.map((ending) => `${element}.${ending}`));
}

const DIRECT = ['s0', 's1', 's2', 'b0', 'b1', 'b2'];
const DAUGHTERS = cross(['s0', 's1'], ['first1', 'first2', 'last1', 'last2']);
const GRAND_DAUGHTERS = cross(['s0', 's1'], ['first1.first1', 'last1.last1']);

/** One of the paper's sets as templates (native/syntax/features.h), reading tags through `tagAttributes`. */
export function paperFeatures(set: FeatureSet, tagAttributes: readonly string[]): string[] {
  const attached = { standard: [...DAUGHTERS, ...GRAND_DAUGHTERS], 'no-gd': DAUGHTERS, 'no-gd-d': [] }[set];
  return [...cross(DIRECT, ['form', ...tagAttributes]), ...cross(attached, ['form', ...tagAttributes, 'label'])];
}

/** Chosen on dev data for accuracy at a given speed. A form's row is likely to miss the cache, so few are read. */
export const FAST_FEATURES: readonly string[] = [
  ...cross(['s0', 's1', 'b0', 'b1', 's0.left1', 's1.left1'], ['form']),
  ...cross(['s0', 's1', 's2', 's3', 'b0', 'b1', 'b2', 'b3'], ['tag']),
  ...cross(cross(['s0', 's1'], ['left1', 'right1']), ['tag', 'label']),
  ...cross(cross(['s0', 's1'], ['left2', 'right2']), ['label']),
  ...cross(['s0', 'b0'], ['distance']),
];

/** The same without those that add least. */
export const LEAN_FEATURES: readonly string[] = FAST_FEATURES.filter(
  (feature) => !['s3.tag', 'b3.tag', 's0.right2.label', 's1.right2.label', 'b0.distance'].includes(feature),
);

const PREPOSITION_FEATURES = cross(['s0.left1', 's1.left1'], ['form']);
/** A comma or a second particle may follow a postposition. */
const POSTPOSITION_FEATURES = cross(['s0.right1', 's1.right1', 's1.right2'], ['form']);

/** Features that read a word's preposition read its postposition instead. */
export function forPostpositions(features: readonly string[]): readonly string[] {
  const kept = features.filter((feature) => !PREPOSITION_FEATURES.includes(feature));
  return kept.length < features.length ? [...kept, ...POSTPOSITION_FEATURES] : features;
}

/** Offsets count words from the one being tagged (native/stages/tagger/model.h). */
export const TAGGER_FEATURES: readonly string[] = [
  ...cross(['-2', '-1', '0', '1', '2', '3'], ['form']),
  ...cross(['-3', '-2', '-1'], ['tag']),
  ...cross(['-1', '0', '1', '2'], ['shape']),
  ...cross(['0'], ['prefix2', 'prefix3', 'suffix1', 'suffix2', 'suffix3', 'suffix4']),
  ...cross(['1'], ['suffix2']),
];

/** With a lexicon. */
export const LEXICON_TAGGER_FEATURES: readonly string[] = [
  ...TAGGER_FEATURES.filter((feature) => !['3.form', '1.suffix2', '-3.tag'].includes(feature)),
  // Only the word itself tells "Does the plane land?" from "What is the exchange rate?".
  '-3.form',
  ...cross(['0', '1'], ['possibleTags']),
];

/** Offsets count atoms from the one that ends at the boundary (native/stages/segmenter/model.h). */
export const SEGMENTER_FEATURES: readonly string[] = [
  ...cross(['-3', '-2', '-1', '0', '1', '2', '3'], ['form']),
  ...cross(['-4', '-3', '-2', '-1', '0', '1', '2', '3', '4'], ['shape']),
  ...cross(['-1', '0', '1'], ['pair']),
  ...cross(['-1', '0', '1', '2'], ['word']),
  ...cross(['-2', '-1', '0'], ['gap']),
  '0.behind',
  '1.ahead',
];

/** With a list of unspaced words. */
export const UNSPACED_SEGMENTER_FEATURES: readonly string[] = [
  ...SEGMENTER_FEATURES.filter((feature) => !['-4.shape', '4.shape', '-1.word', '2.word', '-2.gap'].includes(feature)),
  ...cross(['-1', '0', '1', '2'], ['place']),
  ...cross(['0', '1'], ['tag']),
  ...cross(['-1', '0', '1'], ['matches']),
];
