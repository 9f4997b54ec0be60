import type { Command } from 'commander';
import { argumentInput } from '../formats/input.js';
import { writeToArgument } from '../formats/output.js';
import { openModel } from '../model/open.js';
import { convert } from '../pipeline/convert.js';
import { Engine } from '../pipeline/engine.js';
import { type ParsingOptions, withParsingOptions } from './arguments.js';

const HELP = `
HEAD and DEPREL are predicted from FORM, UPOS and FEATS; every other byte of a line stays.
Input may be gzipped, UTF-8 or UTF-16, with any line ends.

Examples:
  featherparse parse tagged.conllu -o parsed.conllu
  featherparse parse --model el.safetensors --to jsonl < tagged.conllu`;

export function addParseCommand(program: Command): void {
  withParsingOptions(program.command('parse'))
    .description('parse tagged CoNLL-U into dependency trees')
    .argument('[files...]', 'the input; - or none for standard input')
    .addHelpText('after', HELP)
    .action(async (files: string[], options: ParsingOptions) => {
      const engine = await openModel(options.model).then(({ model, file }) => new Engine(model.stages, options, file));
      const inputs = (files.length > 0 ? files : ['-']).map(argumentInput);
      await writeToArgument(options.output ?? '-', convert(engine, inputs, options));
    });
}
