// Rebuilds the bundled models from a Universal Dependencies 2.16 release, after a build. It needs Python for the teachers.
// A run that was stopped goes on from its checkpoints.
// usage: node scripts/train-bundled.mjs UD_RELEASE_DIR --lexicons DIR --text DIR --treebanks DIR [--threads N] [NAME…]
import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { TOOLS } from './conda.mjs';
import { fetchGlove } from './glove.mjs';
import { segmenterOptions } from './languages/segmenting.mjs';
import { run } from './run.mjs';
import { englishSilver } from './silver-english.mjs';
import { portugueseSilver } from './silver-portuguese.mjs';

function cached(name, write) {
  mkdirSync(TOOLS, { recursive: true });
  write(join(TOOLS, name));
  return join(TOOLS, name);
}

/** models/README.md says what each file holds. */
const ENGLISH_LEXICONS = {
  files: ['en-agid.tsv.gz', 'en-wordnet.tsv.gz'],
  credit:
    'AGID, Copyright 2000-2016 by Kevin Atkinson, with the UK Advanced Cryptics Dictionary, Copyright (c) J Ross ' +
    'Beresford 1993-1999. All Rights Reserved. WordNet 3.0 Copyright 2006 by Princeton University. All rights ' +
    "reserved. Keep featherparse's models/LICENSE-agid.txt and LICENSE-wordnet.txt with any copy.",
};
const PORTUGUESE_LEXICONS = {
  files: ['pt-morphobr.tsv.gz'],
  credit:
    'MorphoBr, Copyright 2018 Leonel F. de Alencar, Alexandre Rademaker, Bruno Cuconato and Fabricio Chalub, under ' +
    "Apache 2.0; filtered, and its tags turned into UD's. Keep featherparse's models/LICENSE-morphobr.txt with any copy.",
};

/** The segmenter counts words in DIR/LANGUAGE/NAME.txt.gz. models/README.md gives the sources. */
const TEXTS = {
  en: {
    credit:
      'Labels by a fine-tuned RoBERTa (MIT) on text under CC BY, CC BY-SA, MIT, Apache 2.0 and CC0, and word counts ' +
      "from that text. Keep featherparse's models/README.md, which credits the authors, with any copy.",
  },
  pt: {
    credit:
      'Labels by a fine-tuned XLM-RoBERTa (MIT) on text under CC BY, CC BY-SA and CC0, and word counts from such ' +
      "text. Keep featherparse's models/README.md, which credits the authors, with any copy.",
  },
};

const MODELS = {
  'en-accurate': {
    treebank: 'UD_English-EWT',
    language: 'en',
    lexicons: ENGLISH_LEXICONS,
    silver: (folders) => englishSilver(folders, { withShortSentences: false }),
    options: () => ['--preset', 'accurate', '--nodes', '288', '--vectors', cached('glove.txt', fetchGlove)],
  },
  en: {
    treebank: 'UD_English-EWT',
    language: 'en',
    lexicons: ENGLISH_LEXICONS,
    silver: (folders) => englishSilver(folders, { withShortSentences: true }),
    options: () => ['--hidden', '96'],
  },
  pt: { treebank: 'UD_Portuguese-Bosque', language: 'pt', lexicons: PORTUGUESE_LEXICONS, silver: portugueseSilver },
};

const { values, positionals } = parseArgs({
  options: {
    lexicons: { type: 'string' },
    text: { type: 'string' },
    treebanks: { type: 'string' },
    threads: { type: 'string', default: 'auto' },
  },
  allowPositionals: true,
});
const [release, ...names] = positionals;
if (
  !release ||
  !values.lexicons ||
  !values.text ||
  !values.treebanks ||
  !names.every((name) => Object.hasOwn(MODELS, name))
) {
  console.error(
    `usage: node scripts/train-bundled.mjs UD_RELEASE_DIR --lexicons DIR --text DIR --treebanks DIR [${Object.keys(MODELS).join('|')}]…`,
  );
  process.exit(2);
}
const folders = { release: resolve(release), text: resolve(values.text), treebanks: resolve(values.treebanks) };
for (const [name, { treebank, language, lexicons, silver, options = () => [] }] of Object.entries(MODELS)) {
  if (names.length > 0 && !names.includes(name)) continue;
  const common = ['--data-name', `${treebank} 2.16`, '-o', join('models', `${name}.safetensors`)];
  common.push(
    '--silver',
    ...(await silver(folders)),
    '--resume',
    '--threads',
    values.threads,
    '--data-credit',
    `${lexicons.credit} ${TEXTS[language].credit}`,
    ...segmenterOptions(language, values.text),
    '--lexicon',
    ...lexicons.files.map((file) => resolve(values.lexicons, file)),
  );
  run(process.execPath, ['dist/cli/main.js', 'train', resolve(release, treebank), ...options(), ...common]);
}
