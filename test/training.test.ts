import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { sentenceCount } from '../src/core/batch/batch.js';
import { conlluBatch } from '../src/core/formats/conllu-reader.js';
import { decodeModel } from '../src/core/model/model-file.js';
import { Engine } from '../src/core/parser/engine.js';
import { evaluateSources } from '../src/evaluation/evaluate.js';
import { load, type TrainOptions, type TrainProgress, train } from '../src/index.js';
import { holdOut } from '../src/training/data/corpus.js';
import { scratchFolder } from './support/cli.js';
import { conllu, refusal } from './support/conllu.js';
import { inventTreebank } from './support/treebank.js';
import { expectTree } from './support/trees.js';

const folder = scratchFolder();
function file(name: string, content: string | Uint8Array): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
const stages = ['parse'] as const;
const plain = { stages, train: file('a.conllu', inventTreebank(300)), dev: file('b.conllu', inventTreebank(60, 2)) };
const crossing = {
  stages,
  train: file('c.conllu', inventTreebank(300, 1, { crossing: true })),
  dev: file('d.conllu', inventTreebank(60, 2, { crossing: true })),
};
const stagesOf = (model: Uint8Array) => decodeModel(Buffer.from(model)).stages;

async function lasOn(text: string, model: Uint8Array, options = {}): Promise<number> {
  const gold = conlluBatch(text);
  return (await evaluateSources([gold], [new Engine(stagesOf(model), options).run(gold)])).LAS.f1;
}

describe.each(['paper', 'fast'] as const)('the %s preset', (preset) => {
  test('learns a grammar, quantised or not', async () => {
    const { model } = await train({ ...plain, preset, epochs: 4 });
    expect(await lasOn(inventTreebank(100, 3), model)).toBeGreaterThan(98);
    expect(await lasOn(inventTreebank(100, 3), model, { float: true })).toBeGreaterThan(98);
  });

  test('builds crossing arcs with the systems for them, and only with those', async () => {
    const unseen = inventTreebank(100, 3, { crossing: true });
    const lasWith = async (system: TrainOptions['system']) =>
      lasOn(unseen, (await train({ ...crossing, preset, system, epochs: 6 })).model);
    expect(await lasWith('swap')).toBeGreaterThan(98);
    expect(await lasWith('pseudo-projective')).toBeGreaterThan(98);
    expect(await lasWith(undefined)).toBeLessThan(96);
  });

  test('gives the same bytes from the same seed, and others from another', async () => {
    const bytes = async (seed: number) => Buffer.from((await train({ ...plain, preset, epochs: 1, seed })).model);
    const first = await bytes(7);
    expect(first.equals(await bytes(7))).toBe(true);
    const weights = (model: Buffer) => stagesOf(model).parse?.tensors['hidden.0.bias'].values;
    expect(weights(await bytes(8))).not.toEqual(weights(first));
  });

  test('copes with a treebank of one word', async () => {
    const { model } = await train({ stages, preset, train: file('one.conllu', conllu('1 Ho _ INTJ _ _ 0 root')) });
    const { sentences } = (await load(model)).parse(inventTreebank(3), { from: 'conllu' });
    expect(sentences).toHaveLength(3);
    for (const { words } of sentences) expectTree(words);
  });
});

test('where case markers follow their words, the parser tells a subject from an object by them', async () => {
  const clause = (first: string, second: string) => {
    const label = (marker: string) => (marker === 'ga' ? 'nsubj' : 'obj');
    const phrase = (id: number, marker: string) => [
      `${id} neko _ NOUN _ _ 5 ${label(marker)}`,
      `${id + 1} ${marker} _ ADP _ _ ${id} case`,
    ];
    return conllu(...phrase(1, first), ...phrase(3, second), '5 miru _ VERB _ _ 0 root');
  };
  const both = clause('ga', 'wo') + clause('wo', 'ga');
  const { model } = await train({ stages, train: file('postpositions.conllu', both.repeat(200)), epochs: 10 });
  expect(await lasOn(both, model)).toBe(100);
});

test.each([
  ['standard', 1, 66, 1860],
  ['no-gd', 1, 50, 1420],
  ['no-gd-d', 1, 18, 540],
  ['no-gd', 0.5, 50, 710],
] as const)(
  "the paper's %s set at scale %d has %d features and %d inputs",
  async (features, embeddingScale, count, inputs) => {
    const { parse } = stagesOf((await train({ ...plain, preset: 'paper', features, embeddingScale, epochs: 1 })).model);
    expect(parse?.settings.features).toHaveLength(count);
    expect(parse?.tensors['hidden.0.weights'].shape).toEqual([inputs, 200]);
  },
);

test('the best epoch is kept, and its score is the stored model by the scorer', async () => {
  // Dev data that the grammar contradicts scores best before training ends.
  const contrary = inventTreebank(60, 2).replaceAll(/\t(obl|obj|nmod:poss|amod)\t/g, '\tdet\t');
  const reports: TrainProgress[] = [];
  const dev = file('contrary.conllu', contrary);
  const { model, info } = await train({ ...plain, dev, epochs: 6, onProgress: (each) => reports.push(each) });
  const scores = reports.flatMap(({ score }) => score ?? []);
  expect(scores).toHaveLength(6);
  expect(info.scores.LAS).toBe(Math.max(...scores));
  expect(await lasOn(contrary, model)).toBeCloseTo(info.scores.LAS, 9);
  expect(reports.at(-1)).toMatchObject({ stage: 'parse', epoch: 6, done: 1, secondsLeft: 0 });
});

