// The trees here are invented and model-labelled.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { documentOf, documentsOf } from '../src/core/document/document.js';
import { conlluBatch } from '../src/core/formats/conllu-reader.js';
import {
  type DocumentJson,
  documentFromConllu,
  documentFromJson,
  load,
  type Sentence,
  type Word,
} from '../src/index.js';
import { conllu, conlluOf, jsonOf, RICH, randomConllu, refusal, withChainArcs } from './support/conllu.js';
import { randomHeads, tree, withHeads } from './support/shapes.js';

const sentenceOf = (text: string): Sentence => documentFromConllu(text).sentences[0];
const ids = (words: readonly Word[]): number[] => words.map(({ id }) => id);
const copy = (value: unknown): DocumentJson => JSON.parse(JSON.stringify(value));

describe('navigation', () => {
  test('agrees with following parents, in any tree', () => {
    const climb = (word: Word): Word[] => (word.parent ? [word.parent, ...climb(word.parent)] : []);
    fc.assert(
      fc.property(randomHeads(10), (heads) => {
        const { words } = sentenceOf(withHeads(heads));
        for (const word of words) {
          expect(ids(word.ancestors)).toEqual(ids(climb(word)));
          expect(ids(word.subtree)).toEqual(ids(words.filter((each) => each === word || climb(each).includes(word))));
          for (const other of words) {
            const [up, down] = [word, other].map((each) => [each, ...climb(each)]);
            const top = up.findIndex((each) => down.includes(each));
            const path = [...up.slice(0, top + 1), ...down.slice(0, down.indexOf(up[top])).reverse()];
            expect(ids(word.pathTo(other))).toEqual(ids(path));
          }
        }
      }),
      { numRuns: 60 },
    );
  });

  test('a phrase points into its document, and its text covers a gap', () => {
    const document = documentFromConllu(
      RICH + tree('A/DET/2/det man/NOUN/3/nsubj came/VERB/0/root who/PRON/5/nsubj sang/VERB/2/acl'),
    );
    const { phrase, sentence } = document.sentences[2].words[1];
    expect(sentence).toBe(document.sentences[2]);
    expect([phrase.text, phrase.root.id, ids(phrase.words)]).toEqual(['A man came who sang', 2, [1, 2, 4, 5]]);
    expect(document.text.slice(phrase.start, phrase.end)).toBe(phrase.text);
    expect(document.sentences[1].words[3].phrase.text).toBe('do grou');
  });

  test('a tree may be 100,000 deep', () => {
    const document = documentFromConllu(withHeads(Array.from({ length: 100_000 }, (_, i) => i)));
    const [{ root, words, text, nounPhrases }] = document.sentences;
    expect([words[99_999].ancestors.length, root.subtree.length]).toEqual([99_999, 100_000]);
    expect(root.pathTo(words[99_999]).length).toBe(100_000);
    expect([root.phrase.text === text, nounPhrases]).toEqual([true, []]);
    expect(documentFromJson(document.toJSON()).toConllu() === document.toConllu()).toBe(true);
  });

  test('a cycle is refused at its line, when it is read or when it is walked', async () => {
    const cyclic = withHeads([0, 3, 2]);
    const [sentence] = documentOf(conlluBatch(cyclic)).sentences;
    const [a, b] = sentence.words;
    const walks = [() => b.ancestors, () => b.subtree, () => a.pathTo(b), () => sentence.nounPhrases];
    for (const work of [() => documentFromConllu(cyclic), ...walks]) {
      expect(await refusal(work)).toMatchObject({
        code: 'INVALID_DATA',
        line: 2,
        reason: expect.stringMatching(/cycle/),
      });
    }
  });

  test('a path needs two words of one tree', async () => {
    const [{ words }, other] = documentFromConllu(withHeads([0, 0]) + withHeads([0])).sentences;
    expect((await refusal(() => words[0].pathTo(words[1]))).code).toBe('INVALID_DATA');
    expect((await refusal(() => words[0].pathTo(other.root))).code).toBe('INVALID_ARGUMENT');
    expect((await refusal(() => words[0].pathTo(2 as never))).code).toBe('INVALID_ARGUMENT');
  });
});

