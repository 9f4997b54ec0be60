import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { sealed } from '../fuzz/readers/model.mjs';
import { fromHalves, toHalves } from '../src/core/model/half.js';
import { decodeModel, encodeModel } from '../src/core/model/model-file.js';
import { readHeader, readTensors, writeSafetensors } from '../src/core/model/safetensors.js';
import { load, train } from '../src/index.js';
import { scratchFolder } from './support/cli.js';
import { refusal } from './support/conllu.js';
import { inventTreebank } from './support/treebank.js';

let bytes: Buffer;
beforeAll(async () => {
  const path = join(scratchFolder(), 'train.conllu');
  writeFileSync(path, inventTreebank(20));
  const { model } = await train({ train: path, stages: ['parse'], epochs: 1, hidden: 8, embeddingScale: 0.1 });
  bytes = Buffer.from(model);
});

const replaced = (from: string, to: string) => Buffer.from(bytes.toString('latin1').replace(from, to), 'latin1');

test('every half float survives a round trip, and others round to the nearest', () => {
  const finite = Uint16Array.from({ length: 0x10000 }, (_, i) => i).filter((half) => (half & 0x7fff) <= 0x7c00);
  expect(Buffer.from(toHalves(fromHalves(finite)).buffer).equals(Buffer.from(finite.buffer))).toBe(true);
  const rounded = (...values: number[]) => [...fromHalves(toHalves(Float32Array.from(values)))];
  expect(rounded(-2, 0.1, 2049, 2051, 1e9, 2 ** -24, 2 ** -25, 3 * 2 ** -25, Number.NaN)).toEqual([
    -2,
    0.0999755859375,
    2048,
    2052,
    65504,
    2 ** -24,
    0,
    2 ** -23,
    Number.NaN,
  ]);
});

test('a model is a safetensors file that reads back whole, at any alignment', () => {
  const length = Number(bytes.readBigUInt64LE());
  expect(length % 8).toBe(0);
  const header = JSON.parse(bytes.toString('utf8', 8, 8 + length));
  expect(header.__metadata__).toMatchObject({ format: 'featherparse', version: '2' });
  expect(header['parse.hidden.0.bias']).toMatchObject({ dtype: 'F16', shape: [1, 8] });
  const shifted = Buffer.concat([Buffer.of(0), bytes]).subarray(1);
  expect(Buffer.from(encodeModel(decodeModel(shifted))).equals(bytes)).toBe(true);
});

test('any cut, changed or added byte is refused', async () => {
  const place = fc.nat(bytes.length - 1);
  await fc.assert(
    fc.asyncProperty(place, fc.integer({ min: 1, max: 255 }), async (at, flip) => {
      const changed = Buffer.from(bytes);
      changed[at] ^= flip;
      for (const damaged of [changed, bytes.subarray(0, at), Buffer.concat([bytes, Buffer.of(flip)])]) {
        expect((await refusal(() => load(damaged))).code).toBe('INVALID_MODEL');
      }
    }),
  );
});

test.each([
  ['text', () => Buffer.from(inventTreebank(1)), /not a featherparse model/],
  ["another program's tensors", () => writeSafetensors({ format: 'pt' }, {}), /safetensors file, but not/],
  ['a newer format', () => replaced('"version":"2"', '"version":"3"'), /format 3.*upgrade/],
  ['a file cut short', () => bytes.subarray(0, -10), /cut short/],
  ['a changed header', () => replaced('arc-standard', 'arc-standarD'), /checksum/],
])('%s gets its own message', async (_, make, reason) => {
  expect((await refusal(() => load(make()))).reason).toMatch(reason);
});

test.each([
  ['one form too many', (stage) => stage.vocabularies.form.push('extra'), /wrong shape/],
  ['an unknown feature', (stage) => stage.settings.features.push('s9.form'), /unknown feature/],
  ['a huge layer', (stage) => stage.settings.hidden.fill(2 ** 31), /hidden layer/],
  ['a label that would break a line', (stage) => stage.vocabularies.label.fill('a\tb'), /label/],
  ['an infinite weight', (stage) => stage.tensors['hidden.0.bias'].values.fill(Infinity), /out of range/],
  ['an unknown kind', (stage) => Object.assign(stage, { kind: 'oracle' }), /upgrade/],
])('a sound checksum does not let %s through', async (_, damage, reason) => {
  const model = decodeModel(bytes);
  damage(model.stages.parse);
  expect(await refusal(() => load(encodeModel(model)))).toMatchObject({
    code: 'INVALID_MODEL',
    reason: expect.stringMatching(reason),
  });
});

test.each([
  ['a teacher', (model) => Object.assign(model.data, { teacher: { files: 3 } })],
  ['a name', (model) => Object.assign(model.data, { name: null })],
  ['a count', (model) => Object.assign(model.data, { words: 'many' })],
  ['a seed', (model) => Object.assign(model.training, { seed: {} })],
  ['the source of the scores', (model) => Object.assign(model, { scoredFrom: 'toString' })],
])('nor a malformed record of %s', async (_, damage) => {
  const model = decodeModel(bytes);
  damage(model);
  expect((await refusal(() => load(encodeModel(model)))).reason).toMatch(/description is malformed/);
});

const EMPTY = '{"dtype":"F16","shape":[0],"data_offsets":[0,0]}';
const DEEP = `${'['.repeat(1001)}${']'.repeat(1001)}`;

test.each<[string, string | RegExp, string, RegExp]>([
  ['a key twice', '"dtype":', '"dtype":"F32","dtype":', /a key twice/],
  ['a tensor twice', /^{/, `{"parse.hidden.0.bi\\u0061s":${EMPTY},`, /a key twice/],
  ['metadata that is no string', '"format":', '"note":1,"format":', /not all strings/],
  ['bytes that are not UTF-8', '"format":', '"\xff":"","format":', /not UTF-8/],
  ['three offsets', /("data_offsets":\[\d+,\d+)/, '$1,0', /is malformed/],
  ['an overlap', /^{/, '{"parse.x":{"dtype":"F16","shape":[],"data_offsets":[0,2]},', /overlap/],
  ['a tensor of no stage', /^{/, `{"\\u001b":${EMPTY},`, /tensor "\\u001b" belongs to no stage/],
  ['a kind that is no string', '\\"transition\\"', '[\\"transition\\"]', /stage "parse" is malformed/],
  ['deep settings', '\\"settings\\":{', `$&\\"deep\\":${DEEP},`, /limit of 1000 levels/],
])('nor a header with %s', async (_, from, to, reason) => {
  const end = 8 + Number(bytes.readBigUInt64LE());
  const head = Buffer.from(bytes.toString('latin1', 8, end).replace(from, to), 'latin1');
  expect((await refusal(() => load(sealed(head, bytes.subarray(end))))).reason).toMatch(reason);
});

test('empty tensors and scalars are written and read, and a wrong shape is not written', () => {
  const tensors = {
    empty: { shape: [3, 0], values: new Float32Array(0) },
    scalar: { shape: [], values: Float32Array.of(2) },
  };
  expect(readTensors(readHeader(writeSafetensors({}, tensors)))).toEqual(tensors);
  expect(() => writeSafetensors({}, { wrong: { shape: [2], values: Float32Array.of(2) } })).toThrow(/its shape/);
});
