// Tagged CoNLL-U, file to file on one core, beside greedy UDPipe 1. The two take turns, so that both meet the same noise.
// usage: node bench/tagged.mjs [--model MODEL] [--udpipe UDPIPE_MODEL] CONLLU_FILE…
// The files are joined and repeated to 5 M words. UDPipe, which needs Rscript with r-udpipe, is timed on the first.
import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { countWords, featherparse, isInstalled, machine, mean, printSpeeds, run, scratch, target } from './support.mjs';

const { values: options, positionals: files } = parseArgs({
  options: { model: { type: 'string', default: 'en' }, udpipe: { type: 'string' } },
  allowPositionals: true,
});
if (files.length === 0) throw new Error('Name at least one CoNLL-U file.');

const texts = files.map((file) => readFileSync(file, 'utf8'));
const [input, output] = [join(scratch, 'input.conllu'), join(scratch, 'output.conllu')];
let words = 0;
for (let i = 0; words < 5e6; i = (i + 1) % texts.length) {
  appendFileSync(input, texts[i]);
  words += countWords(texts[i]);
}

if (!options.udpipe) console.log('No --udpipe model is given, so UDPipe is skipped.');
const hasPeer = options.udpipe && isInstalled('UDPipe', ['Rscript', '-e', 'library(udpipe)']);
const timer = fileURLToPath(new URL('udpipe.R', import.meta.url));
const [peer, total, core, memory] = [[], [], [], []];
let kernel;
for (let round = 0; round < 5; round++) {
  if (hasPeer)
    peer.push(countWords(texts[0]) / Number(run(['Rscript', timer, options.udpipe, files[0], 'conllu']).stdout));
  const { seconds, megabytes } = featherparse(['parse', '--model', options.model, input, '-o', output]);
  rmSync(output);
  total.push(words / seconds);
  memory.push(megabytes);
  if (round % 2 === 0) continue;
  const timed = JSON.parse(featherparse(['bench', '--model', options.model, input, '--json']).stdout);
  core.push(timed.coreWordsPerSecond);
  kernel = timed.kernel;
}

console.log(`${machine}, kernel ${kernel}, ${words} words`);
printSpeeds({ 'UDPipe 1, greedy': peer, 'File to file, with start-up': total, 'The core alone': core });
if (hasPeer) {
  target('File to file, times UDPipe', mean(total) / mean(peer), { atLeast: 60 });
  target('The core alone, times UDPipe', mean(core) / mean(peer), { atLeast: 60 });
}
target('Peak memory, MB', Math.max(...memory), { atMost: 250 });
