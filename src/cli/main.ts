#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { FeatherparseError, ioError, printable } from '../core/errors.js';
import { packageRoot } from '../node/addon.js';
import { discardUnfinishedFilesAtEnd } from '../node/files/temporary-files.js';

/** Only the command that is named is loaded, because start-up time counts. */
const COMMANDS: Record<string, () => (program: Command) => void> = {
  parse: () => (require('./parse.js') as typeof import('./parse.js')).addParseCommand,
  show: () => (require('./show.js') as typeof import('./show.js')).addShowCommand,
  search: () => (require('./search.js') as typeof import('./search.js')).addSearchCommand,
  train: () => (require('./train.js') as typeof import('./train.js')).addTrainCommand,
  evaluate: () => (require('./evaluate.js') as typeof import('./evaluate.js')).addEvaluateCommand,
  compare: () => (require('./compare.js') as typeof import('./compare.js')).addCompareCommand,
  bench: () => (require('./bench.js') as typeof import('./bench.js')).addBenchCommand,
  study: () => (require('./study.js') as typeof import('./study.js')).addStudyCommand,
  playground: () => (require('./playground.js') as typeof import('./playground.js')).addPlaygroundCommand,
  info: () => (require('./info.js') as typeof import('./info.js')).addInfoCommand,
};

const BAD_DATA = 1;
const BAD_USAGE = 2;

function exitCodeFor(error: unknown): number {
  // Commander has already printed its message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_USAGE;
  if (!(error instanceof FeatherparseError)) throw error;
  console.error(`featherparse: ${printable(error.message)}`);
  return error.code === 'INVALID_ARGUMENT' ? BAD_USAGE : BAD_DATA;
}

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  process.exit(error.code === 'EPIPE' ? 0 : exitCodeFor(ioError('write', 'standard output', error)));
});
// Nor is a closed standard error, which leaves nowhere to report anything.
process.stderr.on('error', () => {});

discardUnfinishedFilesAtEnd();

const { version } = require(`${packageRoot}/package.json`) as { version: string };
const program = new Command('featherparse')
  .description('Fast, trainable Universal Dependencies parsing.')
  .version(version)
  .showHelpAfterError('(add --help for usage)')
  .configureOutput({ outputError: (message, write) => write(message.split('\n').map(printable).join('\n')) })
  .exitOverride();

const [, , named] = process.argv;
for (const add of Object.hasOwn(COMMANDS, named) ? [COMMANDS[named]] : Object.values(COMMANDS)) add()(program);

program.parseAsync().catch((error: unknown) => {
  process.exitCode = exitCodeFor(error);
});
