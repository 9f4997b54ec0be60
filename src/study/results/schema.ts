// The content of results.json, for the compiler and for checking a file. docs/studies.md describes every field.
import * as v from 'valibot';
import type { ErrorCode } from '../../core/errors.js';
import type { TransitionSystem } from '../../training/jobs.js';
import type { FeatureSet } from '../../training/presets/features.js';
import type { ParserKind, Preset } from '../../training/presets/plan.js';

/** Fields may be added within a version. It rises when one changes its meaning or goes. */
export const RESULTS_VERSION = 1;

export const amount = v.pipe(v.number(), v.finite(), v.minValue(0));
export const energySource = v.picklist(['rapl', 'estimated']);
const text = v.string();
/** Any string passes, since a later release may know more names. */
const name = <Name extends string>() => text as unknown as v.GenericSchema<Name>;

/** A model and a way to run it. Measured on a treebank, it makes a cell. */
export const VARIANT = v.object({
  parser: name<ParserKind>(),
  preset: name<Preset>(),
  system: v.nullable(name<TransitionSystem>()),
  features: v.nullable(name<FeatureSet>()),
  embeddingScale: amount,
  layers: v.optional(amount),
  nodes: v.optional(amount),
  float: v.boolean(),
  precompute: v.union([name<'none' | 'all'>(), amount]),
});

export const PARETO_FIGURES = v.object({
  layers: amount,
  nodes: amount,
  devWordsPerSecond: amount,
  devWordsPerSecondSpread: amount,
  joules: amount,
  energySource,
  trainSeconds: amount,
  trainCpuSeconds: amount,
  epochs: amount,
  resumes: amount,
  trainedOn: text,
});

export const CELL = v.object({
  treebank: text,
  ...VARIANT.entries,
  model: text,
  parameters: amount,
  las: amount,
  devLas: v.optional(amount),
  p: v.optional(amount),
  wordsPerSecond: v.pipe(amount, v.minValue(1)),
  wordsPerSecondSpread: amount,
  wordsPerSecondRuns: v.pipe(v.array(amount), v.nonEmpty()),
  tableBytes: amount,
  loadSeconds: amount,
  timeShares: v.optional(v.object({ features: amount, hidden: amount, output: amount })),
  ...v.partial(PARETO_FIGURES).entries,
});

export const RESULTS = v.object({
  version: v.literal(RESULTS_VERSION),
  study: name<'lighter' | 'precompute' | 'pareto'>(),
  machine: v.object({ cpu: text, cores: amount, kernel: text, platform: text, arch: text, node: text }),
  settings: v.object({
    seed: amount,
    epochs: v.nullable(amount),
    vectors: v.optional(v.object({ name: text, hash: text })),
    watts: v.optional(amount),
  }),
  treebanks: v.array(
    v.object({
      name: text,
      trainWords: amount,
      testWords: amount,
      trainHash: text,
      testHash: text,
      timing: v.object({ date: text, featherparse: text, runSeconds: amount, pinned: v.boolean() }),
    }),
  ),
  failures: v.array(v.object({ treebank: text, code: name<ErrorCode>(), message: text })),
  cells: v.array(CELL),
});

export type Results = v.InferOutput<typeof RESULTS>;
export type Variant = v.InferOutput<typeof VARIANT>;
export type Cell = v.InferOutput<typeof CELL>;
export type ParetoCell = Cell & v.InferOutput<typeof PARETO_FIGURES>;
export type TreebankRecord = Results['treebanks'][number];
export type TreebankFacts = Omit<TreebankRecord, 'timing'>;
export type Failure = Results['failures'][number];

export function isParetoCell(cell: Cell): cell is ParetoCell {
  return v.is(PARETO_FIGURES, cell) && cell.devLas !== undefined;
}
