import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Results } from '../../src/study/results/schema.js';
import { scratchFolder } from './cli.js';
import { inventTreebank } from './treebank.js';

export function treebank(name: string, sentences: number, seed = 1): string {
  const folder = join(scratchFolder(), name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'xx-ud-train.conllu'), inventTreebank(sentences, seed));
  writeFileSync(join(folder, 'xx-ud-dev.conllu'), inventTreebank(5, seed + 100));
  writeFileSync(join(folder, 'xx-ud-test.conllu'), inventTreebank(20, seed + 200));
  return folder;
}

export function resultsIn(folder: string): Results {
  return JSON.parse(readFileSync(join(folder, 'results.json'), 'utf8'));
}

export function modelsIn(folder: string): Record<string, number> {
  const names = readdirSync(join(folder, 'models')).filter((name) => name.endsWith('.safetensors'));
  return Object.fromEntries(names.map((name) => [name, statSync(join(folder, 'models', name)).mtimeMs]));
}
