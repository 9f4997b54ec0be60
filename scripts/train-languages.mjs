// Rebuilds languages' packages, after a build. It needs Python for the teacher. A run that was stopped goes on, because every step
// is kept in ~/.cache/featherparse/languages; delete a language's folder there to start it afresh.
// usage: node scripts/train-languages.mjs TREEBANKS_DIR --release UD_RELEASE_DIR --text DIR [CODE…]
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { writePackage } from './languages/package.mjs';
import { LEAST_LAS, RECIPES } from './languages/recipes.mjs';
import { scoresOf } from './languages/scores.mjs';
import { baseline, student } from './languages/training.mjs';

const { values, positionals } = parseArgs({
  options: {
    release: { type: 'string' },
    text: { type: 'string' },
  },
  allowPositionals: true,
});
const [treebanks, ...codes] = positionals;
if (!treebanks || !values.release || !values.text || !codes.every((code) => Object.hasOwn(RECIPES, code))) {
  console.error('usage: node scripts/train-languages.mjs TREEBANKS_DIR --release UD_RELEASE_DIR --text DIR [CODE…]');
  process.exit(2);
}
const folders = { treebanks: resolve(treebanks), release: resolve(values.release), text: resolve(values.text) };

for (const code of codes.length > 0 ? codes : Object.keys(RECIPES)) {
  const model = student(code, folders);
  const scores = {
    student: await scoresOf(model, code, folders, 'test'),
    baseline: await scoresOf(baseline(code, folders), code, folders, 'test'),
  };
  const least = RECIPES[code].leastLas ?? LEAST_LAS;
  const ships = scores.student.LAS >= least;
  if (ships) writePackage(code, folders, model, scores);
  else process.exitCode = 1;
  const [las, without] = [scores.student.LAS.toFixed(2), scores.baseline.LAS.toFixed(2)];
  console.log(
    `${code}: LAS ${las}, and ${without} without the teacher${ships ? '' : `; under ${least}, so no package is written`}`,
  );
}
