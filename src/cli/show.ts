import { type Command, Option } from 'commander';
import { DRAWING_FORMATS, type DrawingFormat } from '../core/formats/names.js';
import { argumentInput } from '../node/files/input.js';
import { writeToArgument } from '../node/files/output.js';
import type { Fields } from '../node/streams/records.js';
import { warnOfFlags } from './warnings.js';

type Flags = Fields & { readonly to: DrawingFormat; readonly output?: string };

const HELP = `
It needs no model. To draw raw text, use parse with the same --to.

Examples:
  featherparse show trees.conllu
  featherparse show parsed.jsonl --to html -o trees.html`;

export function addShowCommand(program: Command): void {
  program
    .command('show')
    .description('draw trees that already exist')
    .argument('[files...]', 'CoNLL-U, or JSON Lines from parse; - or none for standard input')
    .addOption(new Option('--to <format>', 'the kind of drawing').choices(DRAWING_FORMATS).default('tree'))
    .option('--text-field <name>', 'the field of a JSON Lines record that holds its text (default: text)')
    .option('--output-field <name>', 'the field that parse added to each record (default: sentences)')
    .option('-o, --output <file>', 'write to this file')
    .addHelpText('after', HELP)
    .action(async (files: string[], { to, output = '-', ...fields }: Flags, command: Command) => {
      warnOfFlags(command, DRAWING_FORMATS);
      const { show } = await import('../node/streams/show.js');
      await writeToArgument(output, show((files.length > 0 ? files : ['-']).map(argumentInput), to, fields));
    });
}
