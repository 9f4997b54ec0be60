// Each stage's time for a word, beside the least that its rows and products could take on this core.
// usage: node bench/stages.mjs [--model MODEL] [FILE]
// The default input is the speeches. The limit is worked out from the networks' shapes and a measured clock.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { openModel } from '../dist/node/models.js';
import { speeches } from './corpus.mjs';
import { featherparse, machine, scratch } from './support.mjs';

/** In a cycle, on the best cores with each kernel: bytes from the second-level cache, and multiply-adds of bytes. */
const RATES = { avx512: [64, 128], avxvnni: [32, 64], avx2: [32, 32] };
/** Of a word's two moves some are forced, and the root's label is not scored. */
const [MOVES, LABELS] = [1.8, 0.95];

const { values, positionals } = parseArgs({
  options: { model: { type: 'string', default: 'en' } },
  allowPositionals: true,
});
const [input = join(scratch, 'speeches.txt')] = positionals;
if (positionals.length === 0) writeFileSync(input, speeches());

/** Each product waits for the one before, which on x86 takes three cycles. */
function gigahertz() {
  const STEPS = 2e6;
  const square = (start) => {
    let x = start;
    for (let i = 0; i < STEPS; i++) x = Math.imul(x, x);
    return x;
  };
  const times = Array.from({ length: 50 }, (_, i) => {
    const started = performance.now();
    globalThis.kept = square(2 * i + 3);
    return performance.now() - started;
  });
  return (3 * STEPS) / Math.min(...times) / 1e6;
}

/** For one word: how often the network runs, its rows, and its multiply-adds. */
function workOf(name, { kind, settings, tensors }, words) {
  const sizes = (pattern) =>
    Object.entries(tensors).flatMap(([key, { values }]) => (pattern.test(key) ? [values.length] : []));
  const total = (pattern) => sizes(pattern).reduce((sum, size) => sum + size, 0);
  const average = (pattern) => total(pattern) / Math.max(1, sizes(pattern).length);
  // A BiLSTM uses each weight once for a word, but for those that read its characters, which are left out.
  if (!settings.features) return { runs: 0, products: total(/^(?!spelling).*\.weights/) };
  // The segmenter is not asked about a space between a word and one in lower case.
  const plain = () => readFileSync(input, 'utf8').match(/\s\p{L}+(?= \p{Ll})/gu)?.length ?? 0;
  const runs = name === 'segment' ? 1 - plain() / words : kind === 'tagger' ? 1 : MOVES;
  const everyRun = total(/^(hidden\.[1-9]|head\.(?!tag\.|left|right).*)\.weights/);
  const chosen = average(/^head\.tag\..*weights/) + LABELS * average(/^head\.(left|right)\.weights/);
  return { runs, rows: settings.features.length, rowBytes: 2 * settings.hidden[0], products: runs * everyRun + chosen };
}

const timed = JSON.parse(featherparse(['bench', '--model', values.model, input, '--json']).stdout);
const { stages } = (await openModel(values.model)).model;
const [clock, rates] = [gigahertz(), RATES[timed.kernel]];
const measured = (part) => `${Math.round((1e9 * timed.shares[part]) / timed.totalWordsPerSecond)} ns`;

console.log(`${machine}, kernel ${timed.kernel}, ${timed.words} words`);
if (rates) console.log(`${clock.toFixed(1)} GHz; in a cycle, ${rates[0]} bytes or ${rates[1]} multiply-adds`);
console.log('\n| Stage | Rows | Multiply-adds | Limit | Measured |\n|---|--:|--:|--:|--:|');
for (const [name, stage] of Object.entries(stages).filter(([name]) => timed.shares[name] > 0)) {
  const { runs, rows = 0, rowBytes = 0, products } = workOf(name, stage, timed.words);
  const limit = rates ? `${Math.round(((runs * rows * rowBytes) / rates[0] + products / rates[1]) / clock)} ns` : '';
  const added = rows ? `${Number(runs.toFixed(2))} × ${rows} × ${rowBytes} B` : '';
  console.log(
    `| ${name} | ${added} | ${Math.round(products).toLocaleString('en-US')} | ${limit} | ${measured(name)} |`,
  );
}
console.log(`| reading and writing | | | | ${measured('io')} |`);
