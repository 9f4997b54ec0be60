import { inspect } from 'node:util';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Batch } from '../src/core/batch/batch.js';
import { documentOf, documentsOf } from '../src/core/document/document.js';
import type { OptionalColumns, SentenceJson, WordJson } from '../src/core/document/json.js';
import type { Sentence } from '../src/core/document/sentence.js';
import { conlluBatch } from '../src/core/formats/conllu-reader.js';
import { conllu, RICH, randomConllu, randomSentence, refusal, withChainArcs } from './support/conllu.js';

const sentenceOf = (...lines: string[]): Sentence => documentOf(conlluBatch(conllu(...lines))).sentences[0];
const spansOf = ({ words }: Sentence): number[][] => words.map(({ start, end }) => [start, end]);

function toConllu({ comments = [], words, multiwordTokens = [], emptyNodes = [] }: SentenceJson): string {
  const line = (id: string | number, node: WordJson | (OptionalColumns & { form: string })): string => {
    const items = Object.entries(node.feats ?? {}).map(([name, value]) => (value === null ? name : `${name}=${value}`));
    const feats = node.rawFeats ?? (items.join('|') || null);
    const columns = [id, node.form, node.lemma, node.upos, node.xpos, feats, node.head, node.deprel, node.deps];
    return [...columns, node.misc].map((column) => column ?? '_').join('\t');
  };
  const lines = words.flatMap((word) => [
    ...multiwordTokens.filter(({ first }) => first === word.id).map((each) => line(`${each.first}-${each.last}`, each)),
    line(word.id, word),
    ...emptyNodes.filter(({ id }) => id.startsWith(`${word.id}.`)).map((node) => line(node.id, node)),
  ]);
  return `${[...comments, ...lines].join('\n')}\n\n`;
}

describe('fields', () => {
  const [english, portuguese] = documentsOf(conlluBatch(RICH)).map(({ sentences }) => sentences[0]);

  test('a word has its columns, with null for a missing value and the optional ones only where present', () => {
    expect(JSON.stringify(english.words[0])).toBe(
      '{"id":1,"form":"Herons","lemma":"heron","upos":"NOUN","xpos":"NNS","feats":{"Number":"Plur"},' +
        '"head":4,"deprel":"nsubj","start":0,"end":6,"deps":"4:nsubj"}',
    );
    const bare = { id: 1, form: '_', lemma: null, upos: null, xpos: null, feats: {}, head: null, deprel: null };
    expect(sentenceOf('1 _').toJSON()).toStrictEqual({
      text: '_',
      start: 0,
      end: 1,
      words: [{ ...bare, start: 0, end: 1 }],
    });
  });

  test('getters agree with the plain copy', () => {
    for (const word of english.words) expect(word).toMatchObject(word.toJSON());
  });

  test('a sentence has its other lines', () => {
    expect(english.comments?.[0]).toBe('# newdoc id = herons');
    expect(english.multiwordTokens).toStrictEqual([{ first: 2, last: 3, form: "don't", start: 7, end: 12 }]);
    expect(english.emptyNodes).toMatchObject([{ id: '8.1', form: 'hurry', deps: '4:parataxis', misc: 'CopyOf=4' }]);
    expect(portuguese.multiwordTokens).toMatchObject([{ form: 'do', feats: { Typo: 'Yes' }, misc: 'Note=x' }]);
    expect([portuguese.comments, portuguese.emptyNodes]).toEqual([undefined, undefined]);
  });

  test('any FEATS is safe and kept', () => {
    const [proto, conllX, numbered] = sentenceOf('1 a _ _ _ __proto__=x', '2 b _ _ _ sg|nom', '3 c _ _ _ sg|3').words;
    expect(Object.entries(proto.feats)).toEqual([['__proto__', 'x']]);
    expect([conllX.feats, conllX.rawFeats]).toEqual([{ sg: null, nom: null }, undefined]);
    expect([numbered.feats, numbered.rawFeats]).toEqual([{ sg: null, 3: null }, 'sg|3']);
  });

  test('JSON converts back to the same CoNLL-U', () => {
    fc.assert(
      fc.property(randomConllu, (text) => {
        const { sentences } = JSON.parse(JSON.stringify(documentOf(conlluBatch(text))));
        expect(sentences.map(toConllu).join('')).toBe(text);
      }),
    );
  });

  test('predicted arcs stand in for HEAD and DEPREL', () => {
    const { words, root } = documentOf(withChainArcs(conlluBatch(RICH))).sentences[1];
    expect(words.map(({ head, deprel }) => `${head} ${deprel}`)).toEqual(['0 root', '1 dep', '2 dep', '3 dep']);
    expect(root.children).toEqual([words[1]]);
  });

  test.each(['x', '-1', '3'])('HEAD %s is refused at its line', async (head) => {
    const { words } = sentenceOf('1 a _ _ _ _ 0', `2 b _ _ _ _ ${head}`);
    expect(await refusal(() => words[1].head)).toMatchObject({ code: 'INVALID_DATA', line: 2 });
  });
});

