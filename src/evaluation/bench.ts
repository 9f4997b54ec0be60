import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Batch } from '../document/batch.js';
import { FeatherparseError } from '../errors.js';
import { fileInput } from '../formats/input.js';
import { writeWhole } from '../formats/output.js';
import { openModel } from '../model/open.js';
import type { Kernel } from '../native/types.js';
import { type Conversion, convert } from '../pipeline/convert.js';
import { Engine, type EngineOptions } from '../pipeline/engine.js';
import { onOneCore, RUNS, spreadOf, timePasses } from './speed.js';

const LEAST_RUN_SECONDS = 0.3;

export interface BenchOptions extends EngineOptions, Conversion {
  readonly model: string;
  /** Where the parsed file goes. The default is a temporary file. */
  readonly output?: string;
}

/** Speeds are means over `runs`; a spread is the standard deviation of those runs, in words a second. */
export interface BenchResult {
  readonly kernel: Kernel;
  readonly words: number;
  readonly coreWordsPerSecond: number;
  readonly coreSpread: number;
  readonly totalWordsPerSecond: number;
  readonly totalSpread: number;
  readonly runs: number;
  readonly pinned: boolean;
  readonly loadSeconds: number;
  readonly tableBytes: number;
}

/** Times parsing a file into a file, after a run to warm up, and within that the native core alone. */
export async function bench(path: string, options: BenchOptions): Promise<BenchResult> {
  const loadStarted = performance.now();
  const { model, file } = await openModel(options.model);
  const engine = new Engine(model.stages, options, file);
  const loadSeconds = (performance.now() - loadStarted) / 1000;

  const scratch = await mkdtemp(join(tmpdir(), 'featherparse-'));
  try {
    const input = path === '-' ? join(scratch, 'standard input') : path;
    if (path === '-') await pipeline(process.stdin, createWriteStream(input));
    const run = (output: string): Promise<Run> => timeRun(engine, input, output, options);
    const result = await onOneCore(async (pinned) => {
      const runs: Run[] = [];
      for (let i = 0; i <= RUNS; i++) runs.push(await run(join(scratch, 'output')));
      const core = spreadOf(runs.slice(1).map((each) => each.core));
      const total = spreadOf(runs.slice(1).map((each) => each.total));
      return {
        kernel: engine.kernel,
        words: runs[0].words,
        coreWordsPerSecond: core.mean,
        coreSpread: core.deviation,
        totalWordsPerSecond: total.mean,
        totalSpread: total.deviation,
        runs: RUNS,
        pinned,
        loadSeconds,
        tableBytes: engine.tableBytes,
      };
    });
    // Last, and once, because it may name the input.
    if (options.output) await writeWhole(options.output, convert(engine, [fileInput(input)], options));
    return result;
  } finally {
    engine.close();
    await rm(scratch, { recursive: true, force: true });
  }
}

interface Run {
  readonly words: number;
  readonly core: number;
  readonly total: number;
}

async function timeRun(engine: Engine, input: string, output: string, conversion: Conversion): Promise<Run> {
  let words = 0;
  let coreSeconds = 0;
  const timed = {
    parse(batch: Batch): Batch {
      const started = performance.now();
      const parsed = engine.parse(batch);
      coreSeconds += (performance.now() - started) / 1000;
      words += batch.words.length;
      return parsed;
    },
  };
  const pass = async (): Promise<void> => {
    await writeWhole(output, convert(timed, [fileInput(input)], conversion));
    if (words === 0) throw new FeatherparseError('INVALID_DATA', 'there are no words to time', { file: input });
    // Replacing a file makes some file systems flush it, which would time the disk.
    await rm(output);
  };
  const { passes, seconds } = await timePasses(pass, LEAST_RUN_SECONDS);
  return { words: words / passes, core: words / coreSeconds, total: words / seconds };
}
