// Invented, model-labelled sentences whose verb could be a noun, and the rules of UD in the bundled models' trees.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { load } from '../src/index.js';

describe.each(['en', 'en-accurate'])('%s', async (model) => {
  const parser = await load(model, { precompute: 'none' });

  test.each([
    ['Does this kettle work?', 'work'],
    ['Did the bridge collapse?', 'collapse'],
    ['Can my brother swim?', 'swim'],
    ['What is the exchange rate?', 'What'],
    ['Birds sing.', 'sing'],
    ['Book a table for two.', 'Book'],
    ['Mayor faces new inquiry', 'faces'],
  ])('%s has the root %s', (text, root) => {
    expect(parser.parse(text).sentences[0].root.form).toBe(root);
  });
});

test.each([
  ['en', 'en'],
  ['en-accurate', 'en'],
  ['pt', 'pt'],
])('%s keeps to the rules of UD even on scrambled words', async (model, language) => {
  const lines = readFileSync(`test/fixtures/trees-${language}.txt`, 'utf8').trim().split('\n').slice(1);
  const scrambled = lines.map((line) => line.replace(/\/\S+/g, '').split(' ').sort().reverse());
  using parser = await load(model, { precompute: 'none' });
  for (const word of parser.parseTokens(scrambled).sentences.flatMap(({ words }) => words)) {
    for (const only of [/^[nc]subj(?!:outer)/, /^obj/])
      expect(word.children.filter(({ deprel }) => only.test(deprel ?? '')).length).toBeLessThan(2);
    if (/^(conj|flat|appos|fixed)/.test(word.deprel ?? '')) expect(word.head).toBeLessThan(word.id);
    if (word.parent) expect(word.deprel === 'punct').toBe(word.upos === 'PUNCT');
  }
});