describe('the tree', () => {
  test('every way to a word gives the same view', () => {
    const document = documentOf(conlluBatch(RICH));
    const { words, root } = document.sentences[0];
    expect(document.sentences[0].words).toBe(words);
    expect(root).toBe(words[3]);
    expect(root.parent).toBeNull();
    expect(root.children.map(({ id }) => id)).toEqual([1, 2, 3, 8, 9]);
    for (const child of root.children) expect(child.parent).toBe(root);
    expect(words[0].children).toEqual([]);
  });

  test('shared lists cannot be changed, and plain copies can', () => {
    const { words, root } = documentOf(conlluBatch(RICH)).sentences[0];
    expect([words, root.children, root.feats].map(Object.isFrozen)).toEqual([true, true, true]);
    root.toJSON().feats.VerbForm = 'Fin';
    expect([root.feats, root.toJSON().feats]).toEqual([{ VerbForm: 'Inf' }, { VerbForm: 'Inf' }]);
  });

  test('a sentence without heads has no root', async () => {
    expect(sentenceOf('1 a').words[0].parent).toBeNull();
    expect((await refusal(() => sentenceOf('1 a').root)).reason).toMatch(/no root/);
  });
});

describe('text and offsets', () => {
  test('they are right for any sentence, with a right, wrong or no "# text"', () => {
    fc.assert(
      fc.property(fc.array(randomSentence, { minLength: 1, maxLength: 3 }), (expected) => {
        const documents = documentsOf(conlluBatch(expected.map((each) => each.conllu).join('')));
        const found = documents.map(({ text, sentences }) => ({ text, spans: spansOf(sentences[0]) }));
        expect(found).toEqual(expected.map(({ text, spans }) => ({ text, spans })));
      }),
      { numRuns: 300 },
    );
  });

  test('"# text" wins over MISC, and loses its outer white space', () => {
    const sentence = sentenceOf('# text_en = no', '#text=  a\u3000\tb c\u00a0', '1 a', '2 b·c');
    expect([sentence.text, ...spansOf(sentence)]).toEqual(['a\u3000\tb c', [0, 1], [3, 6]]);
  });

  test('SpacesAfter is unescaped', () => {
    expect(sentenceOf('1 a _ _ _ _ _ _ _ SpacesAfter=\\r\\n\\t\\p\\\\n', '2 b').text).toBe('a\r\n\t|\\nb');
  });

  test('one document joins sentences by a space, or a blank line at a paragraph', () => {
    const lines = ['# newpar', '1 🦩', '', '# newparrot', '1 b', '', '# newpar id = 2', '1 c', '', '# newdoc', '1 d'];
    const { text, sentences } = documentOf(conlluBatch(conllu(...lines)));
    expect(text).toBe('🦩 b\n\nc\n\nd');
    expect(sentences.map(({ start, end }) => text.slice(start, end))).toEqual(['🦩', 'b', 'c', 'd']);
    expect(sentences.flatMap(spansOf)).toEqual(sentences.map(({ start, end }) => [start, end]));
    expect(documentOf(conlluBatch('')).toJSON()).toEqual({ text: '', sentences: [] });
  });
});

describe('raw text', () => {
  const lines = ['1 a\ufffd _ _ _ _ _ _ _ SpacesAfter=\\n', '2 b _ _ _ _ _ _ _ X=y|SpaceAfter=No'];
  const batch: Batch = {
    ...conlluBatch(conllu(...lines, '', '1-2 d\ufffd', '1 de', '2 \ufffd')),
    texts: [' a\ud800\nb ', '\t', 'd\udc00'],
    documentStarts: Int32Array.of(0, 1, 1, 2),
    offsets: Int32Array.of(1, 3, 4, 5, 0, 2, 0, 2),
  };

  test('documents, texts and offsets come from the source', () => {
    const [first, blank, last] = documentsOf(batch).map((document) => document.toJSON());
    expect(first).toMatchObject({ text: ' a\ud800\nb ', sentences: [{ text: 'a\ud800\nb', start: 1, end: 5 }] });
    expect(first.sentences[0].words.map(({ form, misc }) => [form, misc])).toEqual([
      ['a\ud800', undefined],
      ['b', undefined],
    ]);
    expect(blank).toEqual({ text: '\t', sentences: [] });
    expect(last.sentences[0].words.map(({ form }) => form)).toEqual(['de', '\ufffd']);
    expect(last.sentences[0].multiwordTokens).toEqual([{ first: 1, last: 2, form: 'd\udc00', start: 0, end: 2 }]);
  });

  test('one document joins the texts by blank lines', () => {
    const { text, sentences } = documentOf(batch);
    expect(text).toBe(' a\ud800\nb \n\n\t\n\nd\udc00');
    expect(sentences.map(({ start, end }) => text.slice(start, end))).toEqual(['a\ud800\nb', 'd\udc00']);
  });
});

test('views print their fields and honour the depth', () => {
  const document = documentOf(conlluBatch(conllu('1 Hush hush VERB _ _ 0 root')));
  const show = (view: unknown, depth: number | null): string => inspect(view, { depth, breakLength: Infinity });
  expect(show(document.sentences[0], 1)).toBe("Sentence { text: 'Hush', start: 0, end: 4, words: [ [Word] ] }");
  expect(show(document, null)).toMatch(/^Document \{\s+text: 'Hush',.*Word \{ id: 1, form: 'Hush', lemma: 'hush'/s);
});

test('a string may have two byte order marks, as a file may', () => {
  expect(documentOf(conlluBatch(`\ufeff\ufeff${RICH}`)).toConllu()).toBe(RICH);
});
