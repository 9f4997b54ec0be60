// Lexicons in training, a user's own lemmas, and a model's language. All entries are invented.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { type LemmaOverride, load, type Parser, type TrainOptions, train } from '../src/index.js';
import { readEntries } from '../src/node/files/lexicon-file.js';
import { readWordList } from '../src/node/files/word-list.js';
import { run, scratchFolder } from './support/cli.js';
import { conllu, refusal } from './support/conllu.js';
import { collect } from './support/prose.js';
import { inventTreebank } from './support/treebank.js';

const folder = scratchFolder();
function file(name: string, content: string | Uint8Array): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
const tsv = (...lines: string[]) => lines.map((line) => `${line.replaceAll(' ', '\t')}\n`).join('');
const lemmaOf = (parser: Parser, form: string, upos: string, feats?: string) =>
  parser.parseTokens([[{ form, upos, feats }]]).sentences[0].words[0].lemma;

const data = file('eo_invented-ud-train.conllu', inventTreebank(60));
const ENTRIES = tsv(
  'wuz esti VERB Tense=Past',
  'gisk gosko NOUN Number=Plur',
  'gisk giski VERB Tense=Pres',
  'pront preni VERB Tense=Past',
  'pront pronti VERB Tense=Pres',
  'kukiz kuky NOUN Number=Plur',
  'kukiz kuki NOUN Number=Plur',
  'kuki kuki NOUN Number=Sing',
  'kats kat NOUN Number=Plur',
  'livs liv NOUN Number=Plur',
  'livs lif NOUN Number=Plur',
  'geçalt çali VERB _',
);
const lexicon = file('words.tsv.gz', gzipSync(ENTRIES));
const TAGGER: TrainOptions = { train: data, dev: data, stages: ['tag'], epochs: 2 };
const BILSTM: TrainOptions = { ...TAGGER, stages: ['tag', 'parse'], preset: 'accurate', layers: 1, nodes: 16 };

describe.each([
  ['a tagger', TAGGER],
  ['a BiLSTM', BILSTM],
])('%s with a lexicon', async (_, options) => {
  const { model } = await train({ ...options, lexicon, dataCredit: 'Words by Nobody' });
  const parser = await load(model);

  test('takes the lemma whose tags fit best', () => {
    expect([lemmaOf(parser, 'Wuz', 'VERB'), lemmaOf(parser, 'wuz', 'AUX')]).toEqual(['esti', 'esti']);
    expect([lemmaOf(parser, 'gisk', 'NOUN'), lemmaOf(parser, 'gisk', 'VERB')]).toEqual(['gosko', 'giski']);
    expect(lemmaOf(parser, 'pront', 'VERB', 'Tense=Past')).toBe('preni');
    expect(lemmaOf(parser, 'pront', 'VERB', 'Tense=Pres')).toBe('pronti');
    expect(lemmaOf(parser, 'gec\u0327alt', 'VERB')).toBe('çali');
    expect([lemmaOf(parser, 'kukiz', 'NOUN'), lemmaOf(parser, 'livs', 'NOUN')]).toEqual(['kuki', 'lif']);
    expect(lemmaOf(parser, 'mal-wuz', 'VERB')).toBe('mal-esti');
  });

  test('edits an unknown word only in a productive way', () => {
    expect(['zumbas', 'zumb', 'zas'].map((form) => lemmaOf(parser, form, 'VERB'))).toEqual(['zumbi', 'zumb', 'zas']);
  });

  test('fills in the lemmas that tagged words lack, and nothing else', async () => {
    const sentence = (lemma: string) => conllu(`1 Gisk ${lemma} NOUN`, '2 wuz MINE VERB', '3 z _ X');
    const lemmatised = (lemma: string) => conllu('1 la la DET', `2 gisk ${lemma} VERB`, '3 z _ X');
    const text = (await collect(parser.stream({ from: 'conllu' }).end(sentence('_') + lemmatised('_')))).join('');
    const firstColumns = (all: string) => all.replace(/(\t[^\t\n]+){4}$/gm, '');
    expect(firstColumns(text)).toBe(firstColumns(sentence('gosko').replace('z\t_', 'z\tz') + lemmatised('giski')));
  });

  test('keeps it, its credit and its language when it is adapted, and can gain another', async () => {
    const more = file('more.tsv', tsv('myk muso NOUN'));
    const own = file('own.conllu', inventTreebank(10, 2));
    const { stages } = options;
    const adapted = await load((await train({ init: model, train: own, dev: own, stages, lexicon: more })).model);
    expect([lemmaOf(adapted, 'wuz', 'VERB'), lemmaOf(adapted, 'myk', 'NOUN')]).toEqual(['esti', 'muso']);
    expect(adapted.info).toMatchObject({
      language: 'eo',
      data: { credit: 'Words by Nobody', lexicons: ['words.tsv.gz', 'more.tsv'] },
    });
  });

  test('tags by it where nothing else tells', async () => {
    const letters = (n: number) =>
      [...(n * 7919 + 10_000).toString(20)].map((c) => 'abdefgiklmnoprstuvwz'[Number.parseInt(c, 20)]);
    const words = Array.from({ length: 440 }, (_, n) => [letters(n).join(''), (n * n) % 7 < 2 ? 'NOUN' : 'VERB']);
    const [seen, unseen] = [words.slice(40), words.slice(0, 40)];
    const bare = file(
      'bare.conllu',
      seen.map(([form, upos]) => conllu(`1 ${form} ${form} ${upos} _ _ 0 root`)).join(''),
    );
    const all = file('all.tsv', tsv(...words.map(([form, upos]) => `${form} ${form} ${upos}`)));
    const tagger = await load(
      (await train({ ...options, train: bare, dev: undefined, lexicon: all, epochs: 20 })).model,
    );
    const { sentences } = tagger.parseTokens(unseen.map(([form]) => [form]));
    expect(sentences.map(({ words }) => words[0].upos)).toEqual(unseen.map(([, upos]) => upos));
  });
});

