import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Enhancing } from '../core/batch/graphs.js';
import { OUTPUT_FORMATS, type OutputFormat } from '../core/formats/names.js';
import { LANGUAGE_TAG } from '../core/model/model-file.js';
import type { Fields } from '../core/readers/records.js';
import { outputFormat } from '../node/files/detect.js';
import { listInputs } from '../node/files/folders.js';
import { argumentInput, CHUNK_BYTES } from '../node/files/input.js';
import { writeToArgument } from '../node/files/output.js';
import { checkReadable, refuseOverwriting } from '../node/files/overwrite.js';
import { encodingOption } from './arguments.js';

type Flags = Fields &
  Enhancing & {
    readonly enhanced?: boolean;
    readonly to?: OutputFormat;
    readonly encoding?: string;
    readonly output?: string;
  };

const HELP = `
It needs no model. To draw raw text, use parse with the same --to.

Examples:
  featherparse show trees.conllu
  featherparse show parsed.jsonl -o trees.html
  featherparse show trees.conllu -o words.csv
  featherparse show --enhanced trees.conllu -o graphs.conllu`;

function toLanguage(text: string): string {
  if (!LANGUAGE_TAG.test(text)) throw new InvalidArgumentError('Expected a language code such as en or pt-BR.');
  return text;
}

export function addShowCommand(program: Command): void {
  program
    .command('show')
    .description('draw or convert trees that already exist')
    .argument('[files...]', 'CoNLL-U, or JSON Lines from parse, or folders of them; - or none for standard input')
    .addOption(
      new Option('--to <format>', 'the output format (default: by the extension of -o, else tree)').choices(
        OUTPUT_FORMATS,
      ),
    )
    .addOption(encodingOption())
    .option('--enhanced', 'fill DEPS with enhanced dependencies, in place of any that are given')
    .option(
      '--language <code>',
      'for --enhanced: the language of the trees, such as en (default: told by their words)',
      toLanguage,
    )
    .option('--text-field <name>', 'the field of a JSON Lines record that holds its text (default: text)')
    .option('--id-field <name>', "the field that holds a record's own id")
    .option('--output-field <name>', 'the field that parse added to each record (default: sentences)')
    .option('-o, --output <file>', 'write to this file; its extension chooses the format, and .gz compresses')
    .addHelpText('after', HELP)
    .action(async (named: string[], flags: Flags) => {
      const { files, namesFiles, notes } = listInputs(named, ['conllu', 'jsonl'], false, flags.output);
      const { output = '-', encoding } = flags;
      const to = outputFormat(flags, 'tree');
      refuseOverwriting([output], files);
      checkReadable(files);
      for (const note of notes) console.error(`featherparse: warning: ${note}`);
      const { show } = await import('../node/streams/show.js');
      const inputs = files.map((file) => argumentInput(file, CHUNK_BYTES, encoding));
      await writeToArgument(
        output,
        show(inputs, to, { ...flags, namesFiles, enhancing: flags.enhanced ? flags : undefined }),
      );
    });
}
