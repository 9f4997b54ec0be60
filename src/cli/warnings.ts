import { extname } from 'node:path';
import type { Command } from 'commander';
import { printable } from '../core/errors.js';

/** Warns of flags that will not do what they seem to ask for. `formats` are those that the command can write. */
export function warnOfFlags(command: Command, formats: readonly string[]): void {
  const { to, output = '', confidence } = command.opts<{ to: string; output?: string; confidence?: boolean }>();
  const warn = (warning: string): void => console.error(printable(`featherparse: warning: ${warning}`));
  const named = extname(output).slice(1).toLowerCase();
  if (command.getOptionValueSource('to') === 'default' && named !== to && formats.includes(named))
    warn(`${output} is written as ${to}, whatever its extension; give --to ${named}`);
  if (confidence && to !== 'jsonl') warn('only --to jsonl has a place for --confidence');
}
