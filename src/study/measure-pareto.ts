import type { Batch } from '../core/batch/batch.js';
import { FeatherparseError } from '../core/errors.js';
import { describeModel } from '../core/model/info.js';
import { Engine } from '../core/parser/engine.js';
import { sum } from '../core/sum.js';
import { GoldArcs } from '../evaluation/attachment.js';
import { type SentenceCounts, shuffleTest } from '../evaluation/significance.js';
import { openModel } from '../node/models.js';
import { readCorpus } from '../training/data/corpus.js';
import { readLedger } from './ledger.js';
import type { MeasureContext } from './measure.js';
import type { Cell, ParetoFigures } from './results.js';
import { readDev, type Subject } from './subject.js';
import { median, sentenceCounts, speedOf, takeTurns, timeParsing } from './timing.js';
import type { Variant } from './variant.js';

interface Pass {
  readonly correct: Int32Array;
  readonly wordsPerSecond: number;
}

interface Run extends Pick<Cell, 'parameters' | 'tableBytes' | 'loadSeconds'> {
  readonly dev: Pass;
  readonly test: Pass;
}

/** Scores and times models from bare words, on the dev and the test data, and adds what training them cost. */
export async function measureParetoCells(
  subject: Subject,
  variants: readonly Variant[],
  { store, seed, runSeconds, onDone }: MeasureContext,
): Promise<{ cells: Cell[]; pinned: boolean }> {
  const { facts, files } = subject;
  const costs = variants.map((variant) => trainingFigures(store.pathOf(facts, variant)));
  const [dev, test] = [await readDev(subject), await readCorpus(files.test)];
  const { runs, pinned } = await takeTurns(variants, onDone, (variant) =>
    runOnce(store.pathOf(facts, variant), variant, { dev, test }, runSeconds),
  );

  const devCorrect = runs.map(([first]) => sum(first.dev.correct));
  const best = devCorrect.indexOf(Math.max(...devCorrect));
  const countsOf = (index: number): SentenceCounts => sentenceCounts(test, runs[index][0].test.correct);
  const cells = variants.map((variant, index): Cell => {
    const [first] = runs[index];
    const devSpeed = speedOf(runs[index].map((run) => run.dev));
    return {
      treebank: facts.name,
      ...variant,
      model: store.nameOf(facts, variant),
      parameters: first.parameters,
      las: (100 * sum(first.test.correct)) / test.words.length,
      devLas: (100 * devCorrect[index]) / dev.words.length,
      p: index === best ? undefined : shuffleTest(countsOf(best), countsOf(index), { seed }),
      ...speedOf(runs[index].map((run) => run.test)),
      devWordsPerSecond: devSpeed.wordsPerSecond,
      devWordsPerSecondSpread: devSpeed.wordsPerSecondSpread,
      tableBytes: first.tableBytes,
      loadSeconds: median(runs[index].map((run) => run.loadSeconds)),
      ...costs[index],
    };
  });
  return { cells, pinned };
}

function trainingFigures(path: string): Omit<ParetoFigures, `dev${string}`> {
  const ledger = readLedger(path);
  if (!ledger) throw new FeatherparseError('INVALID_MODEL', 'the record of its training cost is gone', { file: path });
  const { cost, epochs, resumes, trainedOn } = ledger;
  const { joules, source, seconds, cpuSeconds } = cost;
  return {
    joules,
    energySource: source,
    trainSeconds: seconds,
    trainCpuSeconds: cpuSeconds,
    epochs,
    resumes,
    trainedOn,
  };
}

/** A model with a tagger replaces every gold tag first, within the time. One without reads no tags. */
async function runOnce(
  path: string,
  { float, precompute }: Variant,
  data: { dev: Batch; test: Batch },
  runSeconds: number,
): Promise<Run> {
  const started = performance.now();
  const { model } = await openModel(path);
  const engine = new Engine(model.stages, { float, precompute }, path).loadAll();
  try {
    const loadSeconds = (performance.now() - started) / 1000;
    const pass = async (batch: Batch): Promise<Pass> => {
      const { arcs, wordsPerSecond } = await timeParsing(
        batch,
        (words) => engine.parse(engine.has('tag') ? engine.tag(words, true) : words),
        runSeconds,
      );
      return { correct: new GoldArcs(batch).correctBySentence(arcs), wordsPerSecond };
    };
    return {
      dev: await pass(data.dev),
      test: await pass(data.test),
      parameters: sum(Object.values(describeModel(model).stages).map((stage) => stage.parameters)),
      tableBytes: engine.tableBytes,
      loadSeconds,
    };
  } finally {
    engine.close();
  }
}
