// The steps that make a language's model. Each keeps its result in the cache, and is skipped if that is there.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../run.mjs';
import { withSuffixesApart } from './chinese.mjs';
import { treebanksOf } from './credits.mjs';
import { RECIPES, SILVER_THOUSANDS, TRAINING } from './recipes.mjs';
import { SEGMENTER_THOUSANDS, segmenterCredit, segmenterOptions } from './segmenting.mjs';
import { silverOf, WORK } from './teacher.mjs';
import { mixedText } from './texts.mjs';
import { firstWords, isFrom, sentencesOf, withoutXpos, wordsIn } from './treebanks.mjs';

function trainingSentences(code, folders, limits) {
  const sentences = sentencesOf(join(folders.treebanks, code, 'train.conllu.gz'));
  return Object.entries(RECIPES[code].treebanks).flatMap(([name, [, most]]) =>
    firstWords(sentences.filter(isFrom(name)), limits?.[name] ?? most),
  );
}

const goldThousands = (code, folders) =>
  trainingSentences(code, folders).reduce((sum, sentence) => sum + wordsIn(sentence), 0) / 1000;

function writeGold(code, folders, limits) {
  const train = trainingSentences(code, folders, limits);
  const dev = sentencesOf(join(folders.treebanks, code, 'dev.conllu.gz'));
  mkdirSync(join(WORK, code), { recursive: true });
  return Object.entries({ train, dev }).flatMap(([part, sentences]) => {
    const file = join(WORK, code, `${part}.conllu`);
    writeFileSync(file, (code === 'zh' ? sentences.map(withSuffixesApart) : sentences).map(withoutXpos).join(''));
    return [`--${part}`, file];
  });
}

function trained(code, folders, name, options) {
  const file = join(WORK, code, `${name}.safetensors`);
  if (existsSync(file)) return file;
  const treebanks = treebanksOf(code, folders);
  const credit = [
    ...treebanks.map(({ name, contributors }) => `${name}: ${contributors}.`),
    segmenterCredit(code),
    `Keep the README of featherparse-${code}, which also credits the unlabelled text and the teacher, with any copy.`,
  ];
  const own = options();
  run(process.execPath, [
    ...['dist/cli/main.js', 'train', '-o', file, '--resume', '--language', code],
    ...['--data-name', treebanks.map(({ name }) => name).join(', '), '--data-licence', 'CC BY-SA 4.0'],
    ...['--data-credit', credit.filter(Boolean).join(' ')],
    ...writeGold(code, folders, name === 'segmenter' ? SEGMENTER_THOUSANDS[code] : {}),
    ...own,
  ]);
  return file;
}

export const segmenter = (code, folders) =>
  trained(code, folders, 'segmenter', () => ['--stages', 'segment', ...segmenterOptions(code, folders.text)]);

/** For so many thousand words in an epoch. Data that would take over 40 epochs has the preset's own number. */
function behindSegmenter(code, folders, thousands) {
  const epochs = Math.max(TRAINING.leastEpochs, Math.round(TRAINING.thousands / thousands));
  return [
    ...['--init', segmenter(code, folders), '--stages', 'tag,parse', '--max-forms', String(TRAINING.maxForms)],
    ...(epochs > 40 ? [] : ['--epochs', String(epochs)]),
    ...(RECIPES[code].options ?? []),
  ];
}

export const silver = (code, folders) =>
  silverOf(code, folders, {
    segmenter: segmenter(code, folders),
    text: () => mixedText(code, folders.text, SILVER_THOUSANDS),
  });

export const student = (code, folders) =>
  trained(code, folders, 'student', () => [
    ...behindSegmenter(code, folders, SILVER_THOUSANDS + 2 * goldThousands(code, folders)),
    '--silver',
    silver(code, folders),
  ]);

/** The same pipeline from gold data alone, to measure what the teacher adds. */
export const baseline = (code, folders) =>
  trained(code, folders, 'baseline', () => behindSegmenter(code, folders, goldThousands(code, folders)));
