// What each language's segmenter learns from besides its treebank.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { TOOLS } from '../conda.mjs';
import { GENRE_NAMES } from '../silver-english.mjs';
import { ABBREVIATIONS } from './abbreviations.mjs';
import { SPLITS } from './splits.mjs';
import { unspacedWords } from './unspaced-words.mjs';

/** The novels' spelling is old. */
const isModern = (name) => name.endsWith('.txt.gz') && name !== 'eltec.txt.gz';

/** More passes gain little. The bundled languages have the default. */
const EPOCHS = {
  ar: 8,
  cs: 8,
  de: 12,
  es: 7,
  fr: 6,
  hi: 8,
  id: 7,
  it: 5,
  ja: 3,
  ko: 6,
  nl: 7,
  pl: 10,
  ro: 8,
  ru: 7,
  sv: 10,
  tr: 8,
  uk: 10,
  zh: 8,
};

/** The most words that a segmenter takes of a treebank. More would only make it larger, in Turkish split too little, and in Polish too much. */
export const SEGMENTER_THOUSANDS = {
  ko: { Kaist: 30 },
  pl: { MPDT: 0 },
  ru: { Taiga: 20 },
  tr: { Kenet: 0, FrameNet: 0 },
};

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
  const words = unspacedWords(code, texts);
  if (words) options.push('--unspaced-words', words);
  const epochs = code in EPOCHS ? ['--epochs', String(EPOCHS[code])] : [];
  return [...options, ...epochs, '--segmenter-text', ...texts];
}

const CREDITS = {
  ja: 'Its word list was found with UniDic, Copyright (c) 2011-2017, The UniDic Consortium (BSD 3-Clause; see LICENSE.txt).',
  zh: "Its word list is part of jieba's, Copyright (c) 2013 Sun Junyi (MIT; see LICENSE.txt), with traditional spellings by OpenCC (Apache 2.0).",
};

/** For any list that is not the project's own. */
export function segmenterCredit(code) {
  return CREDITS[code] ?? '';
}
