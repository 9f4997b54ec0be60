import { type Command, InvalidArgumentError, Option } from 'commander';
import { printable } from '../core/errors.js';
import { printLine } from '../node/files/output.js';
import { serve } from '../node/playground/server.js';
import { chooseModels, siteWith, writeSite } from '../node/playground/site.js';
import { toList } from './arguments.js';

const USUAL_PORT = 8035;
const ANY_PORT = 0;

const HELP = `
All parsing happens in the page. The server gives out only the page and the models, and only to this machine.

Examples:
  featherparse playground
  featherparse playground --models en,pt -o site`;

function toPort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError('Expected a number from 0 to 65535.');
  return Number(text);
}

export function addPlaygroundCommand(program: Command): void {
  program
    .command('playground')
    .description('serve a page that draws trees as you type')
    .option('--port <N>', `the port; 0 takes any free one (default: ${USUAL_PORT}, if it is free)`, toPort)
    .option(
      '--models <names>',
      'the installed models to offer, with commas; the page opens with the first (default: all)',
      toList,
    )
    .addOption(
      new Option('-o, --output <folder>', 'write the files for a static host, and do not serve them').conflicts('port'),
    )
    .addHelpText('after', HELP)
    .action(async ({ port, models, output }: { port?: number; models?: string[]; output?: string }) => {
      const site = siteWith(chooseModels(models));
      if (output !== undefined) {
        await writeSite(site, output);
        return console.error(`Wrote ${site.size} files to ${printable(output)}. Any static host can serve them.`);
      }
      const { address } = await serve(site, port === undefined ? [USUAL_PORT, ANY_PORT] : [port]);
      await printLine(address);
      console.error('The playground is at that address. Press Ctrl+C to stop.');
    });
}
