import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import type { BilstmStage } from '../src/core/model/model.js';
import { decodeModel, encodeModel } from '../src/core/model/model-file.js';
import { evaluate, load, type TrainOptions, type TrainResult, train } from '../src/index.js';
import { addon, kernel } from '../src/node/addon.js';
import { rateAt } from '../src/training/loop/schedule.js';
import { bilstmPlan } from '../src/training/presets/bilstm.js';
import { bilstmFixture } from './support/bilstm.js';
import { run } from './support/cli.js';
import { refusal } from './support/conllu.js';
import { inventTreebank } from './support/treebank.js';
import { expectTree } from './support/trees.js';

const { folder, file, tiny } = bilstmFixture();
const stages = ['parse'] as const;
const unseen = inventTreebank(60, 3);
const smallDev = file('small-dev.conllu', inventTreebank(10, 2));
const threeBatches = file('three-batches.conllu', inventTreebank(96));
const untagged = (conllu: string) => conllu.replace(/^(\d+\t[^\t]+)(\t[^\t]+){4}/gm, '$1\t_\t_\t_\t_');
const scoresOf = (parsed: string) => evaluate(Buffer.from(unseen), Buffer.from(parsed));
const parserOf = (model: Uint8Array) => decodeModel(Buffer.from(model)).stages.parse;

describe.each(['biaffine', 'labelling', 'pointer'] as const)('the %s parser', (parser) => {
  const output = join(folder, parser);
  const parse = (flags: string[]) =>
    run(['parse', '-m', output, '--from', 'conllu', ...flags], { input: untagged(unseen) });
  const parsed = async (float = false) => {
    using loaded = await load(output, { float });
    return loaded.parse(untagged(unseen), { from: 'conllu' }).toConllu();
  };
  // Without an output, no epoch writes a checkpoint.
  beforeAll(async () =>
    file(parser, (await train({ ...tiny, dev: smallDev, parser, stages, nodes: 128, epochs: 30 })).model),
  );

  test('learns a grammar from forms alone, quantised or not', async () => {
    for (const float of [false, true]) expect((await scoresOf(await parsed(float))).LAS.f1).toBeGreaterThan(85);
  });

  test('gives the same trees on every kernel and on two threads', async () => {
    const { stdout, stderr } = parse(['--threads', '2']);
    expect([stdout, stderr]).toEqual([expect.stringContaining('nsubj'), '']);
    onTestFinished(() => void vi.unstubAllEnvs());
    for (const name of addon().kernels) {
      vi.stubEnv('FEATHERPARSE_KERNEL', name);
      expect([kernel(), await parsed()]).toEqual([name, stdout]);
    }
  });

  test('is refused, or still gives trees, whatever a file with a sound checksum holds', async () => {
    const altered = (change: (stage: BilstmStage) => void) => {
      const model = decodeModel(readFileSync(output));
      change(model.stages.parse as BilstmStage);
      return encodeModel(model);
    };
    const damages: ((stage: BilstmStage) => unknown)[] = [
      ({ settings }) => Object.assign(settings, { nodes: 8192 }),
      ({ settings }) => Object.assign(settings, { layers: 0 }),
      ({ settings }) => Object.assign(settings, { tagSize: 8 }),
      ({ vocabularies }) => Object.assign(vocabularies, { character: [] }),
      ({ vocabularies }) => Object.assign(vocabularies, { label: ['root'] }),
      ({ tensors }) => Object.assign(tensors, { surplus: tensors.character }),
      ({ tensors }) => tensors.form.values.fill(Number.NaN),
      (stage) => Object.assign(stage, { kind: parser === 'pointer' ? 'biaffine' : 'pointer' }),
    ];
    for (const damage of damages) expect((await refusal(() => load(altered(damage)))).code).toBe('INVALID_MODEL');
    for (const extreme of [() => 0, () => -65_504, (value: number) => Math.sign(value) * 65_504]) {
      const bytes = altered(({ tensors }) => {
        for (const { values } of Object.values(tensors)) values.set(values.map(extreme));
      });
      for (const float of [false, true]) {
        const loaded = await load(bytes, { float, confidence: true });
        for (const { words } of loaded.parse('x\nla doro balas su la gimo .', { from: 'tokens' }).sentences) {
          expectTree(words);
          for (const { confidence } of words) expect(Math.abs(Number(confidence) - 0.5)).toBeLessThanOrEqual(0.5);
        }
        loaded.close();
      }
    }
  });

  test('says that it cannot retag, without asking for tags', () => {
    expect(parse(['--retag']).stderr).toMatch(/no tag stage, so it cannot retag\n/);
  });

  test('makes a tree of any tokens, with confidences', async () => {
    const loaded = await load(output, { confidence: true });
    expect(loaded.info).toMatchObject({
      predictsTags: false,
      scoredFrom: 'tokens',
      stages: { parse: { kind: parser } },
    });
    const text = `x\n${'su . 猫 doras '.repeat(40)}\n${'é'.repeat(500)} la`;
    for (const { words } of loaded.parse(text, { from: 'tokens' }).sentences) {
      expectTree(words);
      for (const { confidence } of words) expect(Math.abs(Number(confidence) - 0.5)).toBeLessThanOrEqual(0.5);
    }
    expect(loaded.parse('', { from: 'tokens' }).sentences).toEqual([]);
  });

  test("gives the same model by its paper's recipe on any number of threads, and another from another seed", async () => {
    const bytes = async (options: Partial<TrainOptions>) =>
      Buffer.from(
        (await train({ ...tiny, train: threeBatches, dev: smallDev, parser, preset: 'paper', epochs: 1, ...options }))
          .model,
      );
    const first = await bytes({});
    expect(first.equals(await bytes({ threads: 3 }))).toBe(true);
    expect(parserOf(await bytes({ seed: 2 }))?.tensors).not.toEqual(parserOf(first)?.tensors);
  });

  test('copes with a treebank of one word', async () => {
    const one = file('one.conllu', '1\tHo\t_\tINTJ\t_\t_\t0\troot\t_\t_\n\n');
    const { model } = await train({ ...tiny, parser, train: one, dev: undefined, epochs: 2 });
    expectTree((await load(model)).parse('la doro balas', { from: 'tokens' }).sentences[0].words);
  });
});

