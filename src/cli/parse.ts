import type { Command } from 'commander';
import { OUTPUT_FORMATS } from '../core/formats/names.js';
import { Engine } from '../core/parser/engine.js';
import { writeToArgument } from '../node/files/output.js';
import { openModel } from '../node/models.js';
import { convert } from '../node/streams/convert.js';
import { inputFor, runnerFor } from '../node/streams/runner.js';
import { threadCount } from '../node/threads/threads.js';
import { type ParsingFlags, parsingOptions, withParsingOptions } from './arguments.js';
import { ParseDisplay } from './parse-display.js';
import { warnOfFlags } from './warnings.js';

const HELP = `
Input formats:
  text     running text; a blank line ends a paragraph
  lines    one sentence on each line
  tokens   one sentence on each line, its tokens between spaces
  conllu   HEAD and DEPREL are predicted, and tags too where UPOS is _; every other byte stays
  jsonl    JSON records, whose text is parsed and whose other fields are kept
Input may be gzipped, UTF-8 or UTF-16, with any line ends.

Examples:
  echo "The cat sat." | featherparse parse
  featherparse parse --model pt notícias.txt -o notícias.conllu
  featherparse parse posts.jsonl.gz --text-field body --to jsonl --threads auto --skip-bad-records`;

export function addParseCommand(program: Command): void {
  withParsingOptions(program.command('parse'))
    .description('parse text, tokens or CoNLL-U into dependency trees')
    .argument('[files...]', 'the input; - or none for standard input')
    .addHelpText('after', HELP)
    .action((files: string[], flags: ParsingFlags, command: Command) => {
      warnOfFlags(command, OUTPUT_FORMATS);
      return parse(files.length > 0 ? files : ['-'], flags);
    });
}

async function parse(files: readonly string[], flags: ParsingFlags): Promise<void> {
  const { output = '-', ...options } = await parsingOptions(flags);
  const engine = await openModel(options.model).then(({ model, file }) => new Engine(model.stages, options, file));
  const runner = await runnerFor(engine, await threadCount(options.threads));
  const inputs = files.map((file) => inputFor(runner, file));
  const display = new ParseDisplay(files, inputs, runner.usage, output);
  const onBadRecord = options.skipBadRecords ? display.skip : undefined;
  try {
    await writeToArgument(output, convert(runner, inputs, { ...options, onWarning: display.warn, onBadRecord }));
  } finally {
    display.stop();
    runner.close();
    // After a failure, a read that is waiting on a quiet pipe would keep the process alive.
    if (files.includes('-')) process.stdin.destroy();
  }
}
