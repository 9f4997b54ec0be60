// Adapting a model is safe by default: it gains where the data shows a gain, and forgets next to nothing.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { decodeModel } from '../src/core/model/model-file.js';
import { evaluate, load, type TrainOptions, train } from '../src/index.js';
import { run, scratchFolder } from './support/cli.js';
import { conllu } from './support/conllu.js';
import { inventTreebank } from './support/treebank.js';

const folder = scratchFolder();
let files = 0;
function file(content: string | Uint8Array): string {
  const path = join(folder, `${files++}`);
  writeFileSync(path, content);
  return path;
}

async function adapt(options: TrainOptions) {
  const notes: string[] = [];
  const { model, info } = await train({ ...options, onNote: (note) => notes.push(note) });
  return { model, info, notes: notes.join('\n') };
}

async function lasOf(model: Uint8Array, gold: string): Promise<number> {
  using parser = await load(model);
  const parsed = parser.parse(gold, { from: 'conllu', retag: true }).toConllu();
  return (await evaluate(Buffer.from(gold), Buffer.from(parsed))).LAS.f1;
}

/** By stage, the sum of the changes in the weights of the tensors that have kept their shape. */
function drift(from: Uint8Array, to: Uint8Array): Record<string, number> {
  const after = new Map(Object.entries(decodeModel(to).stages));
  const stages = Object.entries(decodeModel(from).stages).map(([stage, { tensors }]) => {
    let total = 0;
    for (const [name, { values }] of Object.entries<{ values: Float32Array }>(tensors)) {
      const moved = after.get(stage)?.tensors[name].values;
      if (moved?.length === values.length)
        for (const [i, value] of values.entries()) total += Math.abs(moved[i] - value);
    }
    return [stage, total];
  });
  return Object.fromEntries(stages);
}

describe('the bundled English model', () => {
  const en = readFileSync('models/en.safetensors');
  const towns = 'boston denver dallas tampa reno miami omaha tulsa'.split(' ');
  /** Model-labelled requests, with conventions of their own. */
  const requests = towns.flatMap((from) =>
    towns.map((to) =>
      conllu(
        '1 list list VERB _ _ 0 root',
        '2 me I PRON _ _ 1 obj',
        '3 fares fare NOUN _ _ 1 xcomp',
        '4 from from ADP _ _ 5 case',
        `5 ${from} ${from} PROPN _ _ 3 nmod`,
        '6 to to ADP _ _ 7 case',
        `7 ${to} ${to} PROPN _ _ 1 obl`,
      ),
    ),
  );
  /** The model's own analyses of ordinary English. */
  let known: string;
  beforeAll(async () => {
    const lines = readFileSync('test/fixtures/trees-en.txt', 'utf8').trim().split('\n').slice(1);
    using parser = await load(en);
    known = parser.parse(lines.join('\n').replace(/\/\S+/g, ''), { from: 'tokens' }).toConllu();
  });

  test('gains on a new domain, and keeps the old one, which a free blend forgets', async () => {
    const [data, rest] = [requests.slice(0, 50).join(''), requests.slice(50).join('')];
    const options = { init: en, train: file(data) };
    const [safe, free] = [
      await adapt(options),
      await adapt({ ...options, blend: 1, stages: ['tag', 'parse'], epochs: 20 }),
    ];
    expect(safe.notes).toMatch(/A trial of adapting raised/);
    expect(await lasOf(safe.model, rest)).toBeGreaterThan((await lasOf(en, rest)) + 10);
    expect(await lasOf(safe.model, known)).toBeGreaterThan(98);
    expect(await lasOf(free.model, known)).toBeLessThan(98);
  });

  test('stays as it was if the data teaches it nothing, unless it is given lists to hold', async () => {
    const options = { init: en, train: file(known), epochs: 2 };
    const { model, notes } = await adapt(options);
    expect(notes).toMatch(/no sure gain.*stays as it was/);
    expect(drift(en, model)).toEqual({ segment: 0, tag: 0, parse: 0 });

    const listed = await adapt({ ...options, lexicon: file('wugs\twuggle\tNOUN\tNumber=Plur\n') });
    using parser = await load(listed.model);
    expect(parser.parse('The two wugs are here.').sentences[0].words[2].lemma).toBe('wuggle');
  });
});

describe.each<[string, TrainOptions]>([
  ['a fast model', { epochs: 6 }],
  ['a BiLSTM', { preset: 'accurate', layers: 1, nodes: 32, epochs: 12 }],
])('%s', (_, options) => {
  const own = file(inventTreebank(200));
  let init: Uint8Array;
  beforeAll(async () => {
    init = (await train({ train: own, dev: own, ...options })).model;
  });

  test('moves a share of the way in every stage', async () => {
    const more = { init, train: own, dev: file(inventTreebank(1)), epochs: 1, lexicon: file('la\tla\tDET\n') };
    const moved = async (blend: number) => drift(init, (await train({ ...more, blend })).model);
    const [near, far] = [await moved(0.1), await moved(0.4)];
    for (const stage of Object.keys(far)) expect(near[stage] / far[stage], stage).toBeCloseTo(0.25, 1);
  });

  test('keeps its start if no epoch is as good on the dev data', async () => {
    const contrary = inventTreebank(1500, 3).replace(/\t(nsubj|det|amod|case|punct)\t/g, '\tobj\t');
    const { model, notes } = await adapt({ init, train: file(contrary), dev: own, blend: 1, epochs: 1 });
    expect(notes).toMatch(/No epoch scored as well as the start/);
    expect(drift(init, model).parse).toBe(0);
  });
});

test('a score from little dev data shows its interval', async () => {
  const options = { train: file(inventTreebank(50)), stages: ['parse'], epochs: 4 } as const;
  const { model, info } = await train(options);
  const [low, high] = info.scoreIntervals?.LAS ?? [NaN, NaN];
  expect(low).toBeLessThan(info.scores.LAS - 5);
  expect(high).toBeGreaterThanOrEqual(info.scores.LAS - 1e-9);
  expect(run(['info', file(model)]).stdout).toMatch(/95% intervals.*LAS [\d.]+ \([\d.]+–[\d.]+\)/);
  expect((await train({ ...options, dev: file(inventTreebank(1500, 2)) })).info.scoreIntervals).toBeUndefined();
});
