// The commands, on a disk that fills up and under signals.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { CLI, run, scratchFolder } from './support/cli.js';
import { treebank } from './support/study.js';

const data = treebank('A', 30);
const trees = join(data, 'xx-ud-train.conllu');
const TRAIN = ['train', data, '--stages', 'parse', '--epochs', '2'];
const BILSTM = [...TRAIN, '--preset', 'paper', '--parser', 'labelling', '--layers', '1', '--nodes', '16'];
let folder: string;
let out: string;
let rescue: string;

beforeEach(() => {
  [folder, rescue] = [scratchFolder(), scratchFolder()];
  out = join(folder, 'out');
  writeFileSync(out, 'earlier');
});

function expectUntouched(): void {
  expect([readdirSync(folder), readFileSync(out, 'utf8')]).toEqual([['out'], 'earlier']);
}

/** No file can grow past this many blocks of 512 bytes, which is how a full disk looks to a write. */
function withRoomFor(blocks: number, args: string[], redirection = '') {
  const script = `ulimit -f ${blocks}; exec "$@" ${redirection}`;
  const env = { ...process.env, TMPDIR: rescue };
  return spawnSync('sh', ['-c', script, 'sh', process.execPath, CLI, ...args], { encoding: 'utf8', env, cwd: folder });
}

describe.skipIf(process.platform === 'win32')('a full disk', () => {
  const full = (file: string) => ({ status: 1, stderr: `featherparse: ${file}: cannot write: file too large\n` });

  test.each([
    ['show', trees],
    ['evaluate', trees, trees, '--json'],
  ])('fails %s when the only write to standard output is cut short', (...args) => {
    expect(withRoomFor(1, args, '> cut')).toMatchObject(full('standard output'));
  });

  test.skipIf(!existsSync('/dev/full'))('is reported for a device', () => {
    const stderr = 'featherparse: standard output: cannot write: no space left on device\n';
    expect(withRoomFor(1, ['show', trees], '> /dev/full')).toMatchObject({ status: 1, stderr });
  });

  test.each([['show', trees], TRAIN])('leaves the earlier output of %s, and is found before training', (...args) => {
    expect(withRoomFor(1, [...args, '-o', out])).toMatchObject(full(out));
    expectUntouched();
  });

  test('costs a BiLSTM its checkpoints, and the training goes on', () => {
    const { status, stderr } = withRoomFor(2000, [...BILSTM, '-o', out]);
    expect([status, stderr.match(/Going on without renewing .*out.checkpoint/g)?.length]).toEqual([0, 1]);
    expect(readdirSync(folder)).toEqual(['out']);
  });

  test('with no room for the model anywhere leaves nothing behind', () => {
    expect(withRoomFor(20, [...TRAIN, '-o', out])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/epoch 2\/2.*\n(.*\n)*featherparse: .*file too large\n$/),
    });
    expectUntouched();
    expect(readdirSync(rescue)).toEqual([]);
  });
});

describe.skipIf(process.platform === 'win32')('a signal', () => {
  async function endWhileWriting(signal: NodeJS.Signals): Promise<void> {
    const child = spawn(process.execPath, [CLI, 'show', '-o', out]);
    await expect.poll(() => readdirSync(folder), { timeout: 60_000 }).toHaveLength(2);
    child.kill(signal);
    expect(await once(child, 'exit')).toEqual([null, signal]);
  }

  test.each(['SIGTERM', 'SIGHUP'] as const)('%s leaves the earlier output and nothing else', async (signal) => {
    await endWhileWriting(signal);
    expectUntouched();
  });

  test('SIGINT leaves none of the scratch files of bench', async () => {
    const child = spawn(process.execPath, [CLI, 'bench'], { env: { ...process.env, TMPDIR: rescue } });
    await expect.poll(() => readdirSync(rescue, { recursive: true }), { timeout: 60_000 }).toHaveLength(2);
    child.kill('SIGINT');
    expect([await once(child, 'exit'), readdirSync(rescue)]).toEqual([[null, 'SIGINT'], []]);
  });

  test('SIGKILL leaves a temporary file, which the next run removes', async () => {
    await endWhileWriting('SIGKILL');
    expect([readdirSync(folder).length, readFileSync(out, 'utf8')]).toEqual([2, 'earlier']);
    expect(run(['show', trees, '-o', out]).status).toBe(0);
    expect(readdirSync(folder)).toEqual(['out']);
  });
});

test.skipIf(process.platform === 'win32')('-o /dev/stdout adds to a file that the shell is adding to', () => {
  expect(withRoomFor(1000, ['show', trees, '-o', '/dev/stdout'], '>> out').status).toBe(0);
  expect(readFileSync(out, 'utf8')).toMatch(/^earlier# /);
});
