import { type Command, InvalidArgumentError, Option } from 'commander';
import { INPUT_FORMATS, OUTPUT_FORMATS } from '../core/formats/names.js';
import type { Precompute } from '../core/parser/engine-options.js';
import { readWordList } from '../node/files/word-list.js';
import { DEFAULT_MODEL } from '../node/models.js';
import type { FileOptions } from '../node/streams/convert.js';
import { isThreads, type Threads } from '../node/threads/threads.js';

export function toNumber(text: string): number {
  if (!/^(\d+\.?\d*|\.\d+)$/.test(text)) throw new InvalidArgumentError('Expected a number.');
  return Number(text);
}

export function toList(text: string): string[] {
  return text.split(',').map((item) => item.trim());
}

function toPrecompute(text: string): Precompute {
  if (text === 'none' || text === 'all') return text;
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Expected none, all or a number of words.');
  return Number(text);
}

export function toThreads(text: string): Threads {
  const threads = /^\d+$/.test(text) ? Number(text) : text;
  if (!isThreads.accepts(threads)) throw new InvalidArgumentError(`Expected ${isThreads.expected}.`);
  return threads as Threads;
}

type WordLists = 'wholeWords' | 'abbreviations';

export type ParsingFlags = Omit<FileOptions, WordLists> & Partial<Record<WordLists, string>>;

/** Reads the files that the flags name. */
export async function parsingOptions({ wholeWords, abbreviations, ...flags }: ParsingFlags): Promise<FileOptions> {
  return {
    ...flags,
    wholeWords: wholeWords === undefined ? undefined : await readWordList(wholeWords),
    abbreviations: abbreviations === undefined ? undefined : await readWordList(abbreviations),
  };
}

/** The options that `parse` and `bench` share. */
export function withParsingOptions(command: Command): Command {
  return command
    .option('-m, --model <name|file>', 'a bundled model or a model file', DEFAULT_MODEL)
    .addOption(
      new Option('--from <format>', 'the input format (default: by extension, else by content)').choices(INPUT_FORMATS),
    )
    .addOption(new Option('--to <format>', 'the output format').choices(OUTPUT_FORMATS).default('conllu'))
    .option(
      '--precompute <none|N|all>',
      'tables for no words, the N commonest, or all (default: all, up to 128 MB)',
      toPrecompute,
    )
    .option('--threads <N|auto>', 'threads that parse; the output is the same for any number', toThreads, 1)
    .option('--float', 'run the literal float network, without tables or quantising')
    .option('--retag', 'predict tags and lemmas even where CoNLL-U has them')
    .option('--confidence', 'give each arc a confidence from 0 to 1, in JSON Lines output')
    .option('--text-field <name>', 'the field of a JSON Lines record that holds its text (default: text)')
    .option('--output-field <name>', 'the field that is added to each record (default: sentences)')
    .option('--skip-bad-records', 'report a malformed record, sentence or line and go on, rather than stop')
    .option('--whole-words <file>', 'words to keep whole, one on each line')
    .option('--abbreviations <file>', 'abbreviations that end no sentence, one on each line')
    .option('-o, --output <file>', 'write to this file, which may be the input');
}
