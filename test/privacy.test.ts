// No word that the data has only once can be read out of a model file.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { decodeModel } from '../src/core/model/model-file.js';
import { type TrainOptions, train } from '../src/index.js';
import { scratchFolder } from './support/cli.js';
import { conllu } from './support/conllu.js';
import { inventTreebank } from './support/treebank.js';

const folder = scratchFolder();
function file(name: string, content: string): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** A sentence with this subject, whose columns from LEMMA to FEATS may be given. */
const about = (form: string, columns = `${form} NOUN _ Number=Sing`, relation = 'nsubj') =>
  conllu(
    `# text = ${form} balas.`,
    `1 ${form} ${columns} 2 ${relation}`,
    '2 balas bali VERB _ Tense=Pres 0 root _ SpaceAfter=No',
    '3 . . PUNCT _ _ 2 punct',
  );

const PLANTED = [
  about('Zwyxqua'),
  about('QX-40417-WZ'),
  about('wyzzq@quoxw.example'),
  about('Щукшин'),
  about('ѯѯ'),
  about('龘靐'),
  about('Qwaxxen', 'yzzogq NOUN _ Number=Plur'),
  about('Xuqqo', 'Xuqqo NOUN N+xuqqo Number=Sing'),
  about('Wiqzy', 'Wiqzy NOUN _ Number=Sing|Translit=wiqzy'),
  about('Quzwo', undefined, 'nsubj:quzwo'),
  conllu(
    '# text = Zaxqywuq.',
    '1-2 Zaxqywuq _ _ _ _ _ _ _ SpaceAfter=No',
    '1 Zaxqy Zaxqy NOUN _ Number=Sing 2 nsubj',
    '2 wuqzas wuqzi VERB _ Tense=Pres 0 root',
    '3 . . PUNCT _ _ 2 punct',
  ),
];
const SECRETS = `zwyxqua 40417 qx-00000-wz wyzzq quoxw щукшин ѯ 龘靐 qwaxxen yzzogq xuqqo wiqzy quzwo zaxqy wuqz
  yqqwex xyzwoq`.split(/\s+/);
/** Seen twice, so the search must find it. */
const CONTROL = 'kwyjibo';

const plain = inventTreebank(40);
const data = {
  train: file('train.conllu', plain + PLANTED.join('') + about(CONTROL).repeat(2)),
  dev: file('dev.conllu', inventTreebank(5, 2) + about('Yqqwex')),
  epochs: 1,
};
const unlabelled = file('text.txt', `La xyzwoq balas.\n\n${'La doro fenas la gimo.\n\n'.repeat(20)}`);
const vectors = file('vectors.txt', ['la', ...SECRETS, CONTROL].map((word, i) => `${word} ${i} 1\n`).join(''));
const small = { layers: 1, nodes: 16 };
const [fast, accurate] = [join(folder, 'fast'), join(folder, 'accurate')];

beforeAll(async () => {
  const options = { train: file('plain.conllu', plain), epochs: 4 };
  await train({ ...options, output: fast });
  await train({ ...options, ...small, preset: 'accurate', output: accurate });
});

test.each<[string, TrainOptions]>([
  ['fast', {}],
  ['fast on gold tags', { stages: ['parse'], system: 'swap' }],
  ['a segmenter with text', { stages: ['segment'], segmenterText: unlabelled }],
  ['paper', { preset: 'paper' }],
  ['accurate', { ...small, preset: 'accurate' }],
  ['accurate with vectors', { ...small, preset: 'accurate', vectors, vectorWords: 1 }],
  ['paper biaffine', { ...small, preset: 'paper', parser: 'biaffine' }],
  ['paper labelling', { ...small, preset: 'paper', parser: 'labelling' }],
  ['paper pointer', { ...small, preset: 'paper', parser: 'pointer' }],
  ['a student of altered data', { teacher: fast }],
  ['a student of unlabelled text', { teacher: fast, unlabelled }],
  ['a BiLSTM student', { ...small, preset: 'accurate', teacher: fast, unlabelled }],
  ['a student of silver data', { silver: file('silver.conllu', plain + about('xyzwoq', 'a NOUN _ Of=xyzwoq')) }],
  ['an adapted fast model', { init: fast, blend: 0.15, epochs: 4 }],
  ['a freely adapted one', { init: fast, blend: 1, epochs: 4 }],
  ['an adapted BiLSTM', { init: accurate, blend: 0.15, epochs: 4 }],
])('%s', async (_, options) => {
  const model = Buffer.from((await train({ ...data, ...options })).model);
  // Three bytes of weights may look like one character, but they follow the header, which has all the strings.
  const header = model.subarray(8, 8 + model.readUInt32LE(0));
  const holds = (word: string) => (word.length > 1 ? model : header).toString().toLowerCase().includes(word);
  expect(SECRETS.filter(holds)).toEqual([]);
  expect(holds(CONTROL)).toBe(true);
});

test('a rare label that spells no rare word is kept', async () => {
  const rare = about('Zwyxqua', 'Zwyxqua NOUN NX Foreign=Yes', 'nsubj:outer');
  const { model, info } = await train({ ...data, train: file('rare.conllu', plain + rare), stages: ['tag', 'parse'] });
  expect(info.labels).toContain('nsubj:outer');
  expect(decodeModel(model).stages.tag?.vocabularies.tag).toContain('NOUN\tNX\tForeign=Yes');
});
