// Each language's speed beside `en`: raw text to CoNLL-U, file to file on one core with start-up, taking turns.
// usage: node bench/languages.mjs TEXT_DIR [CODE…], where TEXT_DIR/CODE/ has gzipped text files
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { LANGUAGE_CODES } from '../dist/node/installed.js';
import { countWords, featherparse, machine, scratch, target } from './support.mjs';

const BYTES = 6e6;
const ROUNDS = 3;
const [folder, ...chosen] = process.argv.slice(2);
const codes = ['en', ...(chosen.length > 0 ? chosen : ['pt', ...LANGUAGE_CODES])];
const output = join(scratch, 'output.conllu');

/** Paragraphs from all the language's files, evenly thinned or repeated to about one size. */
function writeInput(code) {
  const files = readdirSync(join(folder, code)).map((name) => gunzipSync(readFileSync(join(folder, code, name))));
  const all = Buffer.concat(files);
  const paragraphs = all.toString().split('\n');
  const step = all.length / BYTES;
  const picked = Array.from(
    { length: paragraphs.length / step },
    (_, i) => paragraphs[Math.floor(i * Math.max(1, step)) % paragraphs.length],
  );
  writeFileSync(join(scratch, `${code}.txt`), picked.join('\n\n'));
}

function speedOf(code) {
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
  return words / seconds;
}

codes.forEach(writeInput);
const rounds = Array.from({ length: ROUNDS }, () => codes.map(speedOf));
const best = codes.map((_, i) => Math.max(...rounds.map((round) => round[i])));
console.log(machine);
for (const [i, code] of codes.entries())
  target(`${code}: ${Math.round(best[i])} words a second; share of en's`, best[i] / best[0], { atLeast: 0.5 });
