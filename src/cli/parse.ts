import type { Command } from 'commander';
import { printable } from '../errors.js';
import { argumentInput } from '../formats/input.js';
import { writeToArgument } from '../formats/output.js';
import { openModel } from '../model/open.js';
import { convert } from '../pipeline/convert.js';
import { Engine } from '../pipeline/engine.js';
import { type ParsingFlags, parsingOptions, withParsingOptions } from './arguments.js';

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
  featherparse parse posts.jsonl.gz --text-field body --to jsonl`;

export function addParseCommand(program: Command): void {
  withParsingOptions(program.command('parse'))
    .description('parse text, tokens or CoNLL-U into dependency trees')
    .argument('[files...]', 'the input; - or none for standard input')
    .addHelpText('after', HELP)
    .action(async (files: string[], flags: ParsingFlags) => {
      const options = await parsingOptions(flags);
      const onWarning = (warning: string): void => console.error(`featherparse: warning: ${printable(warning)}`);
      const engine = await openModel(options.model).then(({ model, file }) => new Engine(model.stages, options, file));
      const inputs = (files.length > 0 ? files : ['-']).map(argumentInput);
      await writeToArgument(options.output ?? '-', convert(engine, inputs, { ...options, onWarning }));
    });
}
