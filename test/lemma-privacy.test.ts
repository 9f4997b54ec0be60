// No word or lemma that the data has only once can be read out of the lemmatiser's lists.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { decodeModel } from '../src/core/model/model-file.js';
import { type TrainOptions, train } from '../src/index.js';
import { scratchFolder } from './support/cli.js';
import { conllu } from './support/conllu.js';
import { inventTreebank } from './support/treebank.js';

const about = (form: string, lemma: string) =>
  conllu(`1 ${form} ${lemma} NOUN _ Number=Sing 2 nsubj`, '2 balas bali VERB _ Tense=Pres 0 root');

const PLANTED = [
  about('Zwyxqua', 'Zwyxqua'),
  about('QX-40417', 'QX-40417'),
  about('qwaxxen', 'yzzogq'),
  about('xyzwoq', 'balo'),
  about('la', 'lawiqzy'),
  // One is the ending of the other, and both take the same edit.
  about('quzws', 'quzw'),
  about('aquzws', 'aquzw'),
  about('kwyjibo', 'control').repeat(2),
];
const SECRETS = ['zwyxqua', '40417', 'qwaxxen', 'yzzogq', 'xyzwoq', 'wiqzy', 'quzw'];
const file = join(scratchFolder(), 'train.conllu');
writeFileSync(file, inventTreebank(30) + PLANTED.join(''));

test.each<[string, TrainOptions]>([
  ['a tagger', { stages: ['tag'] }],
  ['a BiLSTM that tags', { stages: ['tag', 'parse'], preset: 'accurate', layers: 1, nodes: 16 }],
])('%s stores only what the data repeats', async (_, options) => {
  const { stages } = decodeModel((await train({ train: file, dev: file, epochs: 1, ...options })).model);
  const lists = Object.entries((stages.tag ?? stages.parse)?.vocabularies ?? {});
  const stored = JSON.stringify(lists.filter(([name]) => name.startsWith('lemma'))).toLowerCase();
  expect(SECRETS.filter((secret) => stored.includes(secret))).toEqual([]);
  expect(stored).toContain('kwyjibo\\ncontrol');
});
