import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { mean, sampleStandardDeviation } from 'simple-statistics';
import { FeatherparseError } from '../core/errors.js';
import { languageOf, STAGES, type StageName } from '../core/model/model.js';
import type { Kernel } from '../core/native.js';
import { Engine, type Usage } from '../core/parser/engine.js';
import { sum } from '../core/sum.js';
import { checkWritable, writeToArgument, writeWhole } from '../node/files/output.js';
import { discard, watchUnfinished } from '../node/files/temporary-files.js';
import { openModel } from '../node/models.js';
import { convert, type FileOptions } from '../node/streams/convert.js';
import { inputFor, type Runner, runnerFor } from '../node/streams/runner.js';
import { threadCount } from '../node/threads/threads.js';
import { onOneCore, RUNS, timePasses } from './speed.js';

const LEAST_RUN_SECONDS = 0.3;

/** What `bench --json` prints. */
export interface BenchResult {
  readonly kernel: Kernel;
  readonly threads: number;
  readonly words: number;
  /** The speed in native code of one thread, times the number of threads. */
  readonly coreWordsPerSecond: number;
  readonly coreWordsPerSecondSpread: number;
  readonly totalWordsPerSecond: number;
  readonly totalWordsPerSecondSpread: number;
  /** Of the time from file to file, from 0 to 1. `io` is reading, writing and waiting. */
  readonly shares: Readonly<Record<StageName | 'io', number>>;
  readonly runs: number;
  readonly pinned: boolean;
  readonly loadSeconds: number;
  readonly tableBytes: number;
}

/** Times parsing a file into a file, after a run to warm up, and within that the native core alone. */
export async function bench(path: string, given: FileOptions): Promise<BenchResult> {
  const options = given.skipBadRecords ? { ...given, onBadRecord: (): void => {} } : given;
  if (options.output) checkWritable(options.output);
  const threads = await threadCount(options.threads);
  const loadStarted = performance.now();
  const { model, file } = await openModel(options.model);
  const engine = new Engine(model.stages, { ...options, language: languageOf(model) }, file).loadAll();
  const loadSeconds = (performance.now() - loadStarted) / 1000;
  const runner = await runnerFor(engine, threads);

  const scratch = await mkdtemp(join(tmpdir(), 'featherparse-'));
  watchUnfinished(scratch);
  try {
    const input = path === '-' ? join(scratch, 'standard input') : path;
    if (path === '-') await pipeline(process.stdin, createWriteStream(input));
    const output = join(scratch, 'output');
    const parsed = () => convert(runner, [inputFor(runner, input, options.encoding)], options);
    const pass = async (): Promise<void> => {
      await writeWhole(output, parsed());
      if (runner.usage.words === 0)
        throw new FeatherparseError('INVALID_DATA', 'there are no words to time', { file: input });
      // Replacing a file makes some file systems flush it, which would time the disk.
      await rm(output);
    };
    const measure = async (pinned: boolean) => ({ ...(await timeRuns(pass, runner, threads)), pinned });
    const speeds = await (threads === 1 ? onOneCore(measure) : measure(false));
    // Last, and once, because it may name the input.
    if (options.output) await writeToArgument(options.output, parsed());
    return { kernel: engine.kernel, threads, ...speeds, loadSeconds, tableBytes: engine.tableBytes };
  } finally {
    runner.close();
    engine.close();
    discard(scratch);
  }
}

/** Speeds are means over `runs`; a spread is the standard deviation of those runs, in words a second. */
async function timeRuns(pass: () => Promise<void>, runner: Runner, threads: number) {
  /** Its figures are for one pass over the file. */
  const run = async () => {
    const before = { ...runner.usage };
    const { passes, seconds } = await timePasses(pass, LEAST_RUN_SECONDS);
    const used = (name: keyof Usage): number => (runner.usage[name] - before[name]) / passes;
    return { words: used('words'), seconds: seconds / passes, stages: STAGES.map((stage) => used(stage) / threads) };
  };
  await run();
  const runs: Awaited<ReturnType<typeof run>>[] = [];
  while (runs.length < RUNS) runs.push(await run());

  const core = runs.map(({ words, stages }) => words / sum(stages));
  const total = runs.map(({ words, seconds }) => words / seconds);
  const seconds = sum(runs.map((each) => each.seconds));
  const shares = STAGES.map((stage, i) => [stage, sum(runs.map(({ stages }) => stages[i])) / seconds] as const);
  const io = 1 - sum(shares.map(([, share]) => share));
  return {
    words: runs[0].words,
    coreWordsPerSecond: mean(core),
    coreWordsPerSecondSpread: sampleStandardDeviation(core),
    totalWordsPerSecond: mean(total),
    totalWordsPerSecondSpread: sampleStandardDeviation(total),
    shares: { ...Object.fromEntries(shares), io } as BenchResult['shares'],
    runs: RUNS,
  };
}
