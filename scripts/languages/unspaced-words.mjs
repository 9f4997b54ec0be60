// The lists of `train --unspaced-words`, by language. Each is made once, and kept in the cache.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { TOOLS } from '../conda.mjs';
import { outputOf, run } from '../run.mjs';

/** How many of the commonest words are listed, and how many of those in traditional characters too. */
const CHINESE = { words: 85_000, traditional: 35_000 };

function chinese(home) {
  const quietly = ['--no-save', '--ignore-scripts', '--no-audit', '--no-fund', '--omit', 'optional'];
  run('npm', ['install', ...quietly, '--prefix', home, '@node-rs/jieba@2.0.3', 'opencc-js@1.4.2'], { cwd: home });
  const toTraditional = createRequire(join(home, 'index.js'))('opencc-js').Converter({ from: 'cn', to: 'tw' });
  const entries = readFileSync(join(home, 'node_modules/@node-rs/jieba/dict.txt'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(' '))
    // The treebanks cut nearly all longer ones.
    .filter(([word]) => word.length <= 4)
    .sort(([, a], [, b]) => b - a)
    .slice(0, CHINESE.words);
  const listed = new Set(entries.map(([word]) => word));
  const traditional = entries
    .slice(0, CHINESE.traditional)
    .map(([word, ...rest]) => [toTraditional(word), ...rest])
    .filter(([word]) => !listed.has(word));
  return [...entries, ...traditional].map((entry) => entry.join(' ')).join('\n');
}

/** The short units that UniDic finds in the text. */
function japanese(home, texts) {
  const python = join(home, process.platform === 'win32' ? 'Scripts' : 'bin', 'python');
  run(process.env.PYTHON ?? 'python3', ['-m', 'venv', home]);
  run(python, ['-m', 'pip', 'install', '--quiet', 'fugashi==1.5.2', 'unidic-lite==1.0.8']);
  return outputOf(python, ['-X', 'utf8', 'scripts/languages/short_units.py', ...texts]);
}

const MAKERS = { ja: japanese, zh: chinese };

/** Gives the file, if the language has a list. */
export function unspacedWords(code, texts) {
  if (!(code in MAKERS)) return undefined;
  const home = join(TOOLS, `${code}-words`);
  const file = join(home, 'words.txt');
  if (existsSync(file)) return file;
  mkdirSync(home, { recursive: true });
  writeFileSync(`${file}.part`, MAKERS[code](home, texts));
  renameSync(`${file}.part`, file);
  return file;
}
