import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import type { Results } from '../src/study/results/schema.js';
import { CLI, run, scratchFolder } from './support/cli.js';
import { modelsIn, resultsIn, treebank } from './support/study.js';

const QUICK = ['--epochs', '1', '--run-seconds', '0.001'];

async function killAt(line: RegExp, args: string[]): Promise<string> {
  const child = spawn(process.execPath, [CLI, ...args], { stdio: ['ignore', 'ignore', 'pipe'] });
  let said = '';
  child.stderr.on('data', (text) => {
    said += text;
    if (line.test(said)) child.kill('SIGKILL');
  });
  const [, signal] = await once(child, 'close');
  expect(signal, said).toBe('SIGKILL');
  return said;
}

test('a study killed while training, and again while timing, repeats nothing that was finished', async () => {
  const output = scratchFolder();
  const folders = [treebank('A', 10), treebank('B', 15, 2)];
  const args = ['study', 'lighter', ...folders, '--tables', '4', '--epochs', '2', '-o', output];

  expect(await killAt(/training: 1\/6/, [...args, '--threads', '1'])).toMatch(/^6 models to train on 1 thread/);
  const early = modelsIn(output);
  const left = 6 - Object.keys(early).length;
  expect(Object.keys(early)).toContainEqual(expect.stringMatching(/^B_swap_standard/));

  expect(await killAt(/timing: 1\/2/, [...args, '--threads', '2', '--run-seconds', '0.03'])).toMatch(
    new RegExp(`^${left} models? to train`),
  );
  const [models, partial] = [modelsIn(output), resultsIn(output)];
  expect(models).toMatchObject(early);
  expect(partial.cells.map((cell) => cell.treebank)).toEqual(['A', 'A', 'A']);

  const last = run([...args, '--run-seconds', '0.001']);
  expect(last.stderr).toMatch(/^0 models to train, 3 cells to time for 1 treebank, 1 treebank already finished/);
  expect(last.status).toBe(0);
  expect(modelsIn(output)).toEqual(models);
  const { cells } = resultsIn(output);
  expect(cells.slice(0, 3)).toEqual(partial.cells);

  const unbroken = scratchFolder();
  run([...args, '--run-seconds', '0.001', '-o', unbroken]);
  const scores = (results: Results) => results.cells.map(({ model, las, p }) => ({ model, las, p }));
  expect(scores(resultsIn(output))).toEqual(scores(resultsIn(unbroken)));
});

