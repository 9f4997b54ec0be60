// Raw text to CoNLL-U, file to file on one core, beside spaCy's small pipeline and greedy UDPipe 1, taking turns.
// usage: node bench/text.mjs [--model MODEL] [--udpipe UDPIPE_MODEL] [--python PYTHON_WITH_SPACY]
// The peers are timed, without their start-up, on every hundredth paragraph of the same text, and en-accurate on every
// fifth.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { speeches } from './corpus.mjs';
import { countWords, featherparse, isInstalled, machine, mean, printSpeeds, run, scratch, target } from './support.mjs';

const { model, udpipe, python } = parseArgs({
  options: {
    model: { type: 'string', default: 'en' },
    udpipe: { type: 'string' },
    python: { type: 'string', default: 'python3' },
  },
}).values;
const beside = (name) => fileURLToPath(new URL(name, import.meta.url));
const [input, sample, output] = ['speeches.txt', 'sample.txt', 'output.conllu'].map((name) => join(scratch, name));
const isAccurate = model === 'en-accurate';
const paragraphs = speeches().split('\n\n');
const everyNth = (n) => paragraphs.filter((_, i) => i % n === 0).join('\n\n');
writeFileSync(input, everyNth(isAccurate ? 5 : 1));
writeFileSync(sample, everyNth(100));
const wordsIn = (file) => {
  featherparse(['parse', '--model', model, file, '-o', output]);
  return countWords(readFileSync(output, 'latin1'));
};
const [words, sampleWords] = [wordsIn(input), wordsIn(sample)];

if (!udpipe) console.log('No --udpipe model is given, so UDPipe is skipped.');
const hasUdpipe = udpipe && isInstalled('UDPipe', ['Rscript', '-e', 'library(udpipe)']);
const hasSpacy = isInstalled('spaCy', [python, '-c', 'import en_core_web_sm']);
const speeds = { 'UDPipe 1, greedy': [], 'spaCy, small': [], 'File to file, with start-up': [] };
const [udpipeSpeeds, spacySpeeds, ownSpeeds] = Object.values(speeds);
const [spacyLoads, ownLoads, memory] = [[], [], []];
for (let round = 0; round < 5; round++) {
  if (hasUdpipe)
    udpipeSpeeds.push(sampleWords / Number(run(['Rscript', beside('udpipe.R'), udpipe, sample, 'text']).stdout));
  if (hasSpacy) {
    const { loading, wordsPerSecond } = JSON.parse(run([python, beside('spacy_timer.py'), sample]).stdout);
    spacyLoads.push(loading);
    spacySpeeds.push(wordsPerSecond);
  }
  rmSync(output);
  const { seconds, megabytes } = featherparse(['parse', '--model', model, input, '-o', output]);
  ownSpeeds.push(words / seconds);
  const [loading, loadedMegabytes] = run([process.execPath, beside('first-sentence.cjs'), model]).stdout.split(' ');
  ownLoads.push(Number(loading));
  memory.push(megabytes, Number(loadedMegabytes));
}

const { kernel, shares } = JSON.parse(featherparse(['bench', '--model', model, input, '--json']).stdout);
console.log(`${machine}, kernel ${kernel}, ${words} words`);
printSpeeds(speeds);
console.log(
  `Time: ${Object.entries(shares)
    .map(([part, share]) => `${part} ${Math.round(100 * share)}%`)
    .join(', ')}`,
);
const peers = [udpipeSpeeds, spacySpeeds].filter((each) => each.length > 0).map(mean);
if (peers.length > 0) {
  const atLeast = isAccurate ? 1.5 : 100;
  target('File to file, times the faster peer', mean(ownSpeeds) / Math.max(...peers), { atLeast });
}
if (hasSpacy) console.log(`spaCy's load: ${Math.round(1000 * mean(spacyLoads))} ms`);
if (isAccurate) {
  console.log(`Loading and a sentence: ${Math.round(1000 * mean(ownLoads))} ms`);
  console.log(`Peak memory: ${Math.round(Math.max(...memory))} MB`);
} else {
  target('Loading and a sentence, ms', 1000 * mean(ownLoads), { atMost: 250 });
  target('Peak memory, MB', Math.max(...memory), { atMost: 200 });
}
