import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, describe, expect, test } from 'vitest';
import { evaluate, load } from '../src/index.js';
import { paretoGrid } from '../src/study/grids.js';
import { continued, type Ledger, readLedger } from '../src/study/models/ledger.js';
import { type Contender, frontOf } from '../src/study/report/pareto/contenders.js';
import { CLI, run, scratchFolder } from './support/cli.js';
import { modelsIn, resultsIn, treebank } from './support/study.js';

const TINY = ['--layers', '1', '--nodes', '16', '--hidden', '16', '--run-seconds', '0.001'];

function pareto(output: string, ...args: string[]) {
  return run(['study', 'pareto', ...TINY, '--epochs', '2', '-o', output, ...args]);
}

test('a front has the unbeaten models, ties included, from the fastest or cheapest to the most accurate', () => {
  const models = [
    ['slow', 90, 1, 9],
    ['slower, as accurate', 90, 0.5, 8],
    ['twin', 85, 5, 4],
    ['twin', 85, 5, 4],
    ['as fast, less accurate', 80, 5, 1],
    ['fast', 70, 9, 2],
  ].map(([size, las, speed, joules]) => ({ size, dev: { las, speed }, joules }) as Contender);
  const names = (trade: 'speed' | 'energy') => frontOf(models, trade, 'dev').map(({ size }) => size);
  expect(names('speed')).toEqual(['fast', 'twin', 'twin', 'slow']);
  expect(names('energy')).toEqual(['as fast, less accurate', 'twin', 'twin', 'slower, as accurate']);
});

test("the default grid is the paper's, and three transition parsers", () => {
  const sizes = paretoGrid({ parsers: ['pointer', 'pointer'] }).map(({ layers, nodes }) => `${layers}x${nodes}`);
  expect(sizes.join(' ')).toBe('2x400 2x600 2x800 2x1000 3x400 3x600 3x800 3x1000');
  expect(paretoGrid()).toHaveLength(3 * 8 + 3);
});

describe('the cost of a resumed training', () => {
  const ledger = (epochs: number, seconds: number, source: 'rapl' | 'estimated' = 'rapl'): Ledger => {
    const cost = { seconds, cpuSeconds: seconds, joules: 30 * seconds, source };
    return { cost: source === 'rapl' ? cost : { ...cost, watts: 30 }, epochs, resumes: 0, trainedOn: 'Abacus' };
  };

  test.each([
    ['adds the earlier epochs', 5, 100, 1],
    ['makes up for an epoch that the ledger missed', 6, 110, 1],
    ['leaves out a run that it did not go on from', 1, 60, 0],
  ])('%s', (_, firstEpoch, seconds, resumes) => {
    expect(continued(ledger(4, 40), firstEpoch, ledger(10, 60))).toEqual({ ...ledger(10, seconds), resumes });
  });

  test('is an estimate if any part is', () => {
    expect(continued(ledger(4, 40, 'estimated'), 5, ledger(10, 60)).cost).toEqual(ledger(10, 100, 'estimated').cost);
  });
});