describe('a finished study', () => {
  let folder: string;
  let finished: string;
  const lighter = (output: string, ...args: string[]) =>
    run(['study', 'lighter', ...QUICK, '--tables', '2', '-o', output, ...args]);
  const copy = (change?: (results: Results) => unknown): string => {
    const output = scratchFolder();
    cpSync(finished, output, { recursive: true });
    if (change) writeFileSync(join(output, 'results.json'), JSON.stringify(change(resultsIn(output))));
    return output;
  };

  beforeAll(() => {
    folder = treebank('A', 30);
    finished = scratchFolder();
    expect(lighter(finished, folder)).toMatchObject({ status: 0, stdout: expect.stringContaining('LAS') });
  });

  test('has the LAS and p that parse and compare give', () => {
    const { version, machine, cells } = resultsIn(finished);
    expect([version, typeof machine.cpu, cells.length]).toEqual([1, 'string', 6]);
    const [baseline, other] = cells.filter((cell) => cell.system === 'swap');
    const gold = join(folder, 'xx-ud-test.conllu');
    const parsed = [baseline, other].map(({ model }) => {
      const file = join(scratchFolder(), 'parsed.conllu');
      run(['parse', gold, '--float', '--model', join(finished, 'models', model), '-o', file]);
      return file;
    });
    const { a, b, p } = JSON.parse(run(['compare', gold, ...parsed, '--json']).stdout);
    expect([baseline.las, other.las, baseline.p, other.p]).toEqual([
      expect.closeTo(a),
      expect.closeTo(b),
      undefined,
      p,
    ]);
    expect(other.wordsPerSecondRuns).toHaveLength(5);
  });

  test('gains tables, and --retime times just what is kept', () => {
    const output = copy();
    const models = modelsIn(output);
    expect(run(['study', 'lighter', folder, ...QUICK, '--retime', '-o', output]).stderr).toMatch(/^0 models.* 6 cells/);
    expect(modelsIn(output)).toEqual(models);
    expect(resultsIn(output).treebanks[0].timing.date).not.toBe(resultsIn(finished).treebanks[0].timing.date);
    expect(lighter(output, folder, '--tables', '4').stderr).toMatch(/^2 models/);
    expect(resultsIn(output).cells).toHaveLength(8);
  });

  test('keeps its cells when --retime finds a damaged model', () => {
    const output = copy();
    writeFileSync(join(output, 'models', Object.keys(modelsIn(output))[0]), 'cut short');
    expect(lighter(output, folder, '--retime')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('damaged'),
    });
    expect(resultsIn(output).cells).toEqual(resultsIn(finished).cells);
  });

  test('trains again when the data has changed', () => {
    const output = copy();
    expect(lighter(output, treebank('A', 5, 9)).stderr).toMatch(/data has changed.*\n6 models/);
    expect(resultsIn(output).cells).toHaveLength(6);
  });

  test('lends its models to precompute, where tables never change the LAS', () => {
    const output = scratchFolder();
    const models = join(copy(), 'models');
    const { stderr } = run([
      'study',
      'precompute',
      folder,
      ...QUICK,
      '--preset',
      'fast',
      '--models',
      models,
      '-o',
      output,
    ]);
    expect(stderr).toMatch(/^3 models.* 30 cells/);
    const { cells } = resultsIn(output);
    for (const model of new Set(cells.map((cell) => cell.model))) {
      const integers = cells.filter((cell) => cell.model === model && !cell.float);
      expect(integers.map((cell) => [cell.precompute, cell.tableBytes > 0, cell.las])).toEqual(
        ['none', 1000, 10000, 'all'].map((precompute) => [precompute, precompute !== 'none', integers[0].las]),
      );
    }
    expect(Object.values(cells[0].timeShares ?? {}).reduce((sum, share) => sum + share)).toBeCloseTo(1);
  });

  const otherMachine = (results: Results) => ({ ...results, machine: { ...results.machine, cpu: 'Abacus' } });
  test.each<[string, (results: Results) => unknown, number, string]>([
    ['another study', (results) => ({ ...results, study: 'precompute' }), 2, 'the study "precompute"'],
    ['other settings', (results) => ({ ...results, settings: { seed: 7, epochs: 1 } }), 2, '--seed 7 and --epochs 1'],
    ['another machine', otherMachine, 2, 'timed on Abacus'],
    ['a newer version', (results) => ({ ...results, version: 2 }), 1, 'upgrade featherparse'],
    ['damaged cells', (results) => ({ ...results, cells: [{}] }), 1, '"cells" is damaged'],
    ['a speed of 0', (all) => ({ ...all, cells: [{ ...all.cells[0], wordsPerSecond: 0 }] }), 1, '"cells" is damaged'],
    ['something else', () => [1, 2], 1, "not a study's results"],
  ])('is not overwritten when it holds %s', (_, change, status, message) => {
    const output = copy(change);
    const before = resultsIn(output);
    expect(lighter(output, folder)).toMatchObject({ status, stderr: expect.stringContaining(message) });
    expect(resultsIn(output)).toEqual(before);
  });

  test('moves to another machine with --retime', () => {
    const output = copy(otherMachine);
    expect(lighter(output, folder, '--retime').status).toBe(0);
    expect(resultsIn(output)).toMatchObject({ machine: resultsIn(finished).machine, cells: { length: 6 } });
  });

  test('records bad treebanks, without their paths, and studies the rest', () => {
    const output = copy();
    const [untested, broken] = [treebank('untested', 5), treebank('broken', 5)];
    rmSync(join(untested, 'xx-ud-test.conllu'));
    writeFileSync(join(broken, 'xx-ud-dev.conllu'), '1\tword\n\n');
    const absent = join(scratchFolder(), 'absent\u001b[2J');
    const { status, stderr } = lighter(output, untested, broken, absent, treebank('good', 5));
    expect(status).toBe(1);
    expect(stderr).not.toContain('\u001b');
    const { failures, treebanks } = resultsIn(output);
    expect(treebanks.map(({ name }) => name)).toEqual(['A', 'good']);
    expect(failures.map(({ message }) => message)).toEqual([
      'cannot read: no such file or directory',
      expect.stringMatching(/^xx-ud-dev.conllu, line 1: /),
      expect.stringMatching(/^the folder has no test file/),
    ]);

    expect(lighter(output, folder).status).toBe(0);
    expect(resultsIn(output).failures.map((failure) => failure.treebank)).toEqual(['broken', 'untested']);
  });

  test('refuses bad usage before it writes anything', () => {
    const output = scratchFolder();
    expect(lighter(output, folder, '--tables', '5').status).toBe(2);
    expect(lighter(output, folder, treebank('A', 5))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('two'),
    });
    expect(readdirSync(output)).toEqual([]);
  });
});
