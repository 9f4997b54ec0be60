#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { FeatherparseError, ioError, printable } from '../errors.js';
import { discardUnfinishedFilesAtEnd } from '../formats/temporary-files.js';
import { packageRoot } from '../native/addon.js';
import { addBenchCommand } from './bench.js';
import { addCompareCommand } from './compare.js';
import { addEvaluateCommand } from './evaluate.js';
import { addInfoCommand } from './info.js';
import { addParseCommand } from './parse.js';
import { addShowCommand } from './show.js';
import { addStudyCommand } from './study.js';
import { addTrainCommand } from './train.js';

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

addParseCommand(program);
addShowCommand(program);
addTrainCommand(program);
addEvaluateCommand(program);
addCompareCommand(program);
addBenchCommand(program);
addStudyCommand(program);
addInfoCommand(program);

program.parseAsync().catch((error: unknown) => {
  process.exitCode = exitCodeFor(error);
});
