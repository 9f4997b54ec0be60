// The steps that make a language's model. Each keeps its result in the cache, and is skipped if that is there.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../run.mjs';
import { withSuffixesApart } from './chinese.mjs';
import { treebanksOf } from './credits.mjs';
import { RECIPES, SILVER_THOUSANDS, TRAINING } from './recipes.mjs';
import { SEGMENTER_THOUSANDS, segmenterCredit, segmenterOptions } from './segmenting.mjs';
import { labelled, silverOf, WORK } from './teacher.mjs';
import { mixedText } from './texts.mjs';
import { firstWords, isFrom, sentencesOf, withoutXpos, wordsIn } from './treebanks.mjs';

const tidied = (code, sentences) => (code === 'zh' ? sentences.map(withSuffixesApart) : sentences).map(withoutXpos);

function goldSentences(code, folders, limits) {
  const sentences = sentencesOf(join(folders.treebanks, code, 'train.conllu.gz'));
  const chosen = Object.entries(RECIPES[code].treebanks).flatMap(([name, [, most]]) =>
    firstWords(sentences.filter(isFrom(name)), limits?.[name] ?? most),
  );
  return tidied(code, chosen);
}

const goldThousands = (code, folders) =>
  goldSentences(code, folders).reduce((sum, sentence) => sum + wordsIn(sentence), 0) / 1000;

function written(code, name, sentences) {
  const file = join(WORK, code, `${name}.conllu`);
  mkdirSync(join(WORK, code), { recursive: true });
  writeFileSync(file, sentences.join(''));
  return file;
}

/** The gold data, with the teacher's tags and trees in the treebanks that have other conventions. */
function inOneManner(code, folders) {
  const sentences = goldSentences(code, folders);
  const { relabelled = [] } = RECIPES[code];
  if (relabelled.length === 0) return sentences;
  const isOther = (sentence) => relabelled.some((name) => isFrom(name)(sentence));
  const others = () => written(code, 'others', sentences.filter(isOther));
  const file = labelled(code, folders, others, join(WORK, code, 'relabelled.conllu'));
  return [...sentences.filter((sentence) => !isOther(sentence)), ...sentencesOf(file)];
}

/** `recipe` gives the training `sentences` and the `options`. */
function trained(code, folders, name, recipe) {
  const file = join(WORK, code, `${name}.safetensors`);
  if (existsSync(file)) return file;
  const treebanks = treebanksOf(code, folders);
  const credit = [
    ...treebanks.map(({ name, contributors }) => `${name}: ${contributors}.`),
    segmenterCredit(code),
    `Keep the README of featherparse-${code}, which also credits the unlabelled text and the teacher, with any copy.`,
  ];
  const { sentences, options } = recipe();
  const dev = tidied(code, sentencesOf(join(folders.treebanks, code, 'dev.conllu.gz')));
  run(process.execPath, [
    ...['dist/cli/main.js', 'train', '-o', file, '--resume', '--language', code],
    ...['--data-name', treebanks.map(({ name }) => name).join(', '), '--data-licence', 'CC BY-SA 4.0'],
    ...['--data-credit', credit.filter(Boolean).join(' ')],
    ...['--train', written(code, 'train', sentences), '--dev', written(code, 'dev', dev)],
    ...options,
  ]);
  return file;
}

export const segmenter = (code, folders) =>
  trained(code, folders, 'segmenter', () => ({
    sentences: goldSentences(code, folders, SEGMENTER_THOUSANDS[code]),
    options: ['--stages', 'segment', ...segmenterOptions(code, folders.text)],
  }));

/** For so many thousand words in an epoch. Data that would take over 40 epochs has the preset's own number. */
function behindSegmenter(code, folders, thousands) {
  const epochs = Math.max(TRAINING.leastEpochs, Math.round(TRAINING.thousands / thousands));
  const { maxForms = TRAINING.maxForms, options = [] } = RECIPES[code];
  return [
    ...['--init', segmenter(code, folders), '--stages', 'tag,parse', '--max-forms', String(maxForms)],
    ...(epochs > 40 ? [] : ['--epochs', String(epochs)]),
    ...options,
  ];
}

export const silver = (code, folders) =>
  silverOf(code, folders, {
    segmenter: segmenter(code, folders),
    text: () => mixedText(code, folders.text, SILVER_THOUSANDS),
  });

export const student = (code, folders) =>
  trained(code, folders, 'student', () => ({
    sentences: inOneManner(code, folders),
    options: [
      ...behindSegmenter(code, folders, SILVER_THOUSANDS + 2 * goldThousands(code, folders)),
      ...['--silver', silver(code, folders)],
    ],
  }));

/** The same pipeline from gold data alone, to measure what the teacher adds. */
export const baseline = (code, folders) =>
  trained(code, folders, 'baseline', () => ({
    sentences: goldSentences(code, folders),
    options: behindSegmenter(code, folders, goldThousands(code, folders)),
  }));
