// A floor under each bundled model, which a fault anywhere from text to tree would break. bench/accuracy.mjs measures.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { evaluate, load } from '../src/index.js';
import { conllu } from './support/conllu.js';

function fixture(language: string): { gold: string; tokens: string } {
  const lines = readFileSync(`test/fixtures/trees-${language}.txt`, 'utf8').trim().split('\n').slice(1);
  const sentences = lines.map((line) => line.split(' ').map((word) => word.split('/')));
  const rowsOf = (words: string[][]) =>
    words.map(([form, head, label], i) => `${i + 1} ${form} _ _ _ _ ${head} ${label}`);
  return {
    gold: sentences.map((words) => conllu(...rowsOf(words))).join(''),
    tokens: sentences.map((words) => words.map(([form]) => form).join(' ')).join('\n'),
  };
}

test.each([
  ['en', 'en', 94],
  ['en-accurate', 'en', 96],
  ['pt', 'pt', 94],
])('%s keeps its LAS', async (model, language, floor) => {
  const { gold, tokens } = fixture(language);
  using parser = await load(model, { precompute: 'none' });
  const parsed = parser.parse(tokens, { from: 'tokens' }).toConllu();
  expect((await evaluate(Buffer.from(gold), Buffer.from(parsed))).LAS.f1).toBeGreaterThanOrEqual(floor);
});