test('a killed training stops with the study, goes on from its checkpoint and keeps its cost', async () => {
  const [output, folder] = [scratchFolder(), treebank('A', 50)];
  const args = [folder, '--parsers', 'biaffine', '--epochs', '10'];
  const child = spawn(process.execPath, [CLI, 'study', 'pareto', ...TINY, '-o', output, ...args], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const models = join(output, 'models');
  const findLedger = () => existsSync(models) && readdirSync(models).find((name) => name.endsWith('.cost.json'));
  while (!findLedger() && child.exitCode === null) await sleep(2);
  child.kill('SIGKILL');
  // The training process shares the pipe, which therefore closes only when that has ended too.
  await once(child.stderr.resume(), 'close');
  expect(modelsIn(output)).toEqual({});

  const file = join(models, String(findLedger()));
  const early: Ledger = JSON.parse(readFileSync(file, 'utf8'));
  writeFileSync(file, JSON.stringify({ ...early, cost: { ...early.cost, cpuSeconds: 1000 } }));
  expect(pareto(output, ...args).status).toBe(0);
  const [cell] = resultsIn(output).cells;
  expect(cell).toMatchObject({ resumes: 1, epochs: 10 });
  expect(cell.trainCpuSeconds).toBeGreaterThan(1000);

  const unbroken = scratchFolder();
  pareto(unbroken, ...args);
  expect(readFileSync(join(models, cell.model)).equals(readFileSync(join(unbroken, 'models', cell.model)))).toBe(true);
});

test.skipIf(process.platform === 'win32').each([
  ['the study is killed', (pid: number) => process.kill(pid, 'SIGKILL')],
  ['a terminal interrupts every process', (pid: number) => process.kill(-pid, 'SIGINT')],
])('no half-written checkpoint stays when %s', async (_, stop) => {
  const output = scratchFolder();
  const args = [treebank('A', 10), ...TINY, '--parsers', 'pointer', '--epochs', '10', '-o', output];
  const child = spawn(process.execPath, [CLI, 'study', 'pareto', ...args], {
    stdio: ['ignore', 'ignore', 'pipe'],
    detached: true,
  });
  const closed = once(child.stderr.resume(), 'close');
  const models = join(output, 'models');
  const names = () => (existsSync(models) ? readdirSync(models) : []);
  const hidden = () => names().filter((name) => name.startsWith('.'));
  const isWriting = () => names().some((name) => name.endsWith('.checkpoint')) && hidden().length > 0;
  while (!isWriting() && child.exitCode === null) await sleep(1);
  if (child.exitCode === null) stop(Number(child.pid));
  await closed;
  expect(hidden()).toEqual([]);
});

test('data that does not suit one of the parsers is refused before any is trained', () => {
  const [long, untagged] = [treebank('long', 10), treebank('untagged', 10)];
  const line = (i: number) => `${i + 1}\tw\t_\tX\t_\t_\t${i}\tdep\t_\t_\n`;
  writeFileSync(join(long, 'xx-ud-test.conllu'), `${Array.from({ length: 2001 }, (_, i) => line(i)).join('')}\n`);
  writeFileSync(join(untagged, 'xx-ud-train.conllu'), `${line(0).replace('X', '_')}\n`);
  const { status, stderr } = pareto(scratchFolder(), long, untagged);
  expect(stderr).toMatch(/xx-ud-test.conllu, line 1: .*2001 words.*\n.*no UPOS.*--parsers\n0 models to train/);
  expect(status).toBe(1);
  expect(pareto(scratchFolder(), long, '--parsers', 'transition', '--train-only').status).toBe(0);
  expect(pareto(scratchFolder(), untagged, '--parsers', 'labelling', '--train-only').status).toBe(0);
});

describe('a study trained first and timed later', () => {
  let folder: string;
  let finished: string;
  const copy = (): string => {
    const output = scratchFolder();
    cpSync(finished, output, { recursive: true });
    return output;
  };

  beforeAll(() => {
    [folder, finished] = [treebank('A', 30), scratchFolder()];
    const training = pareto(finished, folder, '--train-only');
    expect(training, training.stderr).toMatchObject({ status: 0, stdout: '' });
    expect(resultsIn(finished).cells).toEqual([]);
    const timing = pareto(finished, folder);
    expect(timing.stderr).toMatch(/^0 models to train, 4 cells to time/);
    expect(timing.stdout).toContain('Most accurate');
  });

  test('has a cell for each parser, with its cost', () => {
    const { cells } = resultsIn(finished);
    expect(cells.map(({ parser, layers, nodes, epochs }) => [parser, layers, nodes, epochs])).toEqual([
      ['biaffine', 1, 16, 2],
      ['labelling', 1, 16, 2],
      ['pointer', 1, 16, 2],
      ['transition', 2, 16, 2],
    ]);
    for (const cell of cells) {
      expect(cell.wordsPerSecondRuns).toHaveLength(5);
      expect(cell.devWordsPerSecond).toBeGreaterThan(0);
      const { cost } = readLedger(join(finished, 'models', cell.model)) as Ledger;
      expect(cell).toMatchObject({ joules: cost.joules, energySource: cost.source, trainSeconds: cost.seconds });
    }
    expect(readFileSync(join(finished, 'results.csv'), 'utf8')).toMatch(/^treebank,.*,joules,energySource,/);
  });

  test('has the LAS that parse gives without the gold tags', async () => {
    for (const { model, las, devLas } of resultsIn(finished).cells) {
      using parser = await load(join(finished, 'models', model));
      const scores = ['dev', 'test'].map(async (split) => {
        const gold = join(folder, `xx-ud-${split}.conllu`);
        const input = readFileSync(gold, 'utf8').replace(/^(\d+\t[^\t]+)(\t[^\t]+){6}/gm, `$1${'\t_'.repeat(6)}`);
        return (await evaluate(gold, Buffer.from(parser.parse(input, { from: 'conllu' }).toConllu()))).LAS.f1;
      });
      expect([devLas, las]).toEqual((await Promise.all(scores)).map((score) => expect.closeTo(score)));
    }
  });

  test('is retimed without training, and estimated again without timing', () => {
    const output = copy();
    const [models, before] = [modelsIn(output), resultsIn(output)];
    expect(pareto(output, folder, '--watts', '25').stderr).toMatch(/^0 models to train, 0 cells/);
    const joules = before.cells.map((cell) =>
      cell.energySource === 'rapl' ? cell.joules : 25 * (cell.trainCpuSeconds ?? 0),
    );
    expect(resultsIn(output).cells).toEqual(before.cells.map((cell, i) => ({ ...cell, joules: joules[i] })));
    expect(pareto(output, folder, '--retime', '--parsers', 'pointer').stderr).toMatch(/^0 models to train, 4 cells/);
    expect(
      resultsIn(output)
        .cells.map((cell) => cell.joules)
        .sort(),
    ).toEqual(joules.sort());
    expect(modelsIn(output)).toEqual(models);
  });

  test('trains a model again if its cost is lost, and studies on past a bad treebank', () => {
    const output = copy();
    rmSync(join(output, 'models', `${resultsIn(output).cells[0].model}.cost.json`));
    const undeveloped = treebank('B', 30);
    rmSync(join(undeveloped, 'xx-ud-dev.conllu'));
    const absent = join(scratchFolder(), 'absent');
    const { status, stderr } = pareto(output, absent, folder, undeveloped, '--parsers', 'transition', '--hidden', '8');
    expect([status, stderr]).toEqual([1, expect.stringContaining('3 models to train')]);
    expect(
      resultsIn(output)
        .cells.map((cell) => cell.treebank)
        .join(''),
    ).toBe('AAAAAB');
  });

  test('does not mix models with and without vectors', () => {
    const vectors = join(scratchFolder(), 'words.vec');
    const lines = ['la', 'de', 'su', 'balo'].map((word, i) => `${word} ${i} ${i * i} ${3 - i}\n`);
    writeFileSync(vectors, `4 3\n${lines.join('')}`);
    const args = [folder, '--vectors', vectors, '--parsers', 'biaffine,transition'];
    expect(pareto(copy(), ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining('no --vectors') });
    const output = scratchFolder();
    const { status, stderr } = pareto(output, ...args, '--models', join(copy(), 'models'));
    expect([status, stderr]).toEqual([0, expect.stringMatching(/^1 model to train/)]);
    expect(resultsIn(output).settings.vectors?.name).toBe('words.vec');
  });
});

test.each([
  [['--nodes', '401'], 2],
  [['--layers', '0'], 2],
  [['--parsers', 'earley'], 2],
  [['--watts', '0'], 2],
  [['--retime', '--train-only'], 2],
  [['--vectors', 'absent.vec'], 1],
])('%j is refused before anything is written', (args, status) => {
  const output = scratchFolder();
  expect(pareto(output, treebank('A', 5), ...args).status).toBe(status);
  expect(readdirSync(output)).toEqual([]);
});
