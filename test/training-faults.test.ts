import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { type TrainOptions, train } from '../src/index.js';
import { Checkpoints, type Standing } from '../src/training/loop/checkpoint.js';
import { scratchFolder } from './support/cli.js';
import { refusal } from './support/conllu.js';
import { treebank } from './support/study.js';

const small = { treebank: treebank('A', 30), epochs: 1 };
const bilstm = { ...small, preset: 'paper', parser: 'labelling', layers: 1, nodes: 16 } as const;

afterEach(() => vi.unstubAllEnvs());

/** A folder takes the output's place while the model trains. */
async function failLastWrite(options: TrainOptions, temporaryFolder: string) {
  const output = join(scratchFolder(), 'model');
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, temporaryFolder);
  const onProgress = () => mkdirSync(output, { recursive: true });
  const error = await refusal(() => train({ ...options, output, onProgress }));
  expect(error).toMatchObject({ code: 'IO_FAILED', file: output });
  rmSync(output, { recursive: true });
  return { output, reason: error.reason };
}

test('a model that cannot be written is saved elsewhere', async () => {
  const options = { ...small, stages: ['parse'] } as const;
  const { reason } = await failLastWrite(options, scratchFolder());
  const saved = String(/it is a folder; the model was saved as (.*) instead/.exec(reason)?.[1]);
  expect(readFileSync(saved).equals((await train(options)).model)).toBe(true);
});

test('failing that, its checkpoint finishes the run without another epoch', async () => {
  const { output, reason } = await failLastWrite(bilstm, join(scratchFolder(), 'absent'));
  expect(reason).toMatch(/checkpoint stays, for --resume/);
  const onProgress = vi.fn();
  expect(await train({ ...bilstm, output, resume: true, onProgress })).toMatchObject({ epochs: 1 });
  expect(onProgress).not.toHaveBeenCalled();
});

test('a checkpoint too large to read back is not written, and that is said once', async () => {
  const [path, onNote] = [join(scratchFolder(), 'checkpoint'), vi.fn()];
  const checkpoints = new Checkpoints(path, {}, onNote);
  // Memory that is never touched costs nothing.
  const gigabyte = new Float32Array(2 ** 28);
  const standing = { best: { tensors: { words: { values: gigabyte } } } } as unknown as Standing;
  for (let epoch = 0; epoch < 2; epoch++) await checkpoints.saveEpoch(standing, { save: () => gigabyte });
  expect([existsSync(path), onNote.mock.calls]).toEqual([false, [[expect.stringContaining('limit of 1900 MB')]]]);
});

test.each<[TrainOptions, RegExp]>([
  [{ hidden: 1e9 }, /hidden must be/],
  [{ embeddingScale: 1e6 }, /embeddingScale must be/],
  [{ hidden: 4096, embeddingScale: 16 }, /hidden times embeddingScale/],
  [{ threads: 100_000 }, /threads must be/],
  [{ preset: 'accurate', nodes: 100_000 }, /nodes must be/],
  [{ preset: 'accurate', nodes: 4096 }, /3 × 4096 has 239 million weights/],
  [{ preset: 'paper', parser: 'pointer', layers: 8, nodes: 1400 }, /8 × 1400 has 88 million weights/],
  [{ preset: 'accurate', nodes: 2048 }, /cannot read/],
])('%j ends with %s before the data is read', async (options, reason) => {
  await expect(train({ ...options, train: 'absent.conllu' })).rejects.toThrow(reason);
});

test('stages that are trained without a BiLSTM are recorded as fast', async () => {
  const { info } = await train({ ...small, preset: 'accurate', stages: ['segment'] });
  expect(info.training.preset).toBe('fast');
});

test('a parser that is kept is scored behind the new stage, if the dev data has trees', async () => {
  const init = (await train(small)).model;
  const metrics = async (options: TrainOptions) =>
    Object.keys((await train({ ...small, init, ...options })).info.scores);
  for (const stage of ['segment', 'tag'] as const) expect(await metrics({ stages: [stage] })).toContain('LAS');

  const dev = join(scratchFolder(), 'bare.conllu');
  const gold = readFileSync(join(small.treebank, 'xx-ud-dev.conllu'), 'utf8');
  writeFileSync(dev, gold.replace(/^(\d+(?:\t[^\t\n]+){5})\t[^\t]+\t[^\t]+/gm, '$1\t_\t_'));
  expect((await metrics({ stages: ['tag'], dev })).at(-1)).toBe('Lemmas');
});
