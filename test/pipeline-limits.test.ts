import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { decodeModel } from '../src/core/model/model-file.js';
import type { NativeBatch, NativeParse } from '../src/core/native.js';
import { Engine } from '../src/core/parser/engine.js';
import { parseInSlices } from '../src/core/parser/slices.js';
import { type FeatherparseError, load } from '../src/index.js';
import { fileInput } from '../src/node/files/input.js';
import { conlluBatch } from '../src/node/streams/conllu-stream.js';
import { type Conversion, convert } from '../src/node/streams/convert.js';
import { scratchFolder } from './support/cli.js';
import { refusal, tokenised } from './support/conllu.js';
import { objectOf, SUBJECTS, storedModel } from './support/native-calls.js';
import { collect } from './support/prose.js';
import { inventTreebank } from './support/treebank.js';

const engine = new Engine(decodeModel(readFileSync(storedModel('pipeline'))).stages);
const parser = await load(storedModel('pipeline'));
const SENTENCES = ['balo doras', Array(5001).fill('balo').join(' '), 'feno gimas'];

test.each([
  ['tokens', SENTENCES.join('\n'), 2],
  ['conllu', tokenised(...SENTENCES), 4],
] as const)('a sentence of %s that is too long to draw is a bad record', async (from, text, line) => {
  const drawn = async (more?: Conversion) =>
    (await collect(parser.stream({ from, to: 'tree', ...more }).end(text))).join('');
  const expected = { code: 'INVALID_DATA', line, reason: expect.stringContaining('5000 can be drawn') };
  expect(await refusal(drawn)).toMatchObject(expected);
  const errors: FeatherparseError[] = [];
  expect(await drawn({ onBadRecord: (error) => errors.push(error) })).toMatch(/doras.*gimas/s);
  expect(errors).toMatchObject([expected]);
});

test('a .txt file is read as what it holds, unless a format is named', async () => {
  const path = join(scratchFolder(), 'saved.txt');
  const output = async (from?: Conversion['from']) =>
    (await collect(convert(engine, [fileInput(path)], { from }))).join('');
  for (const [content, from, other] of [
    [inventTreebank(20), 'conllu', 'text'],
    ['{"text":"Balo."}\n', 'jsonl', 'text'],
    ['1 balo doras.\n', 'text', 'lines'],
  ] as const) {
    writeFileSync(path, content);
    expect(await output()).toBe(await output(from));
    expect(await output()).not.toBe(await output(other));
  }
});

test('a string that is too long for one batch is refused', async () => {
  const long = 'a'.repeat((64 << 20) + 1);
  for (const call of [() => parser.parse(long), () => parser.parseSentences([long])]) {
    expect(await refusal(call)).toMatchObject({ code: 'INVALID_DATA', reason: expect.stringContaining('64 M char') });
  }
});

test.each([1, 25, 10_000])('a BiLSTM parser gives the same in slices of %i words', (size) => {
  const bilstm = objectOf(SUBJECTS.filter(({ type }) => type === 'BilstmParser')[0]);
  const batch = conlluBatch(inventTreebank(12));
  const sizes: number[] = [];
  const parse = (slice: NativeBatch) => {
    sizes.push(slice.words.length);
    return bilstm.parse(slice, true, 'all') as NativeParse;
  };
  const sliced = parseInSlices(batch, parse, size);
  expect(Math.max(...sizes)).toBeLessThan(size + 30);
  expect(sliced).toEqual(parse(batch));
});
