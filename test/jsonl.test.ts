// The native JSON writer against its plain twin, JSON.stringify of the views.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Batch } from '../src/core/batch/batch.js';
import { withGivenTrees } from '../src/core/batch/trees.js';
import { documentsOf } from '../src/core/document/document.js';
import { conlluBatch } from '../src/core/formats/conllu-reader.js';
import { load } from '../src/index.js';
import { conllu, jsonOf, RICH, randomConllu, withChainArcs } from './support/conllu.js';
import { awkwardText } from './support/text.js';

const LABELS = ['root', '_', 'é"\\'];
const treesOf = (text: string): Batch => withGivenTrees(conlluBatch(text));

function expectSameAsViews(batch: Batch): void {
  const documents = documentsOf(batch);
  expect(jsonOf(batch)).toBe(documents.map((each) => `${JSON.stringify(each)}\n`).join(''));
  expect(jsonOf(batch, 'sentences')).toBe(documents.map((each) => `${JSON.stringify(each.sentences)}\n`).join(''));
}

test('a line has the documented fields in order', () => {
  expect(jsonOf(treesOf(conllu('1 Hush hush VERB _ Mood=Imp 0 root')))).toBe(
    '{"text":"Hush","sentences":[{"text":"Hush","start":0,"end":4,"words":[{"id":1,"form":"Hush","lemma":"hush",' +
      '"upos":"VERB","xpos":null,"feats":{"Mood":"Imp"},"head":0,"deprel":"root","start":0,"end":4}]}]}\n',
  );
});

test('CoNLL-U gives the same bytes as its views, unless its FEATS need the rules of a JavaScript object', () => {
  expectSameAsViews(treesOf(RICH));
  let written = 0;
  fc.assert(
    fc.property(randomConllu, fc.boolean(), (given, hasPlainFeats) => {
      const text = hasPlainFeats
        ? given.replace(/^(\d[^\t\n]*(?:\t[^\t\n]+){4}\t)[^\t\n]*\|[^\t\n]*/gm, '$1é="|A=b=c|sg')
        : given;
      const batch = withChainArcs(conlluBatch(text), LABELS);
      if (jsonOf(batch) === undefined) return /\||\t=/.test(text);
      expectSameAsViews(batch);
      return ++written > 0;
    }),
    { numRuns: 300 },
  );
  expect(written).toBeGreaterThan(100);
});

test('parseToJson gives the JSON of the document that parse gives', async () => {
  using parser = await load('pt', { confidence: true, precompute: 'none' });
  const jsonFor = async (...args: Parameters<typeof parser.parse>) => {
    expect(Buffer.from(await parser.parseToJson(...args)).toString()).toBe(JSON.stringify(parser.parse(...args)));
  };
  await jsonFor(RICH, { from: 'conllu' });
  const from = fc.constantFrom('text' as const, 'text', 'lines', 'tokens');
  await fc.assert(
    fc.asyncProperty(awkwardText, from, (text, how) => jsonFor(text, { from: how })),
    { numRuns: 300 },
  );
});

test('byte order marks and loose blank lines leave no trace', () => {
  const loose = `\n \n${RICH.replace(/^(?=[#\d])/gm, '\ufeff').replace('herons\n', 'herons\n\t\n')}`;
  expect(jsonOf(treesOf(loose))).toBe(jsonOf(treesOf(RICH)));
});

test('a huge sentence with many tags gives the same bytes as its views', () => {
  const lines = Array.from({ length: 20_000 }, (_, i) => `${i + 1} word _ X _ N=${i} ${i}`);
  expectSameAsViews(treesOf(conllu(...lines, '', `1 ${'\u0001'.repeat(9000)} _ X _ Long=${'x'.repeat(600)} 0`)));
});