test('a folder gives its files, name, licence and credit', async () => {
  const treebank = join(folder, 'UD_Invented-Test');
  mkdirSync(treebank);
  file('UD_Invented-Test/xx_test-ud-train-a.conllu', inventTreebank(20));
  file('UD_Invented-Test/xx_test-ud-train-b.conllu.gz', gzipSync(inventTreebank(30, 2)));
  file('UD_Invented-Test/xx_test-ud-dev.conllu', inventTreebank(5, 3));
  file('UD_Invented-Test/xx_train-ud-test.conllu', 'never read');
  file('UD_Invented-Test/README.md', '# About\r\nLicense: CC0\r\nContributors: A grammar\r\n');
  const { info } = await train({ treebank, stages, epochs: 1 });
  expect(info.data).toMatchObject({ name: 'UD_Invented-Test', licence: 'CC0', credit: 'A grammar', sentences: 50 });
});

test('without dev data a tenth is held out', async () => {
  const notes: string[] = [];
  const { info } = await train({ train: plain.train, stages, epochs: 1, onNote: (note) => notes.push(note) });
  expect(info.data.sentences).toBe(270);
  expect(notes).toEqual(['No dev data: holding out 30 of 300 sentences.']);
  for (const count of [10, 11, 101, 1001]) {
    const parts = holdOut(conlluBatch(inventTreebank(count)));
    expect(sentenceCount(parts.dev)).toBeGreaterThan(0);
    expect(sentenceCount(parts.train) + sentenceCount(parts.dev)).toBe(count);
  }
});

test("a treebank's own name for the root relation is kept", async () => {
  const renamed = file('upper.conllu', inventTreebank(30).replaceAll('\troot\t', '\tROOT\t'));
  const parser = await load((await train({ train: renamed, stages, epochs: 1 })).model);
  expect(parser.parse(inventTreebank(1), { from: 'conllu' }).sentences[0].root.deprel).toBe('ROOT');
});

test.each([
  ['a cycle', ['1 a _ X _ _ 0 root', '2 b _ X _ _ 3 dep', '3 c _ X _ _ 2 dep'], 4, /cycle/],
  ['no root', ['1 a _ X _ _ 1 dep'], 3, /cycle/],
  ['two roots', ['1 a _ X _ _ 0 root', '2 b _ X _ _ 0 root'], 4, /several roots/],
  ['a missing head', ['1 a _ X _ _ 0 root', '2 b _ X _ _ _ dep'], 4, /HEAD is missing/],
  ['a head out of range', ['1 a _ X _ _ 0 root', '2 b _ X _ _ 3 dep'], 4, /not a word id/],
  ['a missing relation', ['1 a _ X _ _ 0 root', '2 b _ X _ _ 1 _'], 4, /DEPREL is missing/],
  ['an endless relation', ['1 a _ X _ _ 0 root', `2 b _ X _ _ 1 ${'x'.repeat(4097)}`], 4, /DEPREL is longer/],
  ['a line break in a tag', ['1 a _ X _ _ 0 root', '2 b _ X\rY _ _ 1 dep'], 4, /UPOS has a carriage return/],
])('%s is refused before training, in training or dev data', async (_, lines, line, reason) => {
  const bad = file('bad.conllu', conllu('1 a _ X _ _ 0 root', '', ...lines));
  const output = join(folder, 'never');
  for (const data of [{ train: [plain.train, bad] }, { train: plain.train, dev: bad }]) {
    const error = await refusal(() => train({ ...data, output, onProgress: () => expect.unreachable() }));
    expect(error).toMatchObject({ code: 'INVALID_DATA', file: bad, line, reason: expect.stringMatching(reason) });
  }
  expect(existsSync(output)).toBe(false);
});

test.each([
  [{ epoch: 3 }, 'INVALID_ARGUMENT', /unknown option 'epoch'/],
  [{ epochs: 0 }, 'INVALID_ARGUMENT', /epochs must be/],
  [{ treebank: folder }, 'INVALID_ARGUMENT', /either/],
  [{ output: plain.dev }, 'INVALID_ARGUMENT', /overwrite/],
  [{ output: join(folder, 'absent', 'model') }, 'IO_FAILED', /cannot write/],
  [{ dev: join(folder, 'absent.conllu') }, 'IO_FAILED', /cannot read/],
  [{ dev: file('blank.conllu', '\n') }, 'INVALID_DATA', /no sentences/],
])('%o is refused before training', async (options, code, reason) => {
  const error = await refusal(() =>
    train({ ...plain, ...options, onProgress: () => expect.unreachable() } as TrainOptions),
  );
  expect(error).toMatchObject({ code, reason: expect.stringMatching(reason) });
});

test('an aborted run leaves an earlier model whole', async () => {
  const output = file('earlier', 'an earlier model');
  const controller = new AbortController();
  const running = train({ ...plain, output, signal: controller.signal, onProgress: () => controller.abort() });
  await expect(running).rejects.toMatchObject({ name: 'AbortError' });
  expect(readFileSync(output, 'utf8')).toBe('an earlier model');
});
