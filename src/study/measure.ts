// How every study scores and times its models.
import { mean, median, sampleStandardDeviation } from 'simple-statistics';
import { type Batch, wordCount } from '../core/batch/batch.js';
import { FeatherparseError } from '../core/errors.js';
import { describeModel } from '../core/model/info.js';
import { predictsTags } from '../core/model/model.js';
import type { PhaseTimes } from '../core/native.js';
import { Engine } from '../core/parser/engine.js';
import { sum } from '../core/sum.js';
import { GoldArcs } from '../evaluation/attachment.js';
import { shuffleTest } from '../evaluation/significance.js';
import { onOneCore, RUNS, timePasses } from '../measure/speed.js';
import { openModel } from '../node/models.js';
import { readCorpus } from '../training/data/corpus.js';
import { readLedger } from './models/ledger.js';
import type { ModelStore } from './models/store.js';
import type { Cell, Results, Variant } from './results/schema.js';
import { readDev, type Subject } from './subject.js';
import { baselineOf, sameVariant } from './variant.js';

interface Context extends Pick<Results, 'study' | 'settings'> {
  readonly store: ModelStore;
  readonly runSeconds: number;
  readonly onDone: (done: number) => void;
}

interface Pass {
  readonly las: number;
  /** For each sentence. */
  readonly correct: Int32Array;
  readonly wordsPerSecond: number;
}

type Run = Awaited<ReturnType<typeof runOnce>>;

/** Runs each variant five times on one core. They take turns, so that a machine that drifts favours none. */
export async function measureCells(
  subject: Subject,
  variants: readonly Variant[],
  context: Context,
): Promise<{ cells: Cell[]; pinned: boolean }> {
  const { facts, files } = subject;
  const { study, settings, store, onDone } = context;
  const paths = variants.map((variant) => store.pathOf(facts, variant));
  const costs = study === 'pareto' ? paths.map(trainingFigures) : [];
  const data = { dev: study === 'pareto' ? await readDev(subject) : undefined, test: await readCorpus(files.test) };
  const runs = variants.map((): Run[] => []);
  const pinned = await onOneCore(async (isPinned) => {
    for (let turn = 0; turn < RUNS * variants.length; turn++) {
      const index = turn % variants.length;
      runs[index].push(await runOnce(paths[index], variants[index], data, context));
      onDone((turn + 1) / (RUNS * variants.length));
    }
    return isPinned;
  });

  const { sentenceStarts } = data.test;
  const lengths = sentenceStarts.subarray(1).map((end, sentence) => end - sentenceStarts[sentence]);
  const counts = runs.map(([{ test }]) => ({ correct: test.correct, gold: lengths, system: lengths }));
  const devScores = runs.map(([{ dev }]) => dev?.las ?? 0);
  const cells = variants.map((variant, index): Cell => {
    const [{ parameters, test, devLas, tableBytes }] = runs[index];
    const baseline = data.dev
      ? devScores.indexOf(Math.max(...devScores))
      : variants.findIndex((other) => sameVariant(other, baselineOf(variant)));
    const devSpeed = data.dev && speedOf(runs[index].flatMap((run) => run.dev ?? []));
    return {
      treebank: facts.name,
      ...variant,
      model: store.nameOf(facts, variant),
      parameters,
      las: test.las,
      devLas,
      p: baseline === index ? undefined : shuffleTest(counts[baseline], counts[index], { seed: settings.seed }),
      ...speedOf(runs[index].map((run) => run.test)),
      devWordsPerSecond: devSpeed?.wordsPerSecond,
      devWordsPerSecondSpread: devSpeed?.wordsPerSecondSpread,
      tableBytes,
      loadSeconds: median(runs[index].map((run) => run.loadSeconds)),
      timeShares: sharesOf(runs[index].flatMap((run) => run.phases ?? [])),
      ...costs[index],
    };
  });
  return { cells, pinned };
}

/**
 * Each run loads the model afresh, which times start-up and keeps just one model's tables in memory. A model with a
 * tagger replaces every gold tag first, within the time.
 */
async function runOnce(
  path: string,
  { float, precompute }: Variant,
  data: { dev?: Batch; test: Batch },
  { study, runSeconds }: Context,
) {
  const started = performance.now();
  const { model } = await openModel(path);
  const engine = new Engine(model.stages, { float, precompute }, path).loadAll();
  const loadSeconds = (performance.now() - started) / 1000;
  const parse = (words: Batch) => engine.run(words, { retag: predictsTags(model.stages) });
  const pass = async (batch: Batch): Promise<Pass> => {
    const { parsed, wordsPerSecond } = await timeParsing(batch, parse, runSeconds);
    const correct = new GoldArcs(batch).correctBySentence(parsed);
    return { las: (100 * sum(correct)) / wordCount(batch), correct, wordsPerSecond };
  };
  try {
    const dev = data.dev && (await pass(data.dev));
    return {
      dev,
      devLas: dev?.las ?? model.scores.LAS,
      test: await pass(data.test),
      parameters: sum(Object.values(describeModel(model).stages).map((stage) => stage.parameters)),
      tableBytes: engine.tableBytes,
      loadSeconds,
      phases: study === 'precompute' ? engine.profile(data.test) : undefined,
    };
  } finally {
    engine.close();
  }
}

export async function timeParsing(
  batch: Batch,
  parse: (batch: Batch) => Batch,
  runSeconds: number,
): Promise<{ parsed: Batch; wordsPerSecond: number }> {
  const started = performance.now();
  const parsed = parse(batch);
  const first = (performance.now() - started) / 1000;
  // A short first pass only warms up. In a long one, warming up is too small a part to matter.
  const { passes, seconds } =
    first >= runSeconds ? { passes: 1, seconds: first } : await timePasses(() => parse(batch), runSeconds);
  return { parsed, wordsPerSecond: (passes * wordCount(batch)) / seconds };
}

function speedOf(passes: readonly Pass[]): Pick<Cell, keyof Cell & `wordsPerSecond${string}`> {
  const speeds = passes.map((pass) => pass.wordsPerSecond);
  return {
    wordsPerSecond: Math.round(mean(speeds)),
    wordsPerSecondSpread: Math.round(sampleStandardDeviation(speeds)),
    wordsPerSecondRuns: speeds.map(Math.round),
  };
}

function sharesOf(profiles: readonly PhaseTimes[]): PhaseTimes | undefined {
  const total = (phase: keyof PhaseTimes): number => sum(profiles.map((times) => times[phase]));
  const [features, hidden, output] = [total('features'), total('hidden'), total('output')];
  const whole = features + hidden + output;
  return whole > 0 ? { features: features / whole, hidden: hidden / whole, output: output / whole } : undefined;
}

function trainingFigures(path: string): Partial<Cell> {
  const ledger = readLedger(path);
  if (!ledger) throw new FeatherparseError('INVALID_MODEL', 'the record of its training cost is gone', { file: path });
  const { cost, ...history } = ledger;
  const { joules, source, seconds, cpuSeconds } = cost;
  return { joules, energySource: source, trainSeconds: seconds, trainCpuSeconds: cpuSeconds, ...history };
}
