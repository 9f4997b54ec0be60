// Rebuilds the bundled models from a Universal Dependencies 2.16 release, after a build. `en` learns from
// `en-accurate`, so it comes after it. A run of `en-accurate` that was stopped goes on from its checkpoint.
// usage: node scripts/train-bundled.mjs UD_RELEASE_DIR [NAME…]
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { speeches } from '../bench/corpus.mjs';
import { TOOLS } from './conda.mjs';
import { fetchGlove } from './glove.mjs';
import { run } from './run.mjs';

function cached(name, write) {
  mkdirSync(TOOLS, { recursive: true });
  write(join(TOOLS, name));
  return join(TOOLS, name);
}

const MODELS = {
  'en-accurate': {
    treebank: 'UD_English-EWT',
    options: () => {
      const vectors = cached('glove.txt', fetchGlove);
      return ['--preset', 'accurate', '--vectors', vectors, '--threads', 'auto', '--resume'];
    },
  },
  en: {
    treebank: 'UD_English-EWT',
    options: () => {
      const text = cached('state-of-the-union.txt', (file) => writeFileSync(file, speeches()));
      return ['--teacher', 'en-accurate', '--unlabelled', text, '--threads', 'auto'];
    },
  },
  pt: { treebank: 'UD_Portuguese-Bosque', options: () => [] },
};

const [release, ...names] = process.argv.slice(2);
if (!release || !names.every((name) => Object.hasOwn(MODELS, name))) {
  console.error(`usage: node scripts/train-bundled.mjs UD_RELEASE_DIR [${Object.keys(MODELS).join('|')}]…`);
  process.exit(2);
}
for (const [name, { treebank, options }] of Object.entries(MODELS)) {
  if (names.length > 0 && !names.includes(name)) continue;
  const common = ['--data-name', `${treebank} 2.16`, '-o', join('models', `${name}.safetensors`)];
  run(process.execPath, ['dist/cli/main.js', 'train', resolve(release, treebank), ...options(), ...common]);
}
