// The committed WebAssembly core, as Node's fallback and as featherparse/web. scripts/wasm/test-browser.mjs has Chromium.
// If only a comparison with the addon fails after a change in native/, run "npm run build:wasm".
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Layer } from '../src/core/batch/batch.js';
import { Heading, textBatch } from '../src/core/batch/passage.js';
import { decodeModel, encodeModel } from '../src/core/model/model-file.js';
import { compileNow } from '../src/core/wasm/instance.js';
import { wasmNative } from '../src/core/wasm/native.js';
import * as node from '../src/index.js';
import * as web from '../src/web/index.js';
import { run, scratchFolder } from './support/cli.js';

const TEXT = `${readFileSync('examples/sample.txt', 'utf8')}
Mr. O’Neil didn't e-mail ana@example.pt until 10:30… Na sexta-feira, a Sra. Conceição vendeu-lhe 1.500 pêssegos. 日本語 👩‍👩‍👧 \ud800`;
const INPUT = 'test/compatibility/input.conllu';
const stored = (name: string) => `test/compatibility/models/${name}.safetensors`;
const env = { FEATHERPARSE_KERNEL: 'wasm' };

async function faultOf(action: () => unknown): Promise<object> {
  const { code, reason, line } = await (async () => action())().then(
    () => expect.unreachable(),
    (error) => error,
  );
  return { code, reason, line };
}

describe('featherparse/web gives what the addon gives', () => {
  test.each(['en', 'en-accurate', 'pt'])('with %s', async (name) => {
    const options = { enhanced: true, confidence: true, precompute: 200 };
    const [ours, theirs] = [await web.load(`models/${name}.safetensors`, options), await node.load(name, options)];
    expect(ours.parse(TEXT).toConllu()).toBe(theirs.parse(TEXT).toConllu());
    expect(ours.info).toEqual(theirs.info);
    for (const parser of [ours, theirs]) parser.close();
  });

  test.each(['swap', 'biaffine', 'labelling', 'pointer'])('with a %s parser', async (name) => {
    const input = readFileSync(INPUT, 'utf8');
    const [ours, theirs] = [await web.load(pathToFileURL(stored(name))), await node.load(stored(name))];
    expect(ours.parse(input, { from: 'conllu' }).toJSON()).toEqual(theirs.parse(input, { from: 'conllu' }).toJSON());
  });

  type Stage = { settings: object; tensors: Record<string, { values: Float32Array }> };
  const edited = (edit: (stage: Stage) => unknown) => (bytes: Uint8Array) => {
    const model = decodeModel(bytes);
    edit(model.stages.parse as Stage);
    return encodeModel(model);
  };
  const setting = (changes: object) => edited(({ settings }) => Object.assign(settings, changes));
  test.each<[string, string, (bytes: Uint8Array) => Uint8Array]>([
    ['no bytes', 'swap', (bytes) => bytes.subarray(0, 0)],
    ['a changed bit', 'swap', (bytes) => bytes.map((byte, i) => (i === bytes.length - 1 ? byte ^ 1 : byte))],
    ['a weight that is no number', 'swap', edited(({ tensors }) => tensors['embedding.form'].values.fill(Number.NaN))],
    ['layers of gigabytes', 'swap', setting({ hidden: Array(8).fill(4096) })],
    ['a size near 2^32', 'swap', setting({ hidden: [2 ** 32 - 1] })],
    ['a gap in a list', 'swap', setting({ hidden: [null] })],
    ['a BiLSTM of gigabytes', 'biaffine', setting({ nodes: 8192 })],
    ['a size that is text', 'biaffine', setting({ layers: 'two' })],
  ])('for a model with %s', async (_, name, damage) => {
    const bytes = damage(readFileSync(stored(name)));
    expect(await faultOf(() => web.load(bytes))).toEqual(await faultOf(() => node.load(bytes)));
  });

  test('for a sentence over the limit, on either thread', async () => {
    const input = Array.from({ length: 5000 }, (_, i) => `${i + 1}\ta\t_\tX\t_\t_\t_\t_\t_\t_\n`).join('');
    const [ours, theirs] = [await web.load(stored('biaffine')), await node.load(stored('biaffine'))];
    const expected = await faultOf(() => theirs.parse(input, { from: 'conllu' }));
    expect(await faultOf(() => ours.parse(input, { from: 'conllu' }))).toEqual(expected);
    expect(await faultOf(() => ours.parseAsync(input, { from: 'conllu' }))).toEqual(expected);
    ours.close();
  });
});