test.each([
  [
    'The/DET/4/det very/ADV/3/advmod old/ADJ/4/amod cat/NOUN/5/nsubj sat/VERB/0/root on/ADP/7/case it/PRON/5/obl',
    ['The very old cat', 'it'],
  ],
  [
    "my/PRON/2/nmod:poss aunt/NOUN/5/nmod:poss 's/PART/2/case tea/NOUN/5/compound pot/NOUN/0/root",
    ["my aunt 's tea pot"],
  ],
  [
    'cats/NOUN/0/root ,/PUNCT/3/punct dogs/NOUN/1/conj and/CCONJ/5/cc Ada/PROPN/1/conj King/PROPN/5/flat:name ./PUNCT/1/punct',
    ['cats', 'dogs', 'Ada King'],
  ],
  [
    'a/DET/2/det casa/NOUN/0/root branca/ADJ/2/amod de/ADP/5/case Ana/PROPN/2/nmod que/PRON/7/nsubj caiu/VERB/2/acl:relcl',
    ['a casa branca', 'Ana', 'que'],
  ],
  ['how/ADV/2/advmod many/ADJ/4/amod came/VERB/0/root men/NOUN/3/nsubj', ['men']],
  ['Run/VERB/0/root', []],
])('noun phrases %#', (words, phrases) => {
  expect(sentenceOf(tree(words)).nounPhrases.map(({ text }) => text)).toEqual(phrases);
});

test.each([
  [
    'US-led troops left',
    'US/PROPN/3/obl -/PUNCT/1/punct led/VERB/4/amod troops/NOUN/5/nsubj left/VERB/0/root',
    ['US-led troops'],
  ],
  ['Ono-Reyes won', 'Ono/PROPN/4/nsubj -/PUNCT/4/punct Reyes/PROPN/4/nsubj won/VERB/0/root', ['Ono-Reyes']],
  ['It looks man-made', 'It/PRON/2/nsubj looks/VERB/0/root man/NOUN/5/obl -/PUNCT/3/punct made/VERB/2/xcomp', ['It']],
  ['tea - milk', 'tea/NOUN/0/root -/PUNCT/3/punct milk/NOUN/1/appos', ['tea', 'milk']],
  [
    'a $9 million fine',
    'a/DET/5/det $/SYM/5/nmod 9/NUM/4/compound million/NUM/2/nummod fine/NOUN/0/root',
    ['a $9 million fine'],
  ],
  ['Pay $9', 'Pay/VERB/0/root $/SYM/1/obj 9/NUM/2/nummod', ['$9']],
  ['Dr. Ono', 'Dr./PROPN/2/nmod:desc Ono/PROPN/0/root', ['Dr. Ono']],
  ['"Red" tape', '"/PUNCT/2/punct Red/ADJ/4/amod "/PUNCT/2/punct tape/NOUN/0/root', ['"Red" tape']],
  ['"red tape"', '"/PUNCT/3/punct red/ADJ/3/amod tape/NOUN/0/root "/PUNCT/3/punct', ['red tape']],
  ['over 9 cats', 'over/ADP/2/case 9/NUM/3/nummod cats/NOUN/0/root', ['9 cats']],
])('noun phrases of %s', (text, words, phrases) => {
  const sentence = sentenceOf(`# text = ${text}\n${tree(words)}`);
  expect([sentence.text, sentence.nounPhrases.map((phrase) => phrase.text)]).toEqual([text, phrases]);
});

test('a noun phrase has no preposition that is fused with its article', () => {
  const rows = tree('o/DET/2/det sal/NOUN/0/root de/ADP/5/case o/DET/5/det mar/NOUN/2/nmod');
  const sentence = sentenceOf(rows.replace(/^3\t/m, `3-4\tdo${'\t_'.repeat(8)}\n$&`));
  expect(sentence.nounPhrases.map(({ text }) => text)).toEqual(['o sal', 'mar']);
});

