// A model's CoNLL 2018 scores on test files, from raw text, from gold tokens and from gold tags, as a Markdown table.
// usage: node bench/accuracy.mjs MODEL CONLLU_FILE…
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { evaluate, load } from '../dist/index.js';
import { textOf } from './support.mjs';

const METRICS = ['Words', 'Sentences', 'UPOS', 'XPOS', 'UFeats', 'Lemmas', 'UAS', 'LAS'];
const [model, ...files] = process.argv.slice(2);

const parser = await load(model);
const quantisedAndFloat = [parser, await load(model, { float: true })];
console.log(`| Data | From | ${METRICS.join(' | ')} | LAS, float |\n|---|---|${'--:|'.repeat(METRICS.length + 1)}`);
for (const file of files) {
  const conllu = readFileSync(file, 'utf8');
  const inputs = [
    parser.info.stages.segment && ['raw text', textOf(conllu), {}],
    parser.info.predictsTags && ['gold tokens', conllu, { from: 'conllu', retag: true }],
    ['gold tags', conllu, { from: 'conllu' }],
  ];
  for (const [name, input, options] of inputs.filter(Boolean)) {
    const score = (each) => evaluate(file, Buffer.from(each.parse(input, options).toConllu()));
    const [scores, floatScores] = await Promise.all(quantisedAndFloat.map(score));
    const figures = [...METRICS.map((metric) => scores[metric]), floatScores.LAS].map(({ f1 }) => f1.toFixed(2));
    console.log(`| ${basename(file, '.conllu')} | ${name} | ${figures.join(' | ')} |`);
  }
}
