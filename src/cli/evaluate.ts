import type { Command } from 'commander';
import { printLine } from '../node/files/output.js';

const HELP = `
The two files may differ in tokens and sentences, but must hold the same text.
Figures are in per cent; "Aligned" counts only the words that both files have.

Examples:
  featherparse evaluate test.conllu parsed.conllu
  featherparse parse test.conllu | featherparse evaluate test.conllu - --by-relation`;

export function addEvaluateCommand(program: Command): void {
  program
    .command('evaluate')
    .description('score CoNLL-U against a gold standard, with the CoNLL 2018 metrics')
    .argument('<gold>', 'the correct CoNLL-U, or - for standard input')
    .argument('<system>', 'the CoNLL-U to score, or - for standard input')
    .option('--by-relation', 'add LAS for each relation')
    .option('--json', 'print JSON, with counts and unrounded figures')
    .addHelpText('after', HELP)
    .action(async (goldPath: string, systemPath: string, options: { byRelation?: boolean; json?: boolean }) => {
      const { evaluateSources } = await import('../evaluation/evaluate.js');
      const { argumentInputs } = await import('../evaluation/inputs.js');
      const { formatScores } = await import('../evaluation/tables.js');
      const [gold, system] = argumentInputs(goldPath, systemPath);
      const scores = await evaluateSources(gold, system, { byRelation: options.byRelation });
      await printLine(options.json ? JSON.stringify(scores, null, 2) : formatScores(scores));
    });
}
