import { type Command, InvalidArgumentError, Option } from 'commander';
import { INPUT_FORMATS, OUTPUT_FORMATS } from '../core/formats/names.js';
import type { Precompute } from '../core/parser/engine-options.js';
import { isEncoding } from '../node/files/decode.js';
import { outputFormat } from '../node/files/detect.js';
import { readOverrides } from '../node/files/lexicon-file.js';
import { checkReadable, refuseLossInPlace, refuseOverwriting } from '../node/files/overwrite.js';
import { readWordList } from '../node/files/word-list.js';
import { modelPath } from '../node/installed.js';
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

function toEncoding(text: string): string {
  if (!isEncoding.accepts(text)) throw new InvalidArgumentError(`Expected ${isEncoding.expected}.`);
  return text;
}

export function encodingOption(): Option {
  const help = 'of input without a byte order mark, such as windows-1252 or shift_jis (default: UTF-8)';
  return new Option('--encoding <label>', help).argParser(toEncoding);
}

type WordLists = 'wholeWords' | 'abbreviations' | 'lemmas';

export type ParsingFlags = Omit<FileOptions, WordLists> & Partial<Record<WordLists, string>>;

/** Checks all the files of the run, and reads the word lists. */
export async function parsingOptions(
  files: readonly string[],
  { wholeWords, abbreviations, lemmas, ...flags }: ParsingFlags,
): Promise<FileOptions> {
  const to = outputFormat(flags, 'conllu');
  refuseOverwriting([flags.output ?? '-'], [modelPath(flags.model), wholeWords, abbreviations, lemmas]);
  checkReadable(files);
  await refuseLossInPlace(files, { ...flags, to });
  return {
    ...flags,
    to,
    wholeWords: wholeWords === undefined ? undefined : await readWordList(wholeWords),
    abbreviations: abbreviations === undefined ? undefined : await readWordList(abbreviations),
    lemmas: lemmas === undefined ? undefined : await readOverrides(lemmas),
  };
}

function formatOption(): Option {
  const help = 'the output format (default: by the extension of -o, else conllu)';
  return new Option('--to <format>', help).choices(OUTPUT_FORMATS);
}

/** The options that `parse`, `search` and `bench` share. */
export function withParsingOptions(command: Command, format = formatOption()): Command {
  return command
    .option('-m, --model <name|file>', 'a bundled model, a language code or a model file', DEFAULT_MODEL)
    .addOption(
      new Option('--from <format>', 'the input format (default: by extension, else by content)').choices(INPUT_FORMATS),
    )
    .addOption(encodingOption())
    .addOption(format)
    .option(
      '--precompute <none|N|all>',
      'tables for no words, the N commonest, or all (default: all, up to 128 MB)',
      toPrecompute,
    )
    .option('--threads <N|auto>', 'threads that parse; the output is the same for any number', toThreads, 1)
    .option('--float', 'run the literal float network, without tables or quantising')
    .option('--retag', 'predict tags and lemmas even where CoNLL-U has them')
    .option('--confidence', 'give each arc a confidence from 0 to 1, in JSON Lines output')
    .option('--enhanced', 'fill DEPS with enhanced dependencies')
    .option('--text-field <name>', "the column, or field or path, that holds a record's text (default: text)")
    .option('--id-field <name>', "the column, or field or path, that holds a record's own id")
    .option('--output-field <name>', 'the field that is added to each record (default: sentences)')
    .option('--skip-bad-records', 'report a malformed record, sentence or line and go on, rather than stop')
    .option('--whole-words <file>', 'words to keep whole, one on each line')
    .option('--abbreviations <file>', 'abbreviations that end no sentence, one on each line')
    .option('--lemmas <file>', 'your own lemmas: on each line a form, its lemma and perhaps a UPOS, between tabs')
    .option('-o, --output <file>', 'write to this file; its extension chooses the format, and .gz compresses');
}