test('a word that the treebank has only in a name keeps its own case elsewhere', async () => {
  const name = conllu('1 Reĝa Reĝa ADJ _ _ 2 amod', '2 Floto Floto PROPN _ _ 0 root');
  const named = file('named.conllu', inventTreebank(60) + name.repeat(2));
  const parser = await load(
    (await train({ ...TAGGER, train: named, lexicon: file('adj.tsv', tsv('reĝa reĝa ADJ')) })).model,
  );
  expect(lemmaOf(parser, 'reĝa', 'ADJ')).toBe('reĝa');
});

test('the stored lexicon gives back every entry', async () => {
  const word = fc.string({ unit: fc.constantFrom(...'ab#]~ßжё語𐐨'), minLength: 1, maxLength: 7 });
  const entries = new Map(fc.sample(fc.tuple(word, word), { numRuns: 4000, seed: 1 }));
  const random = file('random.tsv', tsv(...[...entries].map(([form, lemma]) => `${form} ${lemma} INTJ`)));
  const parser = await load((await train({ ...TAGGER, epochs: 1, lexicon: random })).model);
  const forms = [...entries.keys(), 'abababab', 'c'];
  const { sentences } = parser.parseTokens(forms.map((form) => [{ form, upos: 'INTJ' }]));
  expect(sentences.map(({ words }) => words[0].lemma)).toEqual(forms.map((form) => entries.get(form) ?? form));
});

test('a run resumes with the same lexicon, and with no other', async () => {
  const options = { ...BILSTM, lexicon, output: join(folder, 'resumed.safetensors') };
  const stopper = new AbortController();
  const onProgress: TrainOptions['onProgress'] = ({ epoch }) => epoch > 1 && stopper.abort();
  await expect(train({ ...options, signal: stopper.signal, onProgress })).rejects.toThrow();
  const other = file('other.tsv', tsv('wuz wuzi VERB'));
  expect((await refusal(() => train({ ...options, resume: true, lexicon: other }))).reason).toMatch(/its lexicon/);
  await train({ ...options, resume: true });
  expect(readFileSync(options.output).equals((await train({ ...BILSTM, lexicon })).model)).toBe(true);
});

