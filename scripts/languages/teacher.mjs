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
const sharesOf = (code) => Object.keys(RECIPES[code]?.treebanks ?? { all: [] }).map((name) => `${code}-${name}.conllu`);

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

/** Tags and parses the file that `input` gives by the language's conventions, unless that has been done. Lemmas stay. */
export function labelled(code, folders, input, output) {
  if (existsSync(output)) return output;
  const files = [multilingualTeacher(folders), input(), '-o', output];
  run(...teacherCommand(['label', ...files, '--int8', '--like', ...sharesOf(code)]));
  return output;
}

/** Cuts a text into words with `segmenter`, and labels it. Gives the file. */
export function silverOf(code, folders, { segmenter, text }) {
  const [plain, tokens, silver] = ['text.txt', 'tokens.conllu', `${code}-xlm-roberta.conllu`].map((name) =>
    join(WORK, code, name),
  );
  const cut = () => {
    mkdirSync(join(WORK, code), { recursive: true });
    writeFileSync(plain, text());
    run(process.execPath, ['dist/cli/main.js', 'parse', plain, '--model', segmenter, '--from', 'text', '-o', tokens]);
    return tokens;
  };
  return labelled(code, folders, cut, silver);
}
