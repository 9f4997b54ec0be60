import type { Command } from 'commander';
import { INPUT_FORMATS } from '../core/formats/names.js';
import { languageOf } from '../core/model/model.js';
import { Engine } from '../core/parser/engine.js';
import { type Listing, listInputs } from '../node/files/folders.js';
import type { Input } from '../node/files/input.js';
import { writeToArgument } from '../node/files/output.js';
import { openModel } from '../node/models.js';
import { convert, type Run } from '../node/streams/convert.js';
import { inputFor, type Runner, runnerFor } from '../node/streams/runner.js';
import { threadCount } from '../node/threads/threads.js';
import { type ParsingFlags, parsingOptions, withParsingOptions } from './arguments.js';
import { ParseDisplay } from './parse-display.js';

const HELP = `
Input formats:
  text     running text; a blank line ends a paragraph
  lines    one sentence on each line
  tokens   one sentence on each line, its tokens between spaces
  conllu   HEAD and DEPREL are predicted, and missing lemmas, and tags where UPOS is _; every other byte stays
  jsonl    JSON records, whose text is parsed and whose other fields are kept
  json     an array of such records or of strings, or one record
  csv, tsv a record in each row, under a header that names --text-field
  markdown, html
           the prose, without code blocks or tags; JSON output has each word's line and column
A folder is read with all that is in it. Input may be gzipped, and have any line ends. -o may name an input only where
nothing is lost: CoNLL-U to CoNLL-U without --retag, or JSON Lines to JSON Lines, and neither with --skip-bad-records.

Examples:
  echo "The cat sat." | featherparse parse
  featherparse parse --model pt notícias.txt -o notícias.conllu
  featherparse parse reviews.csv --text-field review --id-field id -o words.csv
  featherparse parse docs/ -o docs.jsonl
  featherparse parse --encoding windows-1252 letter.txt -o letter.html
  featherparse parse posts.jsonl.gz --text-field body --threads auto --skip-bad-records -o parsed.jsonl.gz`;

export function addParseCommand(program: Command): void {
  withParsingOptions(program.command('parse'))
    .description('parse text, records, markup or CoNLL-U into dependency trees')
    .argument('[files...]', 'files or folders; - or none for standard input')
    .addHelpText('after', HELP)
    .action((paths: string[], flags: ParsingFlags) => runParser(inputsOf(paths, flags), flags, convert));
}

export function inputsOf(paths: readonly string[], { from, output }: Pick<ParsingFlags, 'from' | 'output'>): Listing {
  return listInputs(paths, from ? [from] : INPUT_FORMATS, true, output);
}

export type Work = (runner: Runner, inputs: readonly Input[], run: Run) => AsyncGenerator<Buffer>;

/** Opens the model and the inputs, and writes what `work` makes of them. */
export async function runParser(
  { files, namesFiles, notes }: Listing,
  flags: ParsingFlags,
  work: Work,
  isEscaped = false,
): Promise<void> {
  const { output = '-', ...options } = await parsingOptions(files, flags);
  const engine = await openModel(options.model).then(
    ({ model, file }) => new Engine(model.stages, { ...options, language: languageOf(model) }, file),
  );
  const runner = await runnerFor(engine, await threadCount(options.threads));
  const inputs = files.map((file) => inputFor(runner, file, options.encoding));
  const display = new ParseDisplay(files, inputs, runner.usage, output);
  for (const note of notes) display.warn(note);
  if (options.confidence && options.to !== 'jsonl') display.warn('only --to jsonl has a place for --confidence');
  const onBadRecord = options.skipBadRecords ? display.skip : undefined;
  try {
    await writeToArgument(
      output,
      work(runner, inputs, { ...options, output, namesFiles, onWarning: display.warn, onBadRecord }),
      isEscaped,
    );
  } finally {
    display.stop();
    runner.close();
    // After a failure, a read that is waiting on a quiet pipe would keep the process alive.
    if (files.includes('-')) process.stdin.destroy();
  }
}
