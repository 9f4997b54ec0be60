import childProcess, { type ChildProcess } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { RaplCounters } from '../src/measure/rapl.js';
import { timeParsing } from '../src/study/measure.js';
import type { StudyOptions } from '../src/study/options.js';
import { runStudy } from '../src/study/study.js';
import { readCorpus } from '../src/training/data/corpus.js';
import { scratchFolder } from './support/cli.js';
import { resultsIn, treebank } from './support/study.js';

const fork = vi.spyOn(childProcess, 'fork');

const folder = treebank('A', 10);
let output: string;

beforeEach(() => {
  output = scratchFolder();
  fork.mockReset();
});

function study(options: Partial<StudyOptions> = {}) {
  const grid = { layers: [1], nodes: [16], hidden: [16] };
  return runStudy({ study: 'pareto', treebanks: [folder], output, threads: 3, trainOnly: true, ...grid, ...options });
}

/** Stands in for the training processes, each of which does `act` and nothing else. Counts those that run at once. */
function fakeProcesses(act: (child: EventEmitter) => void = succeed): { most: number } {
  const count = { running: 0, most: 0 };
  fork.mockImplementation(() => {
    const child = Object.assign(new EventEmitter(), { send() {}, disconnect() {} });
    count.most = Math.max(count.most, ++count.running);
    setImmediate(() => {
      count.running--;
      act(child);
    });
    return child as unknown as ChildProcess;
  });
  return count;
}

function succeed(child: EventEmitter): void {
  child.emit('message', { devLas: 50 });
  child.emit('exit', 0, null);
}

test.each([
  ['one at a time with energy counters', {} as RaplCounters, 1],
  ['side by side without them', undefined, 3],
])('models train %s', async (_, counters, most) => {
  vi.spyOn(RaplCounters, 'open').mockReturnValue(counters);
  const count = fakeProcesses();
  await study();
  expect([fork.mock.calls.length, count.most]).toEqual([4, most]);
});

test.each<[string, (child: EventEmitter) => void]>([
  ['training ended with SIGKILL', (child) => child.emit('exit', null, 'SIGKILL')],
  ['training could not start: EAGAIN', (child) => child.emit('error', { code: 'EAGAIN' })],
])('"%s" fails the treebank, not the study', async (message, act) => {
  fakeProcesses(act);
  expect((await study()).failed).toEqual(['A']);
  expect(resultsIn(output).failures).toEqual([{ treebank: 'A', code: 'THREAD_FAILED', message }]);
});

test('a bad line of vectors, or a BiLSTM too large to train, is found before any training', async () => {
  const vectors = join(scratchFolder(), 'words.vec');
  writeFileSync(vectors, 'la 0.1 0.2\nde 0.3\n');
  fakeProcesses();
  await expect(study({ vectors })).rejects.toMatchObject({ code: 'INVALID_DATA', file: vectors, line: 2 });
  await expect(study({ layers: [1, 8], nodes: [4096] })).rejects.toThrow(/8 × 4096 has/);
  expect(fork).not.toHaveBeenCalled();
});

test('what another study has written meanwhile is not overwritten', async () => {
  const failures = [{ treebank: 'B', code: 'INVALID_DATA', message: 'theirs' }];
  fakeProcesses((child) => {
    writeFileSync(join(output, 'results.json'), JSON.stringify({ ...resultsIn(output), failures }));
    succeed(child);
  });
  await expect(study()).rejects.toThrow(/perhaps another study/);
  expect(resultsIn(output).failures).toEqual(failures);
});

test('results that are cut short are refused and kept', async () => {
  const file = join(output, 'results.json');
  writeFileSync(file, '{"version": 1, "stu');
  await expect(study()).rejects.toMatchObject({ code: 'INVALID_DATA', file });
  expect(readFileSync(file, 'utf8')).toBe('{"version": 1, "stu');
});

test('the event loop turns within a long timed run, so that a signal is heard', async () => {
  const batch = await readCorpus([join(folder, 'xx-ud-test.conllu')]);
  const arcs = { heads: new Int32Array(), labels: new Int32Array(), labelNames: [] };
  let [now, heardAt] = [0, Number.POSITIVE_INFINITY];
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  const parse = () => {
    now += 125;
    return { arcs };
  };
  setImmediate(() => {
    heardAt = now;
  });
  const { wordsPerSecond } = await timeParsing(batch, parse, 10).finally(() => clock.mockRestore());
  expect([heardAt, wordsPerSecond]).toEqual([375, 8 * (batch.forms.length / 2)]);
});
