// The silver data of the English models: a transformer's labels on a mix of genres. Each step's result is kept in the
// cache, and a step that was stopped goes on.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { randomFrom } from '../dist/training/data/augment.js';
import { TOOLS } from './conda.mjs';
import { shuffled, textOf } from './languages/treebanks.mjs';
import { fail, run } from './run.mjs';
import { shortSentences } from './short-sentences.mjs';
import { teacherCommand } from './teacher.mjs';

/** Thousands of words, counted between spaces, from each DIR/en/GENRE.txt.gz. models/README.md gives the sources. */
const GENRES = {
  forum: 260,
  news: 260,
  wikipedia: 200,
  questions: 110,
  dialogue: 90,
  sentences: 90,
  blog: 80,
  textbook: 70,
  howto: 50,
  speeches: 30,
  technical: 30,
  legal: 10,
};
export const GENRE_NAMES = Object.keys(GENRES);
const FILES = 2;
/** All that two cores can train in half an hour. More layers and epochs give a better teacher. */
const RECIPE = ['--layers', '8', '--frozen', '3', '--epochs', '2', '--rate', '0.00015'];

function mixedParagraphs(textFolder) {
  const random = randomFrom(1);
  const sample = ([genre, thousands]) => {
    const lines = textOf(join(textFolder, 'en', `${genre}.txt.gz`)).split('\n');
    let words = 0;
    return shuffled(lines, random).filter((line) => {
      words += line.split(' ').length;
      return words <= 1000 * thousands;
    });
  };
  return shuffled(Object.entries(GENRES).flatMap(sample), random);
}

/** Gives the files. A tagger that sees only a window of words needs the short sentences too. */
export async function englishSilver(folders, { withShortSentences }) {
  const goldFile = join(folders.release, 'UD_English-EWT', 'en_ewt-ud-train.conllu');
  const folder = join(TOOLS, 'silver-english');
  const teacher = join(folder, 'teacher');
  mkdirSync(folder, { recursive: true });
  if (!existsSync(join(teacher, 'weights.pt'))) run(...teacherCommand(['train', goldFile, '-o', teacher, ...RECIPE]));

  const paragraphs = mixedParagraphs(folders.text);
  const label = async (part) => {
    const [text, tokens, silver] = ['txt', 'tokens.conllu', 'conllu'].map((ending) =>
      join(folder, `roberta-${part}.${ending}`),
    );
    if (existsSync(silver)) return;
    if (!existsSync(tokens)) {
      writeFileSync(text, paragraphs.filter((_, i) => i % FILES === part).join('\n\n'));
      run(process.execPath, ['dist/cli/main.js', 'parse', text, '--from', 'text', '-o', tokens]);
    }
    const [python, args, options] = teacherCommand([
      'label',
      teacher,
      tokens,
      '-o',
      silver,
      '--int8',
      '--threads',
      '1',
    ]);
    const [status] = await once(spawn(python, args, { ...options, stdio: 'inherit' }), 'exit');
    if (status !== 0) fail(`The teacher failed on ${tokens}.`);
  };
  const parts = Array.from({ length: FILES }, (_, part) => part);
  const waiting = parts.values();
  const worker = async () => {
    for (const part of waiting) await label(part);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, worker));
  const labelled = parts.map((part) => join(folder, `roberta-${part}.conllu`));
  if (!withShortSentences) return labelled;
  const short = join(folder, 'short-sentences.conllu');
  writeFileSync(short, await shortSentences(labelled));
  return [...labelled, short];
}
