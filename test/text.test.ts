// Raw text through the bundled models.
import fc from 'fast-check';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { type Document, load, type Parser } from '../src/index.js';
import { addon } from '../src/node/addon.js';
import { conllu, refusal } from './support/conllu.js';
import { awkwardText, visible } from './support/text.js';
import { expectTree } from './support/trees.js';

let en: Parser;
let pt: Parser;
beforeAll(async () => {
  [en, pt] = [await load('en'), await load('pt')];
});

const wordsOf = (document: Document) => document.sentences.flatMap((sentence) => sentence.words);
const formsOf = (document: Document) => wordsOf(document).map((word) => word.form);
const textsOf = (document: Document) => document.sentences.map((sentence) => sentence.text);
const analysis = (document: Document) =>
  document.sentences.map(({ words }) => words.map((word) => [word.lemma, word.upos, word.head, word.deprel].join(' ')));

test('English gets tags, lemmas and a tree', () => {
  expect(analysis(en.parse('The children ate two apples. They were happy.'))).toEqual([
    [
      'the DET 2 det',
      'child NOUN 3 nsubj',
      'eat VERB 0 root',
      'two NUM 5 nummod',
      'apple NOUN 3 obj',
      '. PUNCT 3 punct',
    ],
    ['they PRON 3 nsubj', 'be AUX 3 cop', 'happy ADJ 0 root', '. PUNCT 3 punct'],
  ]);
});

test('a lemma of any length is whole, also when it is remembered', () => {
  const forms = Array.from({ length: 130 }, (_, i) => '7'.repeat(i + 1));
  const { sentences } = en.parseTokens([...forms, ...forms].map((form) => [form]));
  expect(sentences.map(({ words }) => words[0].lemma)).toEqual([...forms, ...forms]);
});

test('unknown words get tags and lemmas from their affixes and shape', () => {
  const words = wordsOf(en.parse('The blorfications snarfled gribbly in Quendor.'));
  expect([1, 2, 5].map((i) => words[i].upos)).toEqual(['NOUN', 'VERB', 'PROPN']);
  expect([words[1].lemma, words[1].feats.Number, words[5].lemma]).toEqual(['blorfication', 'Plur', 'Quendor']);
});

test('words that spell their token have their own spans, and others share its span', () => {
  const spans = (document: Document) => wordsOf(document).map(({ form, start, end }) => `${form} ${start}-${end}`);
  expect(spans(en.parse('🦩 DON’T go')).slice(1, 3)).toEqual(['DO 3-5', 'N’T 5-8']);
  expect(spans(pt.parse('Do alto, olhou pelas janelas.'))).toEqual(
    expect.arrayContaining(['De 0-2', 'o 0-2', 'por 15-20', 'as 15-20']),
  );
});

test('for any string the words cover the text, their offsets slice it, and each sentence is a tree', () => {
  fc.assert(
    fc.property(awkwardText, fc.constantFrom('text', 'lines', 'tokens'), fc.boolean(), (text, from, english) => {
      const document = (english ? en : pt).parse(text, { from });
      expect(document.text).toBe(text);
      const words = wordsOf(document);
      let covered = 0;
      for (const [i, { form, start, end }] of words.entries()) {
        if (start === words[i - 1]?.start) continue;
        expect(start).toBeGreaterThanOrEqual(covered);
        expect(end).toBeGreaterThan(start);
        expect(visible(text.slice(covered, start))).toBe('');
        if (start !== words[i + 1]?.start) expect(text.slice(start, end)).toBe(form);
        covered = end;
      }
      expect(visible(text.slice(covered))).toBe('');
      for (const sentence of document.sentences) expectTree(sentence.words);
    }),
    { numRuns: 1500 },
  );
});

test('no word ends inside a grapheme cluster', () => {
  const clusters = [
    '👩‍👩‍👧',
    '👋🏽',
    '🇳🇿',
    '❤️',
    '1️⃣',
    'e\u0301',
    '\u1112\u1161\u11ab',
    'क्षि',
    'กำ',
    'ក្ក',
    '🏴󠁧󠁢󠁷󠁬󠁳󠁿',
    '.\u0301',
    '\u06001',
  ];
  const unit = fc.constantFrom(...clusters, ...'as1.,語', ' ', "n't");
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 12 }), (text) => {
      const edges = new Set([text.length, ...Array.from(new Intl.Segmenter().segment(text), ({ index }) => index)]);
      expect(wordsOf(en.parse(text)).flatMap(({ start, end }) => [start, end].filter((at) => !edges.has(at)))).toEqual(
        [],
      );
    }),
    { numRuns: 500 },
  );
});

