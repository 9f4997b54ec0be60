import type { Batch } from '../core/batch/batch.js';
import { describeModel } from '../core/model/info.js';
import type { PhaseTimes } from '../core/native.js';
import { Engine } from '../core/parser/engine.js';
import { sum } from '../core/sum.js';
import { GoldArcs } from '../evaluation/attachment.js';
import { type SentenceCounts, shuffleTest } from '../evaluation/significance.js';
import { openModel } from '../node/models.js';
import { readCorpus } from '../training/data/corpus.js';
import type { ModelStore } from './model-store.js';
import type { Cell } from './results.js';
import type { Subject } from './subject.js';
import { median, sentenceCounts, speedOf, takeTurns, timeParsing } from './timing.js';
import { baselineOf, sameVariant, type Variant } from './variant.js';

export interface MeasureContext {
  readonly store: ModelStore;
  readonly seed: number;
  readonly runSeconds: number;
  /** Also finds how the time divides, in a pass of its own. */
  readonly profile: boolean;
  readonly onDone: (done: number) => void;
}

interface Run extends Pick<Cell, 'parameters' | 'devLas' | 'wordsPerSecond' | 'tableBytes' | 'loadSeconds'> {
  readonly correct: Int32Array;
  readonly phases?: PhaseTimes;
}

/** Scores and times variants on the test data. */
export async function measureCells(
  { facts, files }: Subject,
  variants: readonly Variant[],
  context: MeasureContext,
): Promise<{ cells: Cell[]; pinned: boolean }> {
  const { store, seed, onDone } = context;
  const test = await readCorpus(files.test);
  const gold = new GoldArcs(test);
  const { runs, pinned } = await takeTurns(variants, onDone, (variant) =>
    runOnce(store.pathOf(facts, variant), variant, test, gold, context),
  );

  const countsOf = (index: number): SentenceCounts => sentenceCounts(test, runs[index][0].correct);
  const cells = variants.map((variant, index): Cell => {
    const [{ parameters, devLas, tableBytes, correct }] = runs[index];
    const baseline = variants.findIndex((other) => sameVariant(other, baselineOf(variant)));
    return {
      treebank: facts.name,
      ...variant,
      model: store.nameOf(facts, variant),
      parameters,
      las: (100 * sum(correct)) / test.words.length,
      devLas,
      p: baseline === index ? undefined : shuffleTest(countsOf(baseline), countsOf(index), { seed }),
      ...speedOf(runs[index]),
      tableBytes,
      loadSeconds: median(runs[index].map((run) => run.loadSeconds)),
      timeShares: sharesOf(runs[index].flatMap((run) => run.phases ?? [])),
    };
  });
  return { cells, pinned };
}

/** Each run loads the model afresh, which times start-up and keeps just one model's tables in memory. */
async function runOnce(
  path: string,
  { float, precompute }: Variant,
  test: Batch,
  gold: GoldArcs,
  { runSeconds, profile }: MeasureContext,
): Promise<Run> {
  const started = performance.now();
  const { model } = await openModel(path);
  const engine = new Engine(model.stages, { float, precompute }, path).loadAll();
  try {
    const loaded = performance.now();
    const { arcs, wordsPerSecond } = await timeParsing(test, (batch) => engine.parse(batch), runSeconds);
    return {
      parameters: sum(Object.values(describeModel(model).stages).map((stage) => stage.parameters)),
      devLas: model.scores.LAS,
      wordsPerSecond,
      tableBytes: engine.tableBytes,
      loadSeconds: (loaded - started) / 1000,
      correct: gold.correctBySentence(arcs),
      phases: profile ? engine.profile(test) : undefined,
    };
  } finally {
    engine.close();
  }
}

function sharesOf(profiles: readonly PhaseTimes[]): PhaseTimes | undefined {
  const total = (phase: keyof PhaseTimes): number => sum(profiles.map((times) => times[phase]));
  const [features, hidden, output] = [total('features'), total('hidden'), total('output')];
  const whole = features + hidden + output;
  return whole > 0 ? { features: features / whole, hidden: hidden / whole, output: output / whole } : undefined;
}
