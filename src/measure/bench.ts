import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { mean, sampleStandardDeviation } from 'simple-statistics';
import { FeatherparseError } from '../core/errors.js';
import { STAGES, type StageName } from '../core/model/model.js';
import type { Kernel } from '../core/native.js';
import { Engine, type Usage } from '../core/parser/engine.js';
import { sum } from '../core/sum.js';
import { checkWritable, writeToArgument, writeWhole } from '../node/files/output.js';
import { discard, watchUnfinished } from '../node/files/temporary-files.js';
import { openModel } from '../node/models.js';
import { type Conversion, convert, type FileOptions } from '../node/streams/convert.js';
import { inputFor, type Runner, runnerFor } from '../node/streams/runner.js';
import { threadCount } from '../node/threads/threads.js';
import { onOneCore, RUNS, timePasses } from './speed.js';

const LEAST_RUN_SECONDS = 0.3;

/** Speeds are means over `runs`; a spread is the standard deviation of those runs, in words a second. */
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
  const engine = new Engine(model.stages, options, file).loadAll();
  const loadSeconds = (performance.now() - loadStarted) / 1000;
  const runner = await runnerFor(engine, threads);

  const scratch = await mkdtemp(join(tmpdir(), 'featherparse-'));
  watchUnfinished(scratch);
  try {
    const input = path === '-' ? join(scratch, 'standard input') : path;
    if (path === '-') await pipeline(process.stdin, createWriteStream(input));
    const run = (): Promise<Run> => timeRun(runner, threads, input, join(scratch, 'output'), options);
    const measure = async (pinned: boolean): Promise<BenchResult> => {
      await run();
      const runs: Run[] = [];
      while (runs.length < RUNS) runs.push(await run());
      const core = runs.map((each) => each.words / sum(Object.values(each.stages)));
      const total = runs.map((each) => each.words / each.seconds);
      return {
        kernel: engine.kernel,
        threads,
        words: runs[0].words,
        coreWordsPerSecond: mean(core),
        coreWordsPerSecondSpread: sampleStandardDeviation(core),
        totalWordsPerSecond: mean(total),
        totalWordsPerSecondSpread: sampleStandardDeviation(total),
        shares: sharesOf(runs),
        runs: RUNS,
        pinned,
        loadSeconds,
        tableBytes: engine.tableBytes,
      };
    };
    const result = await (threads === 1 ? onOneCore(measure) : measure(false));
    // Last, and once, because it may name the input.
    const parsed = convert(runner, [inputFor(runner, input, options.encoding)], options);
    if (options.output) await writeToArgument(options.output, parsed);
    return result;
  } finally {
    runner.close();
    engine.close();
    discard(scratch);
  }
}

/** For one pass over the file. */
interface Run {
  readonly words: number;
  readonly seconds: number;
  readonly stages: Readonly<Record<StageName, number>>;
}

function byStage(figure: (stage: StageName) => number): Record<StageName, number> {
  return Object.fromEntries(STAGES.map((stage) => [stage, figure(stage)])) as Record<StageName, number>;
}

function sharesOf(runs: readonly Run[]): BenchResult['shares'] {
  const seconds = sum(runs.map((run) => run.seconds));
  const shares = byStage((stage) => sum(runs.map((run) => run.stages[stage])) / seconds);
  return { ...shares, io: 1 - sum(Object.values(shares)) };
}

async function timeRun(
  runner: Runner,
  threads: number,
  input: string,
  output: string,
  conversion: Conversion,
): Promise<Run> {
  const before = { ...runner.usage };
  const pass = async (): Promise<void> => {
    await writeWhole(output, convert(runner, [inputFor(runner, input, conversion.encoding)], conversion));
    if (runner.usage.words === 0)
      throw new FeatherparseError('INVALID_DATA', 'there are no words to time', { file: input });
    // Replacing a file makes some file systems flush it, which would time the disk.
    await rm(output);
  };
  const { passes, seconds } = await timePasses(pass, LEAST_RUN_SECONDS);
  const used = (name: keyof Usage): number => (runner.usage[name] - before[name]) / passes;
  return { words: used('words'), seconds: seconds / passes, stages: byStage((stage) => used(stage) / threads) };
}
