// Each language's speed beside `en`: raw text to CoNLL-U, file to file on one core with start-up, taking turns.
// usage: node bench/languages.mjs TEXT_DIR [CODE…], where TEXT_DIR/CODE/ has gzipped text files
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { LANGUAGE_CODES } from '../dist/node/installed.js';
import { countWords, featherparse, machine, mean, scratch, target } from './support.mjs';

const WORDS = 1e6;
const TRIAL_BYTES = 1e6;
const ROUNDS = 5;
const [folder, ...chosen] = process.argv.slice(2);
const codes = ['en', ...(chosen.length > 0 ? chosen : ['pt', ...LANGUAGE_CODES])];
const output = join(scratch, 'output.conllu');

function readText(code) {
  const names = readdirSync(join(folder, code)).filter((name) => name.endsWith('.gz'));
  const all = Buffer.concat(names.map((name) => gunzipSync(readFileSync(join(folder, code, name)))));
  return { paragraphs: all.toString().split('\n'), size: all.length };
}

/** The paragraphs, evenly thinned or repeated to about that many bytes. */
function writeInput(code, { paragraphs, size }, bytes) {
  const step = size / bytes;
  const picked = Array.from(
    { length: paragraphs.length / step },
    (_, i) => paragraphs[Math.floor(i * Math.max(1, step)) % paragraphs.length],
  );
  writeFileSync(join(scratch, `${code}.txt`), picked.join('\n\n'));
}

function parse(code) {
  const { seconds } = featherparse([
    'parse',
    '--model',
    code,
    '--from',
    'text',
    join(scratch, `${code}.txt`),
    '-o',
    output,
  ]);
  const words = countWords(readFileSync(output, 'latin1'));
  rmSync(output);
  return { words, speed: words / seconds };
}

// Equal words, not equal bytes, so that start-up weighs the same in every script.
for (const code of codes) {
  const text = readText(code);
  writeInput(code, text, TRIAL_BYTES);
  writeInput(code, text, (TRIAL_BYTES * WORDS) / parse(code).words);
}
const rounds = Array.from({ length: ROUNDS }, () => codes.map((code) => parse(code).speed));
const speeds = codes.map((_, i) => mean(rounds.map((round) => round[i])));
console.log(machine);
for (const [i, code] of codes.entries())
  target(`${code}: ${Math.round(speeds[i])} words a second; share of en's`, speeds[i] / speeds[0], { atLeast: 0.5 });