describe('a lexicon file', () => {
  test('may have a header, comments, blank lines, quotes, tags in lower case, a byte order mark and CRLF', async () => {
    const modelOf = async (text: string) => (await train({ ...TAGGER, lexicon: file('same.tsv', text) })).model;
    const entries = ENTRIES.replace('wuz\testi\tVERB', '"wuz"\t"esti"\tverb') + tsv('gisk _ X');
    const untidy = `\ufeff# Invented\n${tsv('Form Lemma UPOS FEATS')}\n${entries}\t\t\t\n`.replaceAll('\n', '\r\n');
    expect(Buffer.from(await modelOf(untidy)).equals(await modelOf(ENTRIES))).toBe(true);
  });

  test.each([
    ['in any order, among others', tsv('n UPOS lemma form feats note', '1 VERB esti wuz Tense=Past ok')],
    ['under other names in their usual places', tsv('form lemma pos features', 'wuz esti VERB Tense=Past')],
    ['of which the forms are called words', tsv('Word Lemma POS Features', 'wuz esti VERB Tense=Past')],
    ['between commas', '"lemma","form","note","upos","feats"\r\n,,,,\r\nesti,wuz,"a, b",VERB,Tense=Past\r\n'],
    ['between semicolons', 'token;lemma;upos;feats\nwuz;esti;VERB;Tense=Past\n'],
  ])('may have columns %s', async (_, text) => {
    const entries: unknown[] = [];
    await readEntries(file('named.tsv', text), { required: 3, tags: ['VERB'] }, (entry) => entries.push(entry));
    expect(entries).toEqual([{ form: 'wuz', lemma: 'esti', upos: 'VERB', feats: 'Tense=Past' }]);
  });

  test('gives forms with marks, spaces and letters that look-ups or Unicode change', async () => {
    const forms = ['wu\u00adz', 'gi\u00a0sk', 'k“t', 'λ\u1f79γοι', '\u0958z', '\u0628\u0651\u064e', 'z\u200cz'];
    const odd = file('odd.tsv', forms.map((form, i) => `${form}\tlemo${i}\tINTJ\n`).join(''));
    const parser = await load((await train({ ...TAGGER, epochs: 1, lexicon: odd })).model);
    for (const spelled of [forms, forms.map((form) => form.normalize())])
      expect(spelled.map((form) => lemmaOf(parser, form, 'INTJ'))).toEqual(forms.map((_, i) => `lemo${i}`));
  });

  test.each([
    ['wuz,esti,VERB', /3 to 4 columns between tabs .* found 1/],
    ['wuz\t\tVERB', /lemma column is empty/],
    ['wuz\tVERB\testi', /"esti" is not a UPOS tag/],
    ['wuz\testi\tVERB\tpast', /FEATS must be/],
    [`${'z'.repeat(201)}\testi\tVERB`, /longer than the limit/],
  ])('is refused at its bad line %#', async (line, reason) => {
    const bad = file('bad.tsv', `${tsv('gisk giski VERB')}${line}\n`);
    const expected = { code: 'INVALID_DATA', file: bad, line: 2, reason: expect.stringMatching(reason) };
    expect(await refusal(() => train({ ...TAGGER, lexicon: bad }))).toMatchObject(expected);
  });

  test('is refused if it would fill the heap', () => {
    const form = (i: number) => Array.from({ length: 20 }, (_, k) => ((i * 7919 * (k + 3)) % 99_991).toString(36));
    const huge = file('huge.tsv', Array.from({ length: 10_000 }, (_, i) => `${form(i).join('')}\ta\tX\n`).join(''));
    const args = ['train', '--train', data, '--lexicon', huge, '-o', join(folder, 'huge')];
    expect(run(args, { env: { NODE_OPTIONS: '--max-old-space-size=64 --max-semi-space-size=2' } })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('too large for memory'),
    });
  });

  test('is refused if it is empty, or if no tags are trained', async () => {
    expect((await refusal(() => train({ ...TAGGER, lexicon: file('empty.tsv', '') }))).reason).toMatch(/no entries/);
    expect((await refusal(() => train({ ...TAGGER, stages: ['parse'], lexicon }))).reason).toMatch(/does not train/);
  });
});

test("a model's language is the one given, or else that of its files' names", async () => {
  const output = join(folder, 'language.safetensors');
  const args = ['train', '--train', data, '--stages', 'tag', '--epochs', '1', '-o', output, '--lexicon', lexicon];
  expect(run([...args, '--language', 'pt-BR']).status).toBe(0);
  expect(run(['info', output]).stdout).toMatch(/format 2.*\nLanguage +pt-BR\n.*Lexicons +words.tsv.gz/s);
  expect(run([...args, '--language', 'Portuguese']).status).toBe(2);
  const plain = file('my_data.conllu', inventTreebank(10));
  expect((await train({ ...TAGGER, train: plain })).info.language).toBeNull();
});

describe.each(['en', 'en-accurate'])('with %s', async (name) => {
  const lemmas: LemmaOverride[] = [
    { form: 'data', lemma: 'datum' },
    { form: 'leaves', lemma: 'foliage', upos: 'NOUN' },
    { form: 'US', lemma: 'United States' },
  ];
  const parser = await load(name, { lemmas, precompute: 'none', threads: 2 });
  const TEXT = 'Data show that the US leaves us the leaves.';
  const LEMMAS = ['datum', 'show', 'that', 'the', 'United States', 'leave', 'we', 'the', 'foliage', '.'];

  test("the user's lemmas win, by form, case and UPOS", async () => {
    for (const { sentences } of [parser.parse(TEXT), await parser.parseAsync(TEXT)])
      expect(sentences[0].words.map(({ lemma }) => lemma)).toEqual(LEMMAS);
  });
});

test('lemmas come from a file on the command line, and bad ones are refused', async () => {
  const parse = (list: string) => run(['parse', '--lemmas', file('lemmas.tsv', list)], { input: 'The data are in.' });
  expect(parse(tsv('data datum', 'are exist NOUN')).stdout).toMatch(/\tdata\tdatum\t.*\tare\tbe\t/s);
  expect(parse('data datum\n')).toMatchObject({ status: 1, stderr: expect.stringMatching(/lemmas.tsv.*1.*tabs/) });
  for (const bad of [{ form: 'a' }, { form: 'a', lemma: 'b\tc' }, { form: 'a', lemma: 'b', upos: 'NN' }])
    await expect(load('en', { lemmas: [bad as LemmaOverride] })).rejects.toThrow(/lemmas/);
});

test('a list of words may come from a spreadsheet', async () => {
  const list = file('names.csv', '\ufeffNew York\r\n"Smith, Jr."\r\n"5"" disk"\r\n"\r\n');
  expect(await readWordList(list)).toEqual(['New York', 'Smith, Jr.', '5" disk', '"']);
});
