// One-sentence strings through parseAll and parse, against the same sentences from file to file. All on one core.
// usage: node bench/short-texts.mjs [--rounds 3] [--scale 1]
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { speeches } from './corpus.mjs';
import { countWords, featherparse, machine, printSpeeds, scratch, target } from './support.mjs';
import { median, rounds, scale, scratchFile } from './throughput/inputs.mjs';
import { use } from './throughput/use.mjs';

// The speeches have about 60,000 sentences, so they come round again.
const found = speeches().split(/(?<=[a-z]{2}[.?!])\s+(?=[A-Z])|\n+/);
const sentences = Array.from({ length: 200_000 * scale }, (_, i) => found[i % found.length]);
const lines = scratchFile('lines', sentences.join('\n'));
const [text, tiny] = [scratchFile('all.txt', sentences.join('\n\n')), scratchFile('tiny.txt', sentences[0])];
const output = join(scratch, 'output');

const [files, all, read, each] = [[], [], [], []];
for (let round = 0; round < rounds; round++) {
  // Start-up is taken off, as the library's figures do not have it.
  const seconds = featherparse(['parse', text, '-o', output]).seconds - featherparse(['parse', tiny]).seconds;
  const words = countWords(readFileSync(output, 'latin1'));
  rmSync(output);
  files.push(words / seconds);
  all.push(words / use('parseAll', lines, { pinned: true }).seconds);
  read.push(words / use('parseAllAndRead', lines, { pinned: true }).seconds);
  each.push(words / use('parse', lines, { pinned: true }).seconds);
}

console.log(`${machine}, ${sentences.length} sentences`);
printSpeeds({
  'File to file': files,
  parseAll: all,
  'parseAll, reading lemmas and heads': read,
  'parse, once for each sentence': each,
});
target('parseAll, per cent of file to file', (100 * median(all)) / median(files), { atLeast: 60 });
target('The same, reading lemmas and heads', (100 * median(read)) / median(files), { atLeast: 50 });
target('parse, per cent of file to file', (100 * median(each)) / median(files), { atLeast: 30 });
