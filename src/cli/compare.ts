import type { Command } from 'commander';
import { printLine } from '../node/files/output.js';
import { toNumber } from './arguments.js';

const HELP = `
Bikel's test swaps the two systems' results at random, one gold sentence at a
time, and counts how often the leader stays at least as far ahead. The p-value
is one-sided.

Example:
  featherparse compare test.conllu old.conllu new.conllu`;

interface Options {
  seed?: number;
  rounds?: number;
  json?: boolean;
}

export function addCompareCommand(program: Command): void {
  program
    .command('compare')
    .description("test whether two systems' LAS differs by more than chance")
    .argument('<gold>', 'the correct CoNLL-U; any one file may be - for standard input')
    .argument('<a>', "one system's CoNLL-U")
    .argument('<b>', "the other's")
    .option('--seed <n>', 'the same seed gives the same p-value (default: 1)', toNumber)
    .option('--rounds <n>', 'how many shuffles to make (default: 10000)', toNumber)
    .option('--json', 'print {"a", "b", "p"}, unrounded')
    .addHelpText('after', HELP)
    .action(async (goldPath: string, pathA: string, pathB: string, { seed, rounds, json }: Options) => {
      const { compareSources } = await import('../evaluation/compare.js');
      const { argumentInputs } = await import('../evaluation/inputs.js');
      const { formatComparison } = await import('../evaluation/tables.js');
      const [gold, a, b] = argumentInputs(goldPath, pathA, pathB);
      const result = await compareSources(gold, a, b, { seed, rounds });
      await printLine(json ? JSON.stringify(result, null, 2) : formatComparison(result, pathA, pathB));
    });
}
