import type { Batch } from '../document/batch.js';
import { GoldArcs } from '../evaluation/attachment.js';
import { type SentenceCounts, shuffleTest, sum } from '../evaluation/significance.js';
import { onOneCore, RUNS, spreadOf, timePasses } from '../evaluation/speed.js';
import { describeModel } from '../model/info.js';
import { openModel } from '../model/open.js';
import type { PhaseTimes } from '../native/types.js';
import { Engine } from '../pipeline/engine.js';
import { readCorpus } from '../training/corpus.js';
import type { ModelStore } from './model-store.js';
import type { Cell } from './results.js';
import type { Subject } from './subject.js';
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

/** Scores and times variants on the test data. They take turns, so that a machine that drifts favours none. */
export async function measureCells(
  { facts, testFiles }: Subject,
  variants: readonly Variant[],
  context: MeasureContext,
): Promise<{ cells: Cell[]; pinned: boolean }> {
  const { store, seed, onDone } = context;
  const test = await readCorpus(testFiles);
  const gold = new GoldArcs(test);
  const runs = variants.map((): Run[] => []);
  const pinned = await onOneCore(async (isPinned) => {
    for (let turn = 0; turn < RUNS * variants.length; turn++) {
      const index = turn % variants.length;
      runs[index].push(await runOnce(store.pathOf(facts, variants[index]), variants[index], test, gold, context));
      onDone((turn + 1) / (RUNS * variants.length));
    }
    return isPinned;
  });

  const lengths = test.sentenceStarts.subarray(1).map((end, sentence) => end - test.sentenceStarts[sentence]);
  const countsOf = (index: number): SentenceCounts => {
    return { correct: runs[index][0].correct, gold: lengths, system: lengths };
  };
  const cells = variants.map((variant, index): Cell => {
    const [{ parameters, devLas, tableBytes, correct }] = runs[index];
    const baseline = variants.findIndex((other) => sameVariant(other, baselineOf(variant)));
    const speeds = runs[index].map((run) => run.wordsPerSecond);
    const { mean, deviation } = spreadOf(speeds);
    return {
      treebank: facts.name,
      ...variant,
      model: store.nameOf(facts, variant),
      parameters,
      las: (100 * sum(correct)) / test.words.length,
      devLas,
      p: baseline === index ? undefined : shuffleTest(countsOf(baseline), countsOf(index), { seed }),
      wordsPerSecond: Math.round(mean),
      wordsPerSecondSpread: Math.round(deviation),
      wordsPerSecondRuns: speeds.map(Math.round),
      tableBytes,
      loadSeconds: runs[index].map((run) => run.loadSeconds).sort((a, b) => a - b)[RUNS >> 1],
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
    const { arcs } = engine.parse(test);
    const first = { passes: 1, seconds: (performance.now() - loaded) / 1000 };
    // A short first pass only warms up. In a long one, warming up is too small a part to matter.
    const { passes, seconds } =
      first.seconds >= runSeconds ? first : await timePasses(() => engine.parse(test), runSeconds);
    return {
      parameters: sum(Object.values(describeModel(model).stages).map((stage) => stage.parameters)),
      devLas: model.scores.LAS,
      wordsPerSecond: (passes * test.words.length) / seconds,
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
