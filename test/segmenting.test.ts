// What a segmenter learns beyond its treebank, in an invented language that has no lists, headings or line breaks.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { decodeModel } from '../src/core/model/model-file.js';
import { load, type Parser, type TrainOptions, train } from '../src/index.js';
import { scratchFolder } from './support/cli.js';
import { conllu, refusal, tokenised } from './support/conllu.js';
import { inventTreebank } from './support/treebank.js';

const folder = scratchFolder();
function file(name: string, content: string): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const SEEN_ONCE = [
  conllu('# text = Zwyxqua-qoxx balas', '1 Zwyxqua-qoxx', '2 balas'),
  conllu("# text = Yzzogs' balas", "1-2 Yzzogs'", '1 Yzzogs', "2 '", '3 balas'),
  tokenised('Xuqqolo=Xuqqo+lo balas', 'La Wiqz. 4 balas'),
];
const ENCLITICS = tokenised('Doro balas-se=balas+se', 'Feno gimas-se=gimas+se', 'Kelo miras-se=miras+se').repeat(8);
const data: TrainOptions = {
  train: file('train.conllu', inventTreebank(1200) + SEEN_ONCE.join('') + ENCLITICS),
  stages: ['segment'],
};

let model: Uint8Array;
let parser: Parser;
beforeAll(async () => {
  ({ model } = await train({
    ...data,
    epochs: 8,
    abbreviations: file('abbreviations.txt', 'Sinj. Name\nfig. 1\nktp.\n'),
    splits: file('splits.txt', 'sul = su la\n*-se-as = *as se\n'),
    segmenterText: file('text.txt', `La quzwo balas.\n${'La kwyjibo fenas pag. 12 su doro.\n'.repeat(3)}`),
  }));
  parser = await load(model);
});

const formsOf = (text: string) => parser.parse(text).sentences.flatMap(({ words }) => words.map(({ form }) => form));

test.each([
  '1. Doro balas la kelo.|\n2. La feno gimas.|\n3. Miro novas pelo.',
  '• Doro balas la kelo|\n• La feno gimas|\n• Miro novas pelo',
  'Dora Kelo|\nLa feno de la miro gimas la bala pelo su ruso.',
  'La dora kelo de la feno gimas la\nbala pelo su la ruso de\nla miro.| Doro balas.',
  'Sinj. Doro balas la kelo.| Feno gimas.',
  'Doro balas fig. 4 su la kelo.',
  'Doro balas pag. 4 su la kelo.',
  'La kelo de T. R. Doro balas.',
  '"Doro balas la kelo?" Feno gimas.',
])('the sentences of %j', (marked) => {
  const { sentences } = parser.parse(marked.replaceAll('|', ''));
  expect(sentences.map(({ text }) => text)).toEqual(marked.split('|').map((text) => text.trim()));
});

test.each([
  ...['Node.js', 'data.tar.gz', '.gitignore', 'C++', 'H5N1', '7XK4Q9', 'x86_64', 'v2.14.1', '@city_parks', '#Vote2031'],
  ...['/var/log/a.log', '~/notes', 'ana...@example.org', 'src/index.ts', 'C:\\Users\\ana', 'Sinj.', 'ktp.'],
])('%s is one word', (word) => {
  expect(formsOf(`Doro balas ${word} su la kelo.`)).toContain(word);
});

test('a name leaves out the stop after it, and a missing space makes no name', () => {
  expect(formsOf('Doro balas Node.js. Feno gimas.').slice(2, 4)).toEqual(['Node.js', '.']);
  expect(formsOf('Doro balas kelo.Feno gimas.')).not.toContain('kelo.Feno');
});

test('learned and given rules split tokens that the data lacks', () => {
  expect(formsOf('Doro quibas-se sul kelo.')).toEqual(['Doro', 'quibas', 'se', 'su', 'la', 'kelo', '.']);
});

test('no word that the treebank or the text has once is stored', () => {
  const stored = JSON.stringify(decodeModel(model).stages.segment?.vocabularies).toLowerCase();
  expect(['zwyxqua', 'qoxx', 'yzzog', 'xuqqo', 'wiqz', 'quzwo'].filter((word) => stored.includes(word))).toEqual([]);
  expect(stored).toContain('kwyjibo');
});

test.each([
  ['abbreviations', 'etc.\n\nProf\n'],
  ['splits', 'sul = su la\n\n*-me = me\n'],
])('a bad line of %s is named', async (option, content) => {
  const path = file(`bad-${option}.txt`, content);
  expect(await refusal(() => train({ ...data, [option]: path }))).toMatchObject({
    code: 'INVALID_DATA',
    file: path,
    line: 3,
  });
});

test.each<[TrainOptions, RegExp]>([
  [{ stages: ['tag'], splits: 'a' }, /splits needs the segment stage/],
  [{ init: 'en', abbreviations: 'a' }, /abbreviations cannot go with init/],
])('%j is refused', async (options, reason) => {
  expect((await refusal(() => train({ ...data, ...options }))).reason).toMatch(reason);
});
