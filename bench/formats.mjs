// The same prose in each input format: speed from file to file, and peak memory at ten times the size.
// usage: node bench/formats.mjs [--rounds 3] [--scale 1]
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { speeches } from './corpus.mjs';
import { CLI, featherparse, machine, run, scratch, target } from './support.mjs';
import { corpusFile, median, rounds, scale, scratchFile } from './throughput/inputs.mjs';

const all = speeches();
const paragraphs = all.slice(0, all.indexOf('\n\n', Math.min(scale, 1) * 5.35e6)).split('\n\n');
const { words } = corpusFile('text', 1);

/** Marks up about one word in twelve. */
function markedUp(text, styles) {
  let count = 0;
  return text.replace(/(?<= )[a-z]{4,}(?= )/g, (word) => styles[count++ % (5 * styles.length)]?.(word) ?? word);
}
const MARKDOWN = [(word) => `**${word}**`, (word) => `[${word}](https://example.org/${word})`, (word) => `\`${word}\``];
const HTML = [(word) => `<b>${word}</b>`, (word) => `<a href="/${word}">${word}</a>`, (word) => `<code>${word}</code>`];
const record = (text, id) => ({ id, author: 'A. President', year: 1790 + (id % 230), text });

const FILES = {
  jsonl: (texts) => texts.map((text, id) => `${JSON.stringify(record(text, id))}\n`).join(''),
  json: (texts) => JSON.stringify(texts.map(record), null, 2),
  csv: (texts) => {
    const row = (text, id) => Object.values(record(`"${text.replaceAll('"', '""')}"`, id)).join(',');
    return `id,author,year,text\r\n${texts.map(row).join('\r\n')}\r\n`;
  },
  md: (texts) => texts.map((text, i) => `${['- ', '> ', '', ''][i % 4]}${markedUp(text, MARKDOWN)}\n\n`).join(''),
  html: (texts) => texts.map((text) => `<p class="speech">${markedUp(text, HTML)}</p>\n`).join(''),
};
const OUTPUTS = ['conllu', 'jsonl', 'csv'];

const REPORT_CPU = fileURLToPath(new URL('throughput/report-cpu.cjs', import.meta.url));
const parse = (path, to) => ['parse', path, '--to', to, '-o', join(scratch, 'output')];

function processorSeconds(args) {
  const { stderr } = run([process.execPath, '--require', REPORT_CPU, CLI, ...args]);
  return Number(/cpu-seconds \S+ (\S+)/.exec(stderr)[1]);
}

const paths = Object.entries(FILES).map(([name, make]) => [name, scratchFile(`small.${name}`, make(paragraphs))]);

console.log(`${machine}; ${words} words, by processor time with start-up`);
const secondsTo = {};
for (const to of OUTPUTS) {
  const seconds = Object.fromEntries(paths.map(([name]) => [name, []]));
  for (let round = 0; round < rounds; round++)
    for (const [name, path] of paths) seconds[name].push(processorSeconds(parse(path, to)));
  secondsTo[to] = median(seconds.jsonl);
  const speed = (name) => words / median(seconds[name]);
  console.log(`\nTo ${to}: JSON Lines has ${Math.round(speed('jsonl'))} words a second`);
  for (const name of ['csv', 'json']) target(`${name}, against that`, speed(name) / speed('jsonl'), { atLeast: 0.6 });
  for (const name of ['md', 'html']) target(`${name}, thousand words a second`, speed(name) / 1000, { atLeast: 150 });
}
target('\nTime to JSON Lines, against CoNLL-U', secondsTo.jsonl / secondsTo.conllu, { atMost: 1.25 });

console.log('\nPeak memory at ten times the size');
for (const [name, path] of paths) {
  const large = scratchFile(`large.${name}`, FILES[name](Array(10).fill(paragraphs).flat()));
  const [short, long] = [path, large].map((each) => featherparse(parse(each, 'conllu')).megabytes);
  target(`${name}, ${Math.round(long)} MB against ${Math.round(short)} MB`, long / short, { atMost: 1.25 });
  rmSync(large);
}