describe('conversion', () => {
  test('CoNLL-U comes back byte for byte, also through JSON', () => {
    const check = (text: string): void => {
      const document = documentFromConllu(text);
      const again = documentFromJson(copy(document));
      expect([document.toConllu(), again.toConllu()]).toEqual([text, text]);
      expect(JSON.stringify(again)).toBe(JSON.stringify(document));
      const parsed = withChainArcs(conlluBatch(text));
      expect(documentOf(parsed).toConllu()).toBe(conlluOf(parsed));
    };
    for (const text of ['', RICH, conllu('0.1 gone', '1 a', '1.1 b', '1.2 c', '2-3 de', '2 d', '3 e')]) check(text);
    fc.assert(fc.property(randomConllu, check), { numRuns: 200 });
  });

  test('parsed text comes back from JSON, and gives the same CoNLL-U', async () => {
    const parser = await load('en', { confidence: true, precompute: 'none' });
    for (const text of ['', " I don't\nknow.  Cats\u00a0sleep.\n\n\tDogs bark.\n", 'Odd \ud800 ones 🦩 stay.']) {
      const document = parser.parse(text);
      const again = documentFromJson(copy(document));
      expect(JSON.stringify(again)).toBe(JSON.stringify(document));
      expect(again.toConllu()).toBe(document.toConllu());
    }
  });

  test('a document does not change with the JSON that it was made from', () => {
    const json = copy(documentFromConllu(RICH));
    const document = documentFromJson(json);
    Object.assign(json.sentences[0].words[0], { form: 'x', start: 3, confidence: 1 });
    expect(document.toJSON()).toEqual(documentFromConllu(RICH).toJSON());
  });

  test.each<[(json: DocumentJson) => unknown, string]>([
    [(json) => Object.assign(json, { text: 1 }), 'document.text must be a string'],
    [({ sentences }) => sentences[1].words.splice(0), 'sentences[1].words must be'],
    [({ sentences }) => sentences[0].words.reverse(), 'sentences[0].words[0].id must be 1'],
    [({ sentences }) => Object.assign(sentences[0].words[1], { form: 'a\tb' }), 'words[1].form must be'],
    [({ sentences }) => Object.assign(sentences[0].words[1], { head: 10 }), 'words[1].head must be'],
    [({ sentences }) => Object.assign(sentences[0].words[1], { end: 999 }), 'words[1].end must be'],
    [({ sentences }) => Object.assign(sentences[0].words[1], { feats: { A: 'b|c' } }), 'words[1].feats must be'],
    [({ sentences }) => Object.assign(sentences[0].words[3], { head: 1 }), 'sentences[0]: the heads form a cycle'],
    [({ sentences }) => Object.assign(sentences[0].words[1], { misc: '\r' }), 'words[1].misc must be'],
    [({ sentences }) => sentences[0].comments?.push('# a\r'), 'comments[2] must be'],
    [({ sentences }) => sentences[0].comments?.push('# a\n1'), 'comments[2] must be'],
    [({ sentences }) => sentences[0].multiwordTokens?.push(...sentences[0].multiwordTokens), 'Tokens[1].first must be'],
    [({ sentences }) => sentences[0].emptyNodes?.push({ id: '8.3', form: 'x' }), 'emptyNodes[1].id must be'],
  ])('bad JSON %# is refused by its path', async (damage, message) => {
    const json = copy(documentFromConllu(RICH));
    damage(json);
    const error = await refusal(() => documentFromJson(json));
    expect(error).toMatchObject({ code: 'INVALID_DATA', message: expect.stringContaining(message) });
  });
});

describe('confidence', () => {
  const plain = withChainArcs(conlluBatch(withHeads(Array(2001).fill(0)) + RICH));
  const confidences = Float32Array.from(plain.heads, (_, i) => (i % 2001) / 2000);
  const batch = { ...plain, confidences };

  test('is rounded in JSON, alike by the writer and the views, and is not in CoNLL-U', () => {
    const documents = documentsOf(batch);
    expect(jsonOf(batch)).toBe(documents.map((each) => `${JSON.stringify(each)}\n`).join(''));
    const word = documents[0].sentences[0].words[1234];
    expect([word.confidence, word.toJSON().confidence]).toEqual([Math.fround(0.617), 0.617]);
    expect(documentOf(batch).toConllu()).toBe(documentOf(plain).toConllu());
  });

  test('leaves no trace when it is off', () => {
    expect(documentOf(plain).sentences[0].root.confidence).toBeUndefined();
    expect(`${jsonOf(plain)}${JSON.stringify(documentOf(plain))}`).not.toContain('confidence');
  });
});
