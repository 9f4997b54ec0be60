// Samples of treebanks, as CoNLL-U text.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { randomFrom } from '../../dist/training/data/augment.js';

export const textOf = (file) => (file.endsWith('.gz') ? gunzipSync(readFileSync(file)) : readFileSync(file)).toString();

export function shuffled(items, random = randomFrom(1)) {
  return items
    .map((item) => [random(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);
}

export const sentencesOf = (file) => textOf(file).split(/(?<=\n\n)/);

/** The sources of one language have different sets of XPOS, or none. */
export const withoutXpos = (sentence) => sentence.replace(/^(\d+(?:\t[^\t]*){3}\t)[^\t]*/gm, '$1_');

/** A sentence's id starts with its treebank's name, as in `German-GSD.r2.16.dev.11`. */
export const isFrom = (treebank) => (sentence) => sentence.match(/^# sent_id = \w+-(\w+)\./m)?.[1] === treebank;

export const wordsIn = (sentence) => sentence.match(/^\d+\t/gm).length;

/** The first sentences, up to so many words. */
export function firstWords(sentences, thousands = Number.POSITIVE_INFINITY) {
  let words = 0;
  return sentences.filter((sentence) => {
    words += wordsIn(sentence);
    return words <= 1000 * thousands;
  });
}

/** A random sample of so many words, which goes round again if there are too few. */
export function sampled(sentences, thousands) {
  const rounds = Math.ceil((1000 * thousands) / sentences.reduce((sum, sentence) => sum + wordsIn(sentence), 0));
  return firstWords(Array(rounds).fill(shuffled(sentences)).flat(), thousands);
}
