import { type Command, Option } from 'commander';
import { DRAWING_FORMATS, type DrawingFormat } from '../core/formats/names.js';
import { outputFormat } from '../node/files/detect.js';
import { argumentInput, CHUNK_BYTES } from '../node/files/input.js';
import { writeToArgument } from '../node/files/output.js';
import { checkReadable, refuseOverwriting } from '../node/files/overwrite.js';
import type { Fields } from '../node/streams/records.js';
import { encodingOption } from './arguments.js';

type Flags = Fields & { readonly to?: DrawingFormat; readonly encoding?: string; readonly output?: string };

const HELP = `
It needs no model. To draw raw text, use parse with the same --to.

Examples:
  featherparse show trees.conllu
  featherparse show parsed.jsonl -o trees.html`;

export function addShowCommand(program: Command): void {
  program
    .command('show')
    .description('draw trees that already exist')
    .argument('[files...]', 'CoNLL-U, or JSON Lines from parse; - or none for standard input')
    .addOption(
      new Option('--to <format>', 'the kind of drawing (default: by the extension of -o, else tree)').choices(
        DRAWING_FORMATS,
      ),
    )
    .addOption(encodingOption())
    .option('--text-field <name>', 'the field of a JSON Lines record that holds its text (default: text)')
    .option('--output-field <name>', 'the field that parse added to each record (default: sentences)')
    .option('-o, --output <file>', 'write to this file; its extension chooses the drawing, and .gz compresses')
    .addHelpText('after', HELP)
    .action(async (named: string[], flags: Flags) => {
      const files = named.length > 0 ? named : ['-'];
      const { output = '-', encoding } = flags;
      const to = outputFormat(flags, DRAWING_FORMATS);
      refuseOverwriting([output], files);
      checkReadable(files);
      const { show } = await import('../node/streams/show.js');
      const inputs = files.map((file) => argumentInput(file, CHUNK_BYTES, encoding));
      await writeToArgument(output, show(inputs, to, flags));
    });
}
