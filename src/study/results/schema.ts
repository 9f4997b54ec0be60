// The content of results.json, for the compiler and for checking a file.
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
  /** Null for a BiLSTM parser. */
  system: v.nullable(name<TransitionSystem>()),
  /** Null for a preset's own set. */
  features: v.nullable(name<FeatureSet>()),
  embeddingScale: amount,
  /** With `nodes`, a BiLSTM's size; for the transition parser, its hidden layers and the units of the first. */
  layers: v.optional(amount),
  nodes: v.optional(amount),
  float: v.boolean(),
  /** Always `none` with `float`. */
  precompute: v.union([name<'none' | 'all'>(), amount]),
});

export const PARETO_FIGURES = v.object({
  layers: amount,
  nodes: amount,
  devWordsPerSecond: amount,
  devWordsPerSecondSpread: amount,
  joules: amount,
  energySource,
  /** On the clock. */
  trainSeconds: amount,
  trainCpuSeconds: amount,
  epochs: amount,
  /** How often training went on from a checkpoint. */
  resumes: amount,
  /** The machine that trained it, which `--retime` does not change. */
  trainedOn: text,
});

export const CELL = v.object({
  treebank: text,
  ...VARIANT.entries,
  /** The file's name, which has a hash of the data and settings, so that a stale model is never used. */
  model: text,
  parameters: amount,
  /** On the test data, in per cent. */
  las: amount,
  /** The model's own from training, but `pareto` measures it as it does `las`. */
  devLas: v.optional(amount),
  /** Bikel's test against the baseline, which has none itself. */
  p: v.optional(amount),
  /** The mean of the runs. A spread is their standard deviation. */
  wordsPerSecond: v.pipe(amount, v.minValue(1)),
  wordsPerSecondSpread: amount,
  wordsPerSecondRuns: v.pipe(v.array(amount), v.nonEmpty()),
  tableBytes: amount,
  /** Reading and checking the model and filling its tables: the median of five. */
  loadSeconds: amount,
  /** They add up to 1. `features` includes look-ups and moves, and `hidden` gathering embeddings. */
  timeShares: v.optional(v.object({ features: amount, hidden: amount, output: amount })),
  ...v.partial(PARETO_FIGURES).entries,
});

export const RESULTS = v.object({
  version: v.literal(RESULTS_VERSION),
  study: name<'lighter' | 'precompute' | 'pareto'>(),
  machine: v.object({ cpu: text, cores: amount, kernel: text, platform: text, arch: text, node: text }),
  settings: v.object({
    seed: amount,
    /** Null for each preset's own. */
    epochs: v.nullable(amount),
    vectors: v.optional(v.object({ name: text, hash: text })),
    watts: v.optional(amount),
  }),
  treebanks: v.array(
    v.object({
      name: text,
      /** Before any are held out. */
      trainWords: amount,
      testWords: amount,
      /** SHA-256, with the dev data. */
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
