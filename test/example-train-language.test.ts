import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from './support/cli.js';
import { inventTreebank } from './support/treebank.js';

test('the example trains a new language and parses it', () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'xx-ud-train.conllu'), inventTreebank(150));
  const args = ['examples/train-language.mjs', folder, join(folder, 'xx.safetensors'), 'La doro balas.'];
  const { status, stdout } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect([status, stdout]).toEqual([
    0,
    'La DET det doro\ndoro NOUN nsubj balas\nbalas VERB root ROOT\n. PUNCT punct balas\n',
  ]);
});
