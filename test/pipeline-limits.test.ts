import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { decodeModel } from '../src/core/model/model-file.js';
import { Engine } from '../src/core/parser/engine.js';
import { type FeatherparseError, load } from '../src/index.js';
import { fileInput } from '../src/node/files/input.js';
import { type Conversion, convert } from '../src/node/streams/convert.js';
import { scratchFolder } from './support/cli.js';
import { refusal, tokenised } from './support/conllu.js';
import { collect } from './support/prose.js';
import { inventTreebank } from './support/treebank.js';

const MODEL = 'test/compatibility/models/pipeline.safetensors';
const engine = new Engine(decodeModel(readFileSync(MODEL)).stages);
const parser = await load(MODEL);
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