describe('the accurate preset', () => {
  const output = join(folder, 'accurate');
  let result: TrainResult;
  const seen = new Set<string>();
  beforeAll(async () => {
    result = await train({
      ...tiny,
      preset: 'accurate',
      epochs: 20,
      output,
      onProgress: ({ stage }) => seen.add(stage),
    });
  });

  test('is a segmenter and a biaffine parser that tags', () => {
    const { info, epochs, cost } = result;
    expect([...seen]).toEqual(['segment', 'parse']);
    expect(Object.keys(info.stages)).toEqual(['segment', 'parse']);
    expect(info).toMatchObject({ predictsTags: true, scoredFrom: 'text', training: { preset: 'accurate' } });
    for (const metric of ['UPOS', 'UFeats', 'Lemmas', 'LAS']) expect(info.scores[metric]).toBeGreaterThan(90);
    expect(epochs).toBe(20);
    expect(cost.joules).toBeGreaterThanOrEqual(0);
    expect(run(['info', output]).stdout).toMatch(/biaffine, BiLSTM of 1 × 64, [\d,]+ parameters; predicts tags/);
  });

  test('keeps given tags, fills gaps, and retags on request, on workers too', async () => {
    const parser = await load(output);
    const tokens = [['La', { form: 'doro', upos: 'X' }, 'balas', '.']];
    const tags = (retag: boolean) => parser.parseTokens(tokens, { retag }).sentences[0].words.map(({ upos }) => upos);
    expect(tags(false)).toEqual(['DET', 'X', 'VERB', 'PUNCT']);
    expect(tags(true)).toEqual(['DET', 'NOUN', 'VERB', 'PUNCT']);
    const parse = (threads: string) => run(['parse', '-m', output, '--threads', threads], { input: 'La doro balas.' });
    expect(parse('1').stdout).toContain('balas\tbali\tVERB');
    expect(parse('2').stdout).toBe(parse('1').stdout);
  });

  test('is adapted with its kind and shape, and still tags after data without tags', async () => {
    const renamed = file('renamed.conllu', untagged(inventTreebank(320, 4)).replaceAll('\tobj\t', '\tiobj\t'));
    const { info, model } = await train({ init: output, train: renamed, stages, epochs: 10 });
    expect(info.stages.parse?.settings).toEqual(result.info.stages.parse?.settings);
    const [{ words }] = (await load(model)).parse('La doro balas la gimo.').sentences;
    expect(words[4].toJSON()).toMatchObject({ upos: 'NOUN', deprel: 'iobj' });
    for (const [options, reason] of [
      [{ parser: 'pointer' }, /cannot become/],
      [{ stages: ['tag'] }, /only be trained with the parse stage/],
      [{ nodes: 64 }, /keeps its shape/],
    ] as const) {
      expect((await refusal(() => train({ init: output, train: renamed, ...options }))).reason).toMatch(reason);
    }
  });

  test('keeps its features and lemmas when adapted on data that has only UPOS', async () => {
    const onlyUpos = inventTreebank(320, 4).replace(
      /^(\d+\t[^\t]+)\t[^\t]+\t([^\t]+)\t[^\t]+\t[^\t]+/gm,
      '$1\t_\t$2\t_\t_',
    );
    const { model } = await train({ init: output, train: file('upos.conllu', onlyUpos), stages, epochs: 10 });
    const tagsBy = async (source) =>
      (await load(source))
        .parse('La doro balas la gimo.')
        .sentences[0].words.map(({ lemma, feats }) => ({ lemma, feats }));
    const before = await tagsBy(output);
    expect(before.some(({ feats }) => Object.keys(feats ?? {}).length > 0)).toBe(true);
    expect(await tagsBy(model)).toEqual(before);
  });

  test('teaches a fast model', async () => {
    const { info } = await train({
      train: threeBatches,
      dev: tiny.dev,
      teacher: output,
      stages: ['tag', 'parse'],
      epochs: 3,
    });
    expect(info.scores.LAS).toBeGreaterThan(90);
  });

  describe('with a sentence that is too long', () => {
    const forms = Array<string>(2001).fill('doro');
    const line = (form: string, i: number) => `${i + 1}\t${form}\t_\t_\t_\t_\t${i}\t${i ? 'dep' : 'root'}\t_\t_\n`;
    const asConllu = (words: string[]) => `${words.map(line).join('')}\n`;
    const inputs = {
      conllu: [3, [['a'], forms, ['b']].map(asConllu).join('')],
      tokens: [2, `a\n${forms.join(' ')}\nb\n`],
      lines: [2, `a\n${forms.join(' ')}\nb\n`],
    } as const;

    test.each(Object.entries(inputs))('stops at its line in %s, or skips it', (from, [number, input]) => {
      const parse = (...flags: string[]) => run(['parse', '-m', output, '--from', from, ...flags], { input });
      const forms = (conllu: string) => [...conllu.matchAll(/^1\t(\w+)/gm)].map((match) => match[1]);
      const [stopped, skipped] = [parse(), parse('--skip-bad-records', '--threads', '2')];
      expect(stopped.stderr).toMatch(`standard input, line ${number}: the sentence has 2001 words`);
      expect([stopped.status, forms(stopped.stdout)]).toEqual([1, ['a']]);
      expect([skipped.status, forms(skipped.stdout)]).toEqual([0, ['a', 'b']]);
    });

    test('is refused by the API and by training, while one word less is parsed', async () => {
      const parser = await load(output);
      const tooLong = { code: 'INVALID_DATA', reason: expect.stringMatching(/limit of 2000/) };
      expect(await refusal(() => parser.parseTokens([forms]))).toMatchObject(tooLong);
      expect(await refusal(() => parser.parse(inputs.tokens[1], { from: 'tokens' }))).toMatchObject(tooLong);
      expect(await refusal(() => parser.parse(inputs.conllu[1], { from: 'conllu' }))).toMatchObject({ line: 3 });
      expectTree(parser.parseTokens([forms.slice(1)]).sentences[0].words);
      const data = file('long.conllu', inputs.conllu[1]);
      const error = await refusal(() => train({ ...tiny, preset: 'accurate', train: data }));
      expect(error).toMatchObject({ ...tooLong, file: data, line: 3 });
    });
  });
});

