// How well confidence predicts errors, on a treebank's own tokens with predicted tags.
// usage: node bench/confidence.mjs MODEL GOLD_CONLLU
import { readFileSync } from 'node:fs';
import { load } from '../dist/index.js';

const [model, file] = process.argv.slice(2);
const conllu = readFileSync(file, 'utf8');
const gold = conllu.match(/^\d+\t.*/gm).map((line) => line.split('\t'));
const parser = await load(model, { confidence: true });
const words = parser.parse(conllu, { from: 'conllu', retag: true }).sentences.flatMap((sentence) => sentence.words);
const relation = (deprel) => deprel.split(':')[0];
const arcs = words
  .map(({ head, deprel, confidence }, i) => ({
    confidence,
    right: head === Number(gold[i][6]) && relation(deprel) === relation(gold[i][7]),
  }))
  .sort((a, b) => a.confidence - b.confidence);

const percent = (part, whole) => `${((100 * part) / whole).toFixed(1)}%`;
const countRight = (list) => list.filter(({ right }) => right).length;
console.log('| Confidence | Share of arcs | Right |\n|---|---|---|');
const edges = [0, 0.5, 0.7, 0.9, 0.99, 1];
for (let i = 1; i < edges.length; i++) {
  const band = arcs.filter(({ confidence }) => confidence >= edges[i - 1] && (confidence < edges[i] || edges[i] === 1));
  console.log(
    `| ${edges[i - 1]} to ${edges[i]} | ${percent(band.length, arcs.length)} | ${percent(countRight(band), band.length)} |`,
  );
}

let [wrongBelow, orderedPairs] = [0, 0];
for (const { right } of arcs) {
  if (right) orderedPairs += wrongBelow;
  else wrongBelow++;
}
console.log(`\nArea under the ROC curve: ${(orderedPairs / (wrongBelow * countRight(arcs))).toFixed(3)}`);