describe('a parser of featherparse/web', () => {
  let parser: web.Parser;
  beforeAll(async () => {
    parser = await web.load(new Blob([readFileSync(stored('pipeline'))]));
  });
  afterAll(() => parser.close());

  test('gives the same on a worker', async () => {
    const json = JSON.stringify(parser.parse(TEXT));
    expect(JSON.stringify(await parser.parseAsync(TEXT))).toBe(json);
    expect(Buffer.from(await parser.parseToJson(TEXT)).toString()).toBe(json);
    const [texts, seen] = [TEXT.split('\n'), [] as string[]];
    for await (const { document } of parser.parseAll(texts)) seen.push(document.toConllu());
    expect(seen).toEqual(texts.map((text) => parser.parse(text).toConllu()));
  });

  test('goes on after an abort', async () => {
    const stop = new AbortController();
    const jobs = ['Balo.', 'Doras.'].map((text) => parser.parseAsync(text, { signal: stop.signal }));
    stop.abort('enough');
    expect(await Promise.allSettled(jobs)).toEqual(Array(2).fill({ status: 'rejected', reason: 'enough' }));
    expect((await parser.parseAsync('Mira.')).toConllu()).toBe(parser.parse('Mira.').toConllu());
  });

  test('fails its work when closed, and leaves documents and other parsers usable', async () => {
    const other = await web.load(stored('pipeline'));
    const [document, pending] = [other.parse(TEXT), other.parseAsync(TEXT)];
    other.close();
    await expect(pending).rejects.toMatchObject({ code: 'PARSER_CLOSED' });
    expect(await faultOf(() => other.parse(TEXT))).toMatchObject({ code: 'PARSER_CLOSED' });
    expect(document.toConllu()).toBe(parser.parse(TEXT).toConllu());
  });
});

describe('with FEATHERPARSE_KERNEL=wasm', () => {
  test('info shows it', () => {
    expect(JSON.parse(run(['info', stored('swap'), '--json'], { env }).stdout).kernel).toBe('wasm');
  });

  test('threads give the same output', () => {
    const { stdout } = run(['parse', '--model', stored('pipeline'), '--threads', '2', INPUT], { env });
    expect(stdout).toBe(readFileSync('test/compatibility/expected/pipeline.conllu', 'utf8'));
  });

  test('training is refused, with the reason', () => {
    const treebank = 'test/compatibility/expected/pipeline.conllu';
    const { status, stderr } = run(['train', '--train', treebank, '-o', `${scratchFolder()}/m.safetensors`], { env });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/WebAssembly cannot train.*FEATHERPARSE_KERNEL/)]);
  });
});

test('after a trap, the stages that were loaded go on in a new instance', () => {
  const module = compileNow(readFileSync('dist/web/featherparse.wasm'));
  const native = wasmNative(module, '');
  const stage = new native.Stage(decodeModel(readFileSync(stored('pipeline'))).stages.segment as never, {
    kernel: 'wasm',
  });
  const batch = textBatch([{ text: TEXT, heading: Heading.none }], 'text');
  const segment = (own: object) =>
    native.run(batch, { layers: Layer.words, result: 'layers', firstId: 1 }, own as never).layers;
  const before = segment(stage);
  expect(() => segment({ address: () => 2 ** 32 - 64 })).toThrow('the WebAssembly core failed');
  expect(segment(stage)).toEqual(before);
});