test.each([
  ['See https://example.org/a_(b)?c=d#e, then rest.', 'https://example.org/a_(b)?c=d#e'],
  ['It is online (at http://example.com/x).', 'http://example.com/x'],
  ['Look...https://example.com:8080/día!', 'https://example.com:8080/día'],
  ["Write to 'o.neil+tea@mail.example.co.uk'.", 'o.neil+tea@mail.example.co.uk'],
  ["Ask sean.o'brien@example.com.", "sean.o'brien@example.com"],
  ['Read https://example.org/Ode–Song_list now.', 'https://example.org/Ode–Song_list'],
  ['Both http://a.example,http://b.example work.', 'http://b.example'],
  ['An example.com-owned shop.', 'example.com'],
  ['Try <mailto:ana@example.pt> now.', 'mailto:ana@example.pt'],
  ['Visit www.example.pt; it is good.', 'www.example.pt'],
  ['詳細はhttps://example.jp/a。', 'https://example.jp/a'],
])('the address in %j stays whole', (text, address) => {
  expect(formsOf(en.parse(text))).toContain(address);
  expect(formsOf(pt.parse(text))).toContain(address);
});

test('plain words that look like mistyped contractions stay whole', () => {
  const text = 'The plumbers kept their wits while the mares ate two hams';
  expect(formsOf(en.parse(text))).toEqual(text.split(' '));
});

test('typography does not change the analysis', () => {
  const plain = 'She didn\'t like the café, so "we" left. It\'s fine.';
  const curly = plain.replaceAll("'", '’').replace('"we"', '“we”');
  for (const variant of [
    curly,
    plain.normalize('NFD'),
    plain.replaceAll(' ', '\u00a0'),
    plain.replaceAll(' ', ' \r\n'),
  ]) {
    expect(analysis(en.parse(variant))).toEqual(analysis(en.parse(plain)));
  }
  const portuguese = 'As crianças foram à praça e dão-se às mães.';
  expect(analysis(pt.parse(portuguese.normalize('NFD')))).toEqual(analysis(pt.parse(portuguese)));
});

test('a blank line ends a sentence, and a run without punctuation is cut', () => {
  expect(textsOf(en.parse('the old\r\n \r\nman sat\ndown'))).toEqual(['the old', 'man sat\ndown']);
  const { sentences } = en.parse('very '.repeat(3000));
  expect(Math.max(...sentences.map(({ words }) => words.length))).toBeLessThanOrEqual(300);
  expect(sentences.flatMap(({ words }) => words)).toHaveLength(3000);
});

test('the result is the same on every kernel and precompute setting', async () => {
  const text = `Dr. Okafor's team can't fix e-mail in 2.5 days. ${fc.sample(awkwardText, 60).join(' ')}`;
  const expected = JSON.stringify(en.parse(text));
  for (const kernel of addon().kernels) {
    vi.stubEnv('FEATHERPARSE_KERNEL', kernel);
    for (const precompute of ['none', 200] as const) {
      expect(JSON.stringify((await load('en', { precompute })).parse(text))).toBe(expected);
    }
  }
  vi.unstubAllEnvs();
});

test('the float networks agree with the quantised ones on plain text', async () => {
  const text = "The children didn't eat two apples. They were happy.";
  expect(analysis((await load('en', { float: true })).parse(text))).toEqual(analysis(en.parse(text)));
});

test('confidence is a probability, higher on a plain sentence than on a jumble, and changes no tree', async () => {
  for (const float of [false, true]) {
    const weighing = await load('en', { confidence: true, float });
    const [plain, jumble] = ['She bought a new car.', 'of bought the and she to a car very by'].map((text) =>
      wordsOf(weighing.parse(text)).map((word) => word.confidence as number),
    );
    expect(Math.min(...plain)).toBeGreaterThan(0.8);
    expect(Math.min(...jumble)).toBeLessThan(0.6);
    expect([...plain, ...jumble].every((value) => value >= 0 && value <= 1)).toBe(true);
    if (!float)
      expect(analysis(weighing.parse('of bought the and she'))).toEqual(analysis(en.parse('of bought the and she')));
  }
});

