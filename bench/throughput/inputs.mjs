import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { speeches } from '../corpus.mjs';
import { countWords, featherparse, scratch } from '../support.mjs';

const { values } = parseArgs({
  options: { rounds: { type: 'string', default: '3' }, scale: { type: 'string', default: '1' } },
});
export const rounds = Number(values.rounds);
/** Shrinks every input, for a quick look. The targets hold at 1. */
export const scale = Number(values.scale);

export const median = (figures) => figures.toSorted((a, b) => a - b)[figures.length >> 1];

export function scratchFile(name, content) {
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
}

let million;

/** A million words of the speeches (times the scale), as text and as tagged CoNLL-U. */
function oneMillion() {
  const all = speeches();
  const text = all.slice(0, all.indexOf('\n\n', Math.min(scale, 1) * 5.35e6) + 2);
  const parsed = join(scratch, 'million.conllu');
  featherparse(['parse', scratchFile('million.txt', text), '-o', parsed]);
  const conllu = readFileSync(parsed, 'utf8');
  return { text, conllu, words: countWords(conllu) };
}

/** A `text` or `conllu` file of about this many millions of words. */
export function corpusFile(format, millions) {
  million ??= oneMillion();
  const path = scratchFile(`${millions}M.${format}`, '');
  for (let i = 0; i < millions; i++) appendFileSync(path, million[format]);
  return { path, words: millions * million.words };
}
