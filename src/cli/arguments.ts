import { type Command, InvalidArgumentError, Option } from 'commander';
import { INPUT_FORMATS, OUTPUT_FORMATS } from '../formats/names.js';
import { DEFAULT_MODEL } from '../model/open.js';
import type { Conversion } from '../pipeline/convert.js';
import type { EngineOptions, Precompute } from '../pipeline/engine.js';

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

export interface ParsingOptions extends EngineOptions, Conversion {
  readonly model: string;
  readonly output?: string;
}

/** The options that `parse` and `bench` share. */
export function withParsingOptions(command: Command): Command {
  return command
    .option('-m, --model <name|file>', 'a bundled model or a model file', DEFAULT_MODEL)
    .addOption(new Option('--from <format>', 'the input format').choices(INPUT_FORMATS))
    .addOption(new Option('--to <format>', 'the output format').choices(OUTPUT_FORMATS).default('conllu'))
    .option(
      '--precompute <none|N|all>',
      'tables for no words, the N commonest, or all (default: all, up to 96 MB)',
      toPrecompute,
    )
    .option('--float', 'run the literal float network, without tables or quantising')
    .option('-o, --output <file>', 'write to this file, which may be the input');
}
