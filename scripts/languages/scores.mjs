// A language model's CoNLL 2018 scores from raw text.
import { join } from 'node:path';
import { textOf as runningText } from '../../bench/support.mjs';
import { evaluate, load } from '../../dist/index.js';
import { textOf } from './treebanks.mjs';

export const METRICS = ['Words', 'Sentences', 'UPOS', 'UFeats', 'Lemmas', 'UAS', 'LAS'];

export async function scoresOf(model, code, folders, part) {
  const gold = textOf(join(folders.treebanks, code, `${part}.conllu.gz`));
  const parser = await load(model);
  const scores = await evaluate(Buffer.from(gold), Buffer.from(parser.parse(runningText(gold)).toConllu()));
  parser.close();
  return Object.fromEntries(METRICS.map((metric) => [metric, scores[metric].f1]));
}
