import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { type TrainOptions, type TrainProgress, train } from '../src/index.js';
import { bilstmFixture } from './support/bilstm.js';
import { CLI, run } from './support/cli.js';
import { refusal } from './support/conllu.js';
import { storedModel } from './support/native-calls.js';
import { inventTreebank } from './support/treebank.js';

const { folder, file, tiny } = bilstmFixture();
const small = {
  ...tiny,
  train: file('two-batches.conllu', inventTreebank(64)),
  dev: file('small-dev.conllu', inventTreebank(10, 2)),
};
const accurate = { ...small, preset: 'accurate', epochs: 4 } as const;

/** Aborts in the middle of an epoch. */
async function breakOff(options: TrainOptions, epoch: number, stage = 'parse'): Promise<void> {
  const controller = new AbortController();
  const onProgress = (now: TrainProgress) => now.stage === stage && now.epoch === epoch && controller.abort();
  await expect(train({ ...options, signal: controller.signal, onProgress })).rejects.toMatchObject({
    name: 'AbortError',
  });
}

test.each([
  ['biaffine', 'accurate', 1],
  ['biaffine', 'accurate', 3],
  ['labelling', 'paper', 2],
  ['pointer', 'paper', 4],
] as const)('%s by the %s preset, broken off in epoch %d, resumes to the same bytes', async (parser, preset, epoch) => {
  const options = { ...accurate, parser, preset };
  const output = join(folder, `${parser}-${epoch}`);
  await breakOff({ ...options, output }, epoch);
  const reports: TrainProgress[] = [];
  const resumed = await train({ ...options, output, resume: true, threads: 2, onProgress: (now) => reports.push(now) });
  expect(reports[0]).toMatchObject({ stage: 'parse', epoch });
  expect(resumed.epochs).toBe(4);
  expect(readFileSync(output).equals((await train(options)).model)).toBe(true);
  expect(existsSync(`${output}.checkpoint`)).toBe(false);
});

describe('the fast preset', () => {
  const fast = { train: file('few.conllu', inventTreebank(40)), epochs: 4 };

  test.each([
    ['tag', 2, {}],
    ['jackknife', 3, {}],
    ['parse', 1, {}],
    ['parse', 1, { teacher: storedModel('pipeline'), epochs: 2 }],
  ])('broken off in the %s stage, epoch %d, with %o, resumes there to the same bytes', async (stage, epoch, more) => {
    const options = { ...fast, ...more, output: join(folder, 'fast') };
    await breakOff(options, epoch, stage);
    const reports: TrainProgress[] = [];
    const resumed = await train({ ...options, resume: true, onProgress: (now) => reports.push(now) });
    expect(reports.find((now) => now.stage !== 'teacher')).toMatchObject({ stage, epoch: stage === 'tag' ? 1 : epoch });
    const whole = await train(options);
    expect([Buffer.compare(resumed.model, whole.model), resumed.epochs]).toEqual([0, whole.epochs]);
    expect(existsSync(`${options.output}.checkpoint`)).toBe(false);
  });

  test('resumes no other run, starts afresh without resume, and never replaces saved epochs', async () => {
    const output = join(folder, 'afresh');
    await breakOff({ ...fast, output }, 1);
    await expect(train({ ...fast, output, epochs: 1, resume: true })).rejects.toThrow(/differs in its epochs/);
    await train({ ...fast, output, epochs: 1 });
    await breakOff({ ...accurate, stages: ['parse'], output }, 2);
    await expect(train({ ...fast, output })).rejects.toThrow(/--resume/);
  });
});

test('a command that is killed resumes to the same bytes', async () => {
  const flags = [
    'train',
    '--train',
    tiny.train,
    '--dev',
    tiny.dev,
    '--parser',
    'biaffine',
    '--stages',
    'parse',
    '--layers',
    '1',
    '--nodes',
    '32',
    '--epochs',
    '8',
  ];
  const [broken, whole] = [join(folder, 'killed'), join(folder, 'whole')];
  const child = spawn(process.execPath, [CLI, ...flags, '-o', broken], { stdio: ['ignore', 'ignore', 'pipe'] });
  child.stderr.on('data', (text: Buffer) => text.includes('parse: epoch') && child.kill('SIGKILL'));
  await once(child, 'close');
  expect(existsSync(broken)).toBe(false);

  expect(run([...flags, '-o', broken])).toMatchObject({ status: 2, stderr: expect.stringMatching(/--resume/) });
  const { stderr } = run([...flags, '-o', broken, '--resume']);
  expect(stderr).toMatch(/Resuming at epoch [2-8]\.\n[\s\S]*parse: epoch 8\/8, dev LAS \d[\s\S]*Cost: /);
  expect(run([...flags, '-o', whole, '--resume']).stderr).toMatch(/No checkpoint/);
  expect(readFileSync(broken).equals(readFileSync(whole))).toBe(true);
});

test('a checkpoint that is of another run, or damaged, is refused and left as it is', async () => {
  const options = { ...accurate, output: join(folder, 'refused'), resume: true };
  const path = `${options.output}.checkpoint`;
  await breakOff(options, 2);
  const sound = readFileSync(path);
  const flipped = Buffer.from(sound);
  flipped[sound.length >> 1] ^= 1;
  const cases: [Partial<TrainOptions>, Buffer, RegExp][] = [
    [{ train: file('other.conllu', inventTreebank(64, 5)) }, sound, /differs in its training data/],
    [{ seed: 2 }, sound, /its seed/],
    [{ nodes: 32 }, sound, /its layers, nodes/],
    [{ epochs: 5 }, sound, /its epochs/],
    [{ parser: 'labelling' }, sound, /its parser/],
    [{}, flipped, /damaged/],
    [{}, sound.subarray(0, 1000), /damaged/],
    [{}, Buffer.alloc(0), /damaged/],
    [{}, Buffer.from('featherparse checkpoint 99\n'), /another version/],
  ];
  for (const [change, bytes, reason] of cases) {
    writeFileSync(path, bytes);
    const error = await refusal(() => train({ ...options, ...change }));
    expect(error).toMatchObject({ file: path, reason: expect.stringMatching(reason) });
    expect(readFileSync(path).equals(bytes)).toBe(true);
  }
});

test("with the paper's schedule, fewer epochs end a run early", async () => {
  const options = { ...small, preset: 'paper', parser: 'biaffine' } as const;
  const output = join(folder, 'shortened');
  await breakOff({ ...options, output }, 3);
  await train({ ...options, output, resume: true, epochs: 2 });
  expect(readFileSync(output).equals((await train({ ...options, epochs: 2 })).model)).toBe(true);
});

test('training stops when its patience ends, and keeps the best epoch', async () => {
  const dev = file('contrary.conllu', inventTreebank(10, 2).replaceAll(/\t(obl|obj|nmod:poss|amod)\t/g, '\tdet\t'));
  const reports: TrainProgress[] = [];
  const options = { ...tiny, dev, preset: 'paper', parser: 'biaffine', patience: 2 } as const;
  const { info, epochs } = await train({ ...options, onProgress: (now) => reports.push(now) });
  const scores = reports.flatMap(({ score }) => score ?? []);
  expect(scores).toHaveLength(epochs);
  expect(scores.indexOf(Math.max(...scores))).toBe(epochs - 3);
  expect(info.scores.LAS).toBeCloseTo(Math.max(...scores), 9);
  expect(reports.at(-1)).toMatchObject({ done: 1, secondsLeft: 0 });
});
