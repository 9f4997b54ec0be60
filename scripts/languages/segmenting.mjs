// What each language's segmenter learns from besides its treebank.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { TOOLS } from '../conda.mjs';
import { GENRE_NAMES } from '../silver-english.mjs';
import { ABBREVIATIONS } from './abbreviations.mjs';
import { SPLITS } from './splits.mjs';

/** The novels' spelling is old. */
const isModern = (name) => name.endsWith('.txt.gz') && name !== 'eltec.txt.gz';

function textFiles(code, textFolder) {
  const folder = resolve(textFolder, code);
  const names =
    code === 'en' ? GENRE_NAMES.map((name) => `${name}.txt.gz`) : readdirSync(folder).filter(isModern).sort();
  return names.map((name) => join(folder, name));
}

/** Options of `train`. `textFolder` has CODE/NAME.txt.gz. */
export function segmenterOptions(code, textFolder) {
  const texts = textFiles(code, textFolder);
  const lists = { abbreviations: ABBREVIATIONS[code], splits: SPLITS[code]?.() };
  mkdirSync(TOOLS, { recursive: true });
  const options = Object.entries(lists).flatMap(([name, lines]) => {
    if (!lines) return [];
    const file = join(TOOLS, `${code}-${name}.txt`);
    writeFileSync(file, [...new Set(lines)].join('\n'));
    return [`--${name}`, file];
  });
  return [...options, '--segmenter-text', ...texts];
}

/** For any list that is not the project's own. */
export function segmenterCredit(_code) {
  return '';
}
