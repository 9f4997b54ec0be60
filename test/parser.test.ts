import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { conlluBatch } from '../src/core/formats/conllu-reader.js';
import { decodeModel } from '../src/core/model/model-file.js';
import { Engine } from '../src/core/parser/engine.js';
import { type LoadOptions, load, train } from '../src/index.js';
import { addon } from '../src/node/addon.js';
import { scratchFolder } from './support/cli.js';
import { conllu, randomConllu, refusal } from './support/conllu.js';
import { inventTreebank } from './support/treebank.js';
import { expectTree } from './support/trees.js';

const from = 'conllu';
const path = join(scratchFolder(), 'train.conllu');
writeFileSync(path, inventTreebank(100, 1, { crossing: true }));
/** Tags from outside the universal set would be refused. */
const awkwardConllu = randomConllu.map((text) => text.replace(/^(\d+\t[^\t]+\t[^\t]+\t)(?!_\t)[^\t]+/gm, '$1SYM'));
afterEach(() => vi.unstubAllEnvs());

describe.each([
  ['paper', 'arc-standard'],
  ['paper', 'swap'],
  ['fast', 'arc-standard'],
  ['fast', 'swap'],
  ['fast', 'pseudo-projective'],
] as const)('%s, %s', (preset, system) => {
  // After one epoch scores are still close, so any difference in arithmetic changes trees.
  let model: Uint8Array;
  beforeAll(async () => {
    ({ model } = await train({ train: path, stages: ['parse'], preset, system, epochs: 1 }));
  });
  const sentences = [inventTreebank(60, 9), ...fc.sample(awkwardConllu, 30)].join('').split(/(?<=\n\n)/);
  const arcsOf = async (inputs: string[], options: LoadOptions = {}) => {
    const parser = await load(model, options);
    return inputs.flatMap((input) =>
      parser
        .parse(input, { from })
        .sentences.map(({ words }) => words.map((word) => `${word.head} ${word.deprel}`).join()),
    );
  };

  test('trees are the same on every kernel, precompute setting and batch size', async () => {
    const expected = await arcsOf(sentences);
    for (const kernel of addon().kernels) {
      vi.stubEnv('FEATHERPARSE_KERNEL', kernel);
      for (const precompute of ['none', 0, 5, 'all'] as const) {
        expect(await arcsOf([sentences.join('')], { precompute })).toEqual(expected);
      }
    }
  });

  test('any words and tags give one rooted tree', async () => {
    const long = conllu(
      ...Array.from({ length: 5000 }, (_, i) => `${i + 1} w${i % 7} _ ${['ADV', 'NOUN', '?'][i % 3]}`),
    );
    for (const parser of [await load(model), await load(model, { float: true })]) {
      expectTree(parser.parse(long, { from }).sentences[0].words);
      fc.assert(
        fc.property(awkwardConllu, (input) => {
          for (const { words } of parser.parse(input, { from }).sentences) expectTree(words);
        }),
      );
    }
  });

  test('tables grow with the precompute setting, and time is accounted for', () => {
    const { stages } = decodeModel(Buffer.from(model));
    const sizes = (['none', 0, 5, 10, 'all'] as const).map(
      (precompute) => new Engine(stages, { precompute }).loadAll().tableBytes,
    );
    expect(sizes[0]).toBe(0);
    expect(sizes[3] - sizes[2]).toBe(sizes[2] - sizes[1]);
    for (let i = 1; i < sizes.length; i++) expect(sizes[i]).toBeGreaterThan(sizes[i - 1]);
    const times = new Engine(stages).profile(conlluBatch(sentences.join('')));
    expect(Math.min(times.features, times.hidden, times.output)).toBeGreaterThan(0);
  });
});

test.each([
  [() => load(3 as never), /model must be/],
  [() => load('en', { precomputed: 'all' } as never), /unknown option 'precomputed'/],
  [() => load('en', { precompute: -1 }), /precompute must be/],
])('a bad argument is named', async (work, reason) => {
  expect(await refusal(work)).toMatchObject({ code: 'INVALID_ARGUMENT', reason: expect.stringMatching(reason) });
});
