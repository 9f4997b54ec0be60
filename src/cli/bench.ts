import type { Command } from 'commander';
import { FeatherparseError } from '../core/errors.js';
import type { BenchResult } from '../measure/bench.js';
import { printLine } from '../node/files/output.js';
import { refuseOverwriting } from '../node/files/overwrite.js';
import { modelPath } from '../node/installed.js';
import { type ParsingFlags, parsingOptions, withParsingOptions } from './arguments.js';
import { count, fields } from './text.js';

const HELP = `
A single thread is pinned to a core where the system allows it. Each speed is the mean of five runs after one to warm
up, with their standard deviation; a run repeats a small file until it has taken 0.3 s. Loading is timed apart.

Example:
  featherparse bench test.conllu --precompute 1000`;

function describe(result: BenchResult): string {
  const speed = (mean: number, spread: number): string => `${count(mean)} ± ${count(spread)} words a second`;
  return fields([
    ['Kernel', `${result.kernel}, ${result.pinned ? 'pinned to one core' : 'not pinned'}`],
    ['Threads', count(result.threads)],
    ['Words', count(result.words)],
    ['Core', speed(result.coreWordsPerSecond, result.coreWordsPerSecondSpread)],
    ['File to file', speed(result.totalWordsPerSecond, result.totalWordsPerSecondSpread)],
    [
      'Time',
      Object.entries(result.shares)
        .map(([part, share]) => `${part} ${Math.round(100 * share)}%`)
        .join(', '),
    ],
    ['Loading', `${count(result.loadSeconds * 1000)} ms, ${(result.tableBytes / 2 ** 20).toFixed(1)} MB of tables`],
  ]);
}

export function addBenchCommand(program: Command): void {
  withParsingOptions(program.command('bench'))
    .description('measure parsing speed on a file: the core alone, and file to file')
    .argument('[file]', 'the input, or - for standard input', '-')
    .option('--json', 'print JSON')
    .addHelpText('after', HELP)
    .action(async (file: string, options: ParsingFlags & { json?: boolean }) => {
      if (options.output === '-')
        throw new FeatherparseError('INVALID_ARGUMENT', 'the figures go to standard output, so -o must name a file');
      refuseOverwriting(
        ['-'],
        [file, modelPath(options.model), options.wholeWords, options.abbreviations, options.lemmas],
      );
      const { bench } = await import('../measure/bench.js');
      const result = await bench(file, await parsingOptions([file], options));
      await printLine(options.json ? JSON.stringify(result, null, 2) : describe(result));
    });
}
