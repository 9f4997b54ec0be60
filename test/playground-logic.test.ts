// The parts of the playground that need no browser. Here the addon does the parsing.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { isModelFile, textOf } from '../playground/page/files.js';
import { linkTo, stateIn } from '../playground/page/link.js';
import { sampleFor } from '../playground/page/samples.js';
import type { Reading } from '../playground/protocol.js';
import { Workbench } from '../playground/worker/workbench.js';
import { compilePattern, load } from '../src/index.js';
import { LANGUAGE_CODES } from '../src/node/installed.js';
import { run } from './support/cli.js';

const parser = await load('en');
const parse = vi.spyOn(parser, 'parse');
const bench = new Workbench(async () => parser);
await bench.load(new Blob());

function read(text: string): Reading {
  for (;;) {
    const reading = bench.read(text);
    if (reading.share === 1) return reading;
  }
}

const TEXT = '\n  The 🦉 can’t sleep. It sees mice.\r\n\r\n\r\nA cat chased "=1+1", a dog.\n\nIt sees mice.\n';
const MANY = Array.from({ length: 45 }, (_, i) => (i % 15 === 14 ? 'Owls eat mice.' : `Bird ${i} sings.`)).join('\n\n');
const row = (id: number, form: string, head: string, upos = 'X'): string =>
  `${id}\t${form}\t_\t${upos}\t_\t_\t${head}\t_\t_\n`;

describe('text', () => {
  test.each([
    ['paragraphs', TEXT],
    ['a paragraph that is cut', 'The old owl watched the quiet river. '.repeat(2000)],
  ])('downloads as the command and the API give it: %s', async (_, text) => {
    read(text);
    expect(await bench.download('conllu').text()).toBe(run(['parse', '--from', 'text'], { input: text }).stdout);
    expect(await bench.download('csv').text()).toBe(
      run(['parse', '--from', 'text', '--to', 'csv'], { input: text }).stdout,
    );
    expect(await bench.download('json').text()).toBe(`${JSON.stringify(parser.parse(text))}\n`);
  });

  test('is parsed again only where it changed', async () => {
    read(TEXT);
    parse.mockClear();
    const edited = TEXT.replace('A cat', 'A big cat');
    read(edited);
    expect(parse.mock.calls.map(([input]) => input.trim())).toEqual(['A big cat chased "=1+1", a dog.']);
    expect(JSON.parse(await bench.download('json').text())).toEqual(parser.parse(edited).toJSON());
  });

  test('comes in pages, which are found by number or by a place in the text', () => {
    expect(read(MANY).sentences).toBe(45);
    expect(bench.show({ page: 9 }, false)).toMatchObject({ page: 2, pages: 3, sentences: { length: 5 } });
    expect(bench.show({ offset: MANY.indexOf('Bird 20') - 1 }, false).page).toBe(0);
    expect(bench.show({ offset: MANY.indexOf('Bird 20') }, false).sentences[0].number).toBe(21);
    expect(read(' \n')).toMatchObject({ share: 1, sentences: 0 });
    expect(bench.show({ page: 1 }, false)).toEqual({ page: 0, pages: 0, sentences: [] });
  });
});

describe('CoNLL-U', () => {
  const given = `# sent_id = odd\n${row(1, 'Owls', '0\troot')}${row(2, 'sleep', '1\tflat')}\n`;

  test('keeps the trees that it has, and gets those that it lacks', async () => {
    const bare = `${row(1, 'Owls', '_\t_', 'NOUN')}${row(2, 'sleep', '_\t_', 'VERB')}\n`;
    expect(read(given + bare)).toMatchObject({ sentences: 2, words: 4, given: 1 });
    expect(await bench.download('conllu').text()).toBe(given + parser.parse(bare, { from: 'conllu' }).toConllu());
    expect(bench.show({ page: 0 }, false).sentences[1].json).toMatchObject({ text: 'Owls sleep', start: 11, end: 21 });
  });

  test('has its faults placed', () => {
    expect(() => read(`${given}1\tOwls\n`)).toThrow(/^line 5: expected 10 columns/);
    expect(() => read(`${given}${row(1, 'Owls', '_\t_', 'NNS')}${row(2, 'sleep', '_\t_', 'VBP')}`)).toThrow(
      /^sentence 2: .*NNS/,
    );
  });

  test('may have a sentence too long to draw, beside others', () => {
    const rows = Array.from({ length: 5001 }, (_, i) => row(i + 1, 'a', `${i}\tdep`));
    read(`${rows.join('')}\n${given}`);
    expect(bench.show({ page: 0 }, false)).toMatchObject({ pages: 2, refusal: expect.stringContaining('5001 words') });
    expect(bench.show({ page: 1 }, false).sentences).toHaveLength(1);
  });
});

test('a search counts as the API does, names the words, and can hide other sentences', () => {
  const pattern = '{lemma:eat}=verb >obj {}=food';
  read(MANY);
  const matches = compilePattern(pattern).findAll(parser.parse(MANY)).length;
  expect(bench.search(pattern)).toEqual({ isDone: true, matches, sentences: 3 });
  const { sentences } = bench.show({ page: 0 }, true);
  expect(sentences.map(({ number }) => number)).toEqual([15, 30, 45]);
  expect(sentences[0].names).toEqual({ 2: ['verb'], 3: ['food'] });
  expect(() => bench.search('{lemma:eat')).toThrow(/at character 11/);
  expect(bench.show({ page: 0 }, true).pages).toBe(3);
});

test('a link carries any text in its fragment alone, and ends with no sign that a chat program would drop', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), fc.string(), (text, pattern) => {
      const state = { model: 'pt', pattern, text: `${text}.` };
      const link = new URL(linkTo(state, 'https://site.example/play/#text=old'));
      expect([link.pathname, link.search, stateIn(link.hash)]).toEqual(['/play/', '', state]);
      expect(link.href).toMatch(/%2e$/);
    }),
    { seed: 1 },
  );
  expect(() => linkTo({ text: 'é'.repeat(200_000) }, '')).toThrow(/too long for a link/);
});

test('a file is a model, text, or refused', async () => {
  const file = (bytes: Buffer): File => new File([bytes], 'download');
  expect(await isModelFile(file(readFileSync('models/pt.safetensors')))).toBe(true);
  expect(await isModelFile(file(Buffer.from('a word: {')))).toBe(false);
  expect(await textOf(file(Buffer.from('\ufeffOlá', 'utf16le')))).toBe('Olá');
  await expect(textOf(file(Buffer.from('Olá', 'latin1')))).rejects.toThrow(/UTF-8/);
  await expect(textOf(file(Buffer.from('Ola', 'utf16le')))).rejects.toThrow(/UTF-8/);
});

test('every language has a sample', () => {
  expect(['en', 'pt-BR', ...LANGUAGE_CODES].filter((code) => !sampleFor(code))).toEqual([]);
});
