// Writes languages/CODE/, which is the package featherparse-CODE.
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../run.mjs';
import { treebanksOf } from './credits.mjs';
import { RECIPES, SILVER_THOUSANDS } from './recipes.mjs';
import { METRICS } from './scores.mjs';
import { segmenterCredit } from './segmenting.mjs';
import { textCredits } from './texts.mjs';

const FIRST_VERSION = '1.0.0';

const LICENCE = `The model in this folder is an adaptation of Universal Dependencies treebanks. It is licensed under the Creative Commons
Attribution-ShareAlike 4.0 International licence (CC BY-SA 4.0), and comes without warranty:

    https://creativecommons.org/licenses/by-sa/4.0/

README.md, beside this file, names its data and the people who made that. Keep that credit and this licence with any copy of
the model, and with any model adapted from it.
`;

function licence(code) {
  const notice = join(root, 'scripts/languages/notices', `${code}.txt`);
  if (!existsSync(notice)) return LICENCE;
  return `${LICENCE}\nThe source of its word list has this notice:\n\n${readFileSync(notice, 'utf8')}`;
}

function manifest(code, version) {
  const { name } = RECIPES[code];
  return {
    name: `featherparse-${code}`,
    version,
    description: `The ${name} model for featherparse: words, tags, lemmas and Universal Dependencies trees`,
    keywords: ['featherparse', 'nlp', 'dependency-parser', 'universal-dependencies', name.toLowerCase()],
    license: 'CC-BY-SA-4.0',
    files: [`${code}.safetensors`],
    preferUnplugged: true,
  };
}

function card(code, folders, { student, baseline }) {
  const { name, treebanks: own, relabelled = [], remark } = RECIPES[code];
  const treebanks = treebanksOf(code, folders);
  const row = (title, scores) => `| ${title} | ${METRICS.map((metric) => scores[metric].toFixed(2)).join(' | ')} |`;
  const changesOf = ({ name }) => {
    const source = name.split('-')[1];
    return (own[source][1] ? ', in part' : '') + (relabelled.includes(source) ? ', relabelled by the teacher' : '');
  };
  return `# featherparse-${code}

The ${name} model for [featherparse](https://www.npmjs.com/package/featherparse). It finds sentences and words, and predicts
UPOS, FEATS, lemmas and dependency trees, but no XPOS. The package holds only data.

\`\`\`sh
npm install featherparse featherparse-${code}
npx featherparse parse --model ${code} news.txt
\`\`\`

In a program, call \`load('${code}')\`.

## Scores

From raw text, by the CoNLL 2018 scorer, on held-out sentences of ${treebanks[0].name}. Expect more errors on other kinds of text.
${remark ?? ''}

| | ${METRICS.join(' | ')} |
|---|${'--:|'.repeat(METRICS.length)}
${row('This model', student)}
${row('Without the teacher', baseline)}

## Licence and credit

The model is under [CC BY-SA 4.0](LICENSE.txt), which allows commercial use. Keep this file with any copy. Its vocabularies hold
words of its data, personal names among them.

It learned from these treebanks, with their XPOS and enhanced graphs left out. Their development and test files are among the
training data, so do not score it on them, except on the test sentences above.

| Treebank | Licence | Contributors |
|---|---|---|
${treebanks.map((each) => `| [${each.name}](${each.home})${changesOf(each)} | ${each.licence} | ${each.contributors} |`).join('\n')}

Its teacher was [XLM-RoBERTa base](https://huggingface.co/FacebookAI/xlm-roberta-base) (Conneau et al., 2020; MIT, Copyright (c)
Facebook, Inc. and its affiliates), fine-tuned on the treebanks of all featherparse's languages. None of its weights is in the
model. It labelled about ${SILVER_THOUSANDS},000 words, sampled from these sources with their markup stripped:

${textCredits(code, folders.text)
  .map((credit) => `- ${credit}`)
  .join('\n')}

${segmenterCredit(code)}
`.replace(/\n{3,}/g, '\n\n');
}

/** A package keeps its version. Raise that by hand to release a new model. */
export function writePackage(code, folders, model, scores) {
  const folder = join(root, 'languages', code);
  const manifestFile = join(folder, 'package.json');
  const version = existsSync(manifestFile) ? JSON.parse(readFileSync(manifestFile, 'utf8')).version : FIRST_VERSION;
  mkdirSync(folder, { recursive: true });
  copyFileSync(model, join(folder, `${code}.safetensors`));
  writeFileSync(join(folder, 'LICENSE.txt'), licence(code));
  writeFileSync(manifestFile, `${JSON.stringify(manifest(code, version), null, 2)}\n`);
  writeFileSync(join(folder, 'README.md'), `${card(code, folders, scores).trimEnd()}\n`);
}