test('the model keeps the first vectors and those of its data, and a malformed file stops it before training', async () => {
  const row = (word: string, i: number) =>
    `${word} ${Array.from({ length: 100 }, (_, k) => Math.sin(i * k + 1).toFixed(3)).join(' ')}\n`;
  const text = ['first', 'second', 'third', 'doro'].map(row).join('');
  const options = { ...tiny, preset: 'accurate', stages, epochs: 1, vectorWords: 2 } as const;
  const { model } = await train({ ...options, vectors: file('vectors.gz', gzipSync(text)) });
  expect(parserOf(model)?.vocabularies.form).toEqual(expect.arrayContaining(['first', 'second', 'doro']));
  expect(parserOf(model)?.vocabularies.form).not.toContain('third');
  const vectors = file('bad.vec', `${text}short 1 2\n`);
  const error = await refusal(() => train({ ...options, vectors, onProgress: () => expect.unreachable() }));
  expect(error).toMatchObject({ code: 'INVALID_DATA', file: vectors, line: 5 });
});

test('data that no network can hold is refused as bad data', async () => {
  const pair = (i: number) => `1\ta\t_\t_\t_\t_\t0\troot\t_\t_\n2\tb\t_\t_\t_\t_\t1\tr${i}\t_\t_\n\n`;
  const data = file('relations.conllu', Array.from({ length: 1100 }, (_, i) => pair(i)).join(''));
  expect(await refusal(() => train({ ...tiny, parser: 'labelling', stages, train: data }))).toMatchObject({
    code: 'INVALID_DATA',
    reason: expect.stringMatching(/cannot be trained: the number of relations/),
  });
});

