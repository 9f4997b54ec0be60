// The multilingual teacher, which is kept in the cache.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TOOLS } from '../conda.mjs';
import { run } from '../run.mjs';
import { teacherCommand } from '../teacher.mjs';
import { BUNDLED, RECIPES, TEACHER } from './recipes.mjs';
import { isFrom, sampled, sentencesOf, withoutXpos } from './treebanks.mjs';

export const WORK = join(TOOLS, 'languages');
const FOLDER = join(WORK, 'teacher');

/** The names of a language's files among the teacher's. */
export const sharesOf = (code) =>
  Object.keys(RECIPES[code]?.treebanks ?? { all: [] }).map((name) => `${code}-${name}.conllu`);

function writeShares({ treebanks, release }) {
  mkdirSync(join(WORK, 'shares'), { recursive: true });
  const write = (name, sentences, thousands) => {
    const file = join(WORK, 'shares', name);
    writeFileSync(file, sampled(sentences, thousands).map(withoutXpos).join(''));
    return file;
  };
  const packaged = Object.entries(RECIPES).flatMap(([code, recipe]) => {
    const sentences = sentencesOf(join(treebanks, code, 'train.conllu.gz'));
    return Object.entries(recipe.treebanks).map(([name, [thousands]], i) =>
      write(sharesOf(code)[i], sentences.filter(isFrom(name)), thousands),
    );
  });
  const bundled = Object.entries(BUNDLED).map(([code, { file, thousands }]) =>
    write(sharesOf(code)[0], sentencesOf(join(release, file)), thousands),
  );
  return [...packaged, ...bundled];
}

/** Trains it, unless that has been done, and gives its folder. */
export function multilingualTeacher(folders) {
  if (!existsSync(join(FOLDER, 'weights.pt')))
    run(...teacherCommand(['train', ...writeShares(folders), '-o', FOLDER, ...TEACHER]));
  return FOLDER;
}

/** Cuts a text into words with `segmenter`, and labels it by the language's conventions. Gives the file. */
export function silverOf(code, folders, { segmenter, text }) {
  const [plain, tokens, silver] = ['text.txt', 'tokens.conllu', `${code}-xlm-roberta.conllu`].map((name) =>
    join(WORK, code, name),
  );
  if (existsSync(silver)) return silver;
  if (!existsSync(tokens)) {
    mkdirSync(join(WORK, code), { recursive: true });
    writeFileSync(plain, text());
    run(process.execPath, ['dist/cli/main.js', 'parse', plain, '--model', segmenter, '--from', 'text', '-o', tokens]);
  }
  const teacher = multilingualTeacher(folders);
  run(...teacherCommand(['label', teacher, tokens, '-o', silver, '--int8', '--like', ...sharesOf(code)]));
  return silver;
}
