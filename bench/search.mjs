// `search` beside `parse` on the same raw text, from file to file, by processor time with start-up.
// usage: node bench/search.mjs [--rounds 3] [--scale 1]
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CLI, machine, run, scratch, target } from './support.mjs';
import { corpusFile, median, rounds } from './throughput/inputs.mjs';

const REPORT_CPU = fileURLToPath(new URL('throughput/report-cpu.cjs', import.meta.url));
const CLAUSE = '=verb >nsubj {}=subject >obj {}=object';
const CASES = [
  ['any verb, to text', 0.7, `{upos:VERB}${CLAUSE}`],
  ['any verb, to JSON Lines', 0.7, `{upos:VERB}${CLAUSE}`, '--to', 'jsonl'],
  ['adjectives, counted', 0.7, '{upos:NOUN} >amod {}=quality', '--count-by', 'quality.lemma'],
  ['a common lemma', 0.7, `{lemma:have}${CLAUSE}`],
  ['a rare lemma', 3, `{lemma:acquire}${CLAUSE}`],
  ['a rare form', 3, `{word:acquired}${CLAUSE}`],
];
const { path, words } = corpusFile('text', 2);

function processorSeconds(...args) {
  const { stderr } = run([
    process.execPath,
    '--require',
    REPORT_CPU,
    CLI,
    ...args,
    path,
    '-o',
    join(scratch, 'output'),
  ]);
  return Number(/cpu-seconds \S+ (\S+)/.exec(stderr)[1]);
}

const [parsing, searching] = [[], CASES.map(() => [])];
for (let round = 0; round < rounds; round++) {
  parsing.push(processorSeconds('parse'));
  for (const [i, [, , ...args]] of CASES.entries()) searching[i].push(processorSeconds('search', ...args));
}
console.log(`${machine}; ${words} words; parse has ${Math.round(words / median(parsing))} words a second`);
for (const [i, [name, atLeast]] of CASES.entries())
  target(`${name}, against that`, median(parsing) / median(searching[i]), { atLeast });