test("the rates are the papers', or rise and then fall to zero", () => {
  const rate = (kind: 'biaffine' | 'pointer', step: number) =>
    rateAt(bilstmPlan(kind, { preset: 'paper' }, 1e5).schedule, step, 100);
  expect(rate('biaffine', 0)).toBe(0.002);
  expect(rate('biaffine', 5000)).toBeCloseTo(0.0015, 9);
  expect(rate('pointer', 19)).toBeCloseTo(0.0005, 9);
  expect(rate('pointer', 1040)).toBeCloseTo(0.001 * 0.999997 ** 1000, 9);
  const { schedule } = bilstmPlan('biaffine', { epochs: 10 }, 1e5);
  for (const step of [0, 9999]) expect(rateAt(schedule, step, 1000)).toBeLessThan(schedule.rate / 10);
});

test.each([
  [{ layers: 2 }, /layers is for the BiLSTM parsers/],
  [{ preset: 'paper', patience: 2 }, /patience is for the BiLSTM parsers/],
  [{ preset: 'accurate', parser: 'transition' }, /not the transition parser/],
  [{ preset: 'accurate', hidden: 64 }, /hidden is for the transition parser, not the biaffine/],
  [{ parser: 'pointer', system: 'swap' }, /system is for the transition parser/],
  [{ parser: 'pointer', nodes: 65 }, /even number/],
  [{ parser: 'pointer', resume: true }, /needs an output/],
  [{ parser: 'pointer', vectorWords: 5 }, /needs a file/],
  [{ parser: 'pointer', stages: ['segment'], layers: 2 }, /stages leaves out/],
  [{ parser: 'pointer', init: 'en' }, /cannot become/],
])('%o is refused', async (options, reason) => {
  const error = await refusal(() => train({ train: tiny.train, ...options } as TrainOptions));
  expect(error).toMatchObject({ code: 'INVALID_ARGUMENT', reason: expect.stringMatching(reason) });
});