describe("the user's own", () => {
  test('words stay whole, and abbreviations end no sentence', async () => {
    const parser = await load('en', {
      wholeWords: ['C++', 'New York', "don't", 'well-known'],
      abbreviations: ['kettle.'],
    });
    expect(formsOf(parser.parse('Don’t use (C++) in New York or New Yorkshire.'))).toEqual([
      'Don’t',
      'use',
      '(',
      'C++',
      ')',
      'in',
      'New York',
      'or',
      'New',
      'Yorkshire',
      '.',
    ]);
    const text = 'I bought a kettle. It was red.';
    expect(textsOf(en.parse(text))).toHaveLength(2);
    expect(textsOf(parser.parse(text))).toEqual([text]);
    expect(formsOf(parser.parse(text))).toContain('kettle.');
  });

  test('words match only their own characters and spaces', async () => {
    const parser = await load('en', { wholeWords: ['C#', 'F#', 'Yahoo!'], abbreviations: ['etc.', 'fig.'] });
    const text = 'It is C $ or F , or Yahoo " ( a fig ) etc !';
    expect(formsOf(parser.parse(text))).toEqual(text.split(' '));
  });

  test('words may have 200 characters', async () => {
    const longest = `${'ß '.repeat(99)}ß!`;
    expect(formsOf((await load('en', { wholeWords: [longest] })).parse(longest))).toEqual([longest]);
    await expect(load('en', { abbreviations: [`${longest}.`] })).rejects.toThrow(
      /abbreviations.*at most 200 characters/,
    );
  });

  test('sentence breaks are kept', () => {
    const sentences = ['It rained. We left.', 'and then\n\nnothing'];
    expect(textsOf(en.parseSentences(sentences))).toEqual(sentences);
    expect(textsOf(en.parse('It rained. We left.\r\n\r\n and then', { from: 'lines' }))).toEqual([
      sentences[0],
      'and then',
    ]);
  });

  test('tokens and tags are kept', () => {
    expect(formsOf(en.parse("don't  pay 25\u00a0000.", { from: 'tokens' }))).toEqual(["don't", 'pay', '25\u00a0000.']);
    const given = [
      [
        'We',
        { form: 'wrote', upos: 'NOUN', feats: { Number: 'Sing', Case: 'Nom' } },
        { form: 'songs', lemma: 'tune', spaceAfter: false },
        '.',
      ],
    ];
    const document = en.parseTokens(given);
    expect(document.text).toBe('We wrote songs.');
    expect(
      wordsOf(document)
        .slice(1, 3)
        .map((word) => word.toJSON()),
    ).toMatchObject([
      { upos: 'NOUN', lemma: 'wrote', feats: { Case: 'Nom', Number: 'Sing' }, start: 3, end: 8 },
      { upos: 'NOUN', lemma: 'tune', xpos: 'NNS' },
    ]);
    expect(wordsOf(en.parseTokens(given, { retag: true })).map((word) => word.lemma)).toEqual([
      'we',
      'write',
      'song',
      '.',
    ]);
  });

  test('CoNLL-U is tagged only where UPOS is missing, unless it is retagged', () => {
    const input = conllu('1 Dogs hound X', '2 bark', '3 .');
    const tags = (retag: boolean) =>
      wordsOf(en.parse(input, { from: 'conllu', retag })).map((word) => `${word.lemma} ${word.upos}`);
    expect(tags(false)).toEqual(['hound X', expect.stringMatching(/^bark (VERB|NOUN)$/), '. PUNCT']);
    expect(tags(true)[0]).toMatch(/^dogs? (NOUN|PROPN)$/i);
  });

  test.each([
    [() => en.parseTokens([['a', 'b\tc']]), /sentences\[0\]\[1\] must be/],
    [() => en.parseTokens([['a'], []]), /sentences\[1\] must be/],
    [() => en.parseTokens(['a', 'b'] as never), /sentences\[0\] must be/],
    [() => en.parseTokens([[{ form: 'a', pos: 'X' } as never]]), /unknown option 'sentences\[0\]\[0\].pos'/],
    [() => en.parseSentences(['a', ' ']), /sentences must be/],
  ])('mistakes are named', async (work, reason) => {
    expect(await refusal(work)).toMatchObject({ code: 'INVALID_ARGUMENT', reason: expect.stringMatching(reason) });
  });
});
