// Rebuilds the bundled models from a Universal Dependencies 2.16 release, after a build.
// usage: node scripts/train-bundled.mjs UD_RELEASE_DIR [NAME…]
import { join, resolve } from 'node:path';
import { run } from './run.mjs';

const TREEBANKS = { en: 'UD_English-EWT', pt: 'UD_Portuguese-Bosque' };

const [release, ...names] = process.argv.slice(2);
if (!release || !names.every((name) => Object.hasOwn(TREEBANKS, name))) {
  console.error(`usage: node scripts/train-bundled.mjs UD_RELEASE_DIR [${Object.keys(TREEBANKS).join('|')}]…`);
  process.exit(2);
}
for (const name of names.length > 0 ? names : Object.keys(TREEBANKS)) {
  const treebank = TREEBANKS[name];
  const options = ['--data-name', `${treebank} 2.16`, '-o', join('models', `${name}.safetensors`)];
  run(process.execPath, ['dist/cli/main.js', 'train', resolve(release, treebank), ...options]);
}
