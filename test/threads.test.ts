import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { expect, test, vi } from 'vitest';
import { textBatch } from '../src/core/batch/passage.js';
import { Engine } from '../src/core/parser/engine.js';
import { openModel } from '../src/node/models.js';
import { WorkerPool } from '../src/node/threads/worker-pool.js';
import { CLI, run, scratchFolder } from './support/cli.js';
import { RICH, refusal } from './support/conllu.js';
import { sentences } from './support/prose.js';

const LIBRARY = JSON.stringify(resolve('dist/index.js'));
const folder = scratchFolder();

function file(name: string, content: string): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const records = sentences(1500).map((text) => JSON.stringify({ text }));
const files = [
  file('a.txt', sentences(1500).join('\n\n')),
  file('b.conllu', RICH.repeat(600)),
  file('c.jsonl', [...records, '{oops', ...records].join('\n')),
];

/** Runs on one thread and on three, which must agree in everything. */
function agreed(...args: string[]) {
  const [one, three] = ['1', '3'].map((threads) =>
    run(['parse', ...args, '--precompute', '100', '--threads', threads]),
  );
  expect([three.status, three.stderr]).toEqual([one.status, one.stderr]);
  expect(three.stdout === one.stdout).toBe(true);
  return one;
}

test('threads write the same bytes, up to the very record that stops the run', () => {
  const { status, stdout, stderr } = agreed(...files, file('never reached.conllu', 'bad'));
  expect(status).toBe(1);
  expect(stderr).toMatch(/^featherparse: .*c\.jsonl, line 1501: [^\n]*\n$/);
  expect(stdout.match(/^# newdoc id = .*c\.jsonl:\d+$/gm)).toHaveLength(1500);
});

test('threads skip and report the same records', () => {
  const { status, stdout, stderr } = agreed(...files, '--to', 'jsonl', '--skip-bad-records');
  expect(status).toBe(0);
  expect(stderr).toMatch(/^featherparse: skipped: .*c\.jsonl, line 1501: .*\nfeatherparse: skipped 1 bad record\n$/);
  expect(stdout.split('\n')).toHaveLength(1500 + 1200 + 3000 + 1);
});

test('threads draw the same page', () => {
  const small = file('small.txt', sentences(3).join('\n\n'));
  expect(agreed(small, small, '--to', 'html').stdout.match(/<html/g)).toHaveLength(1);
});

test('a bad --threads is bad usage', () => {
  for (const threads of ['0', '1.5', 'many']) expect(run(['parse', '--threads', threads]).status).toBe(2);
});

test('a bad record ends the command while its input is still open', async () => {
  const child = spawn(process.execPath, [CLI, 'parse', '--from', 'jsonl', '--threads', '2'], { timeout: 60_000 });
  child.stdin.write('{oops\n');
  expect(await once(child, 'exit')).toEqual([1, null]);
});

test('an idle parser lets the process end, and a busy one does not', () => {
  const script = `
    import { load } from 'featherparse';
    const parser = await load('en', { threads: 2, precompute: 'none' });
    parser.stream();
    await parser.parseAll(Array(5000).fill('Left half read.')).next();
    parser.parseAsync('Herons wait.').then((document) => console.log(document.text));`;
  const { status, stdout } = spawnSync(process.execPath, ['--input-type=module', '-e', script], {
    encoding: 'utf8',
    timeout: 60_000,
  });
  expect([status, stdout]).toEqual([0, 'Herons wait.\n']);
});

test("the addon loads in several of the user's workers at once, and survives their termination", async () => {
  const script = `
    const { parentPort, workerData: method } = require('node:worker_threads');
    require(${LIBRARY}).load('en', { precompute: 100 }).then(async (parser) => {
      parentPort.postMessage((await parser[method]('Herons wait.')).sentences[0].words.length);
      for (;;) await parser[method]('The heron caught a fish. '.repeat(500));
    });`;
  for (const methods of [['parse', 'parse', 'parseAsync'], ['parse']]) {
    const outcomes = methods.map(async (workerData) => {
      const worker = new Worker(script, { eval: true, workerData });
      const [words] = await once(worker, 'message');
      await worker.terminate();
      return words;
    });
    expect(await Promise.all(outcomes)).toEqual(methods.map(() => 3));
  }
});

test('a shared stage lives as long as any engine uses it, and no longer', async () => {
  const owner = new Engine((await openModel('en')).model.stages, { precompute: 'none' });
  const shared = owner.share();
  const guest = new Engine(shared.stages);
  owner.close();
  expect(guest.run(textBatch([{ text: 'Herons wait.', heading: 0 }], 'text')).heads).toHaveLength(3);
  guest.close();
  expect(() => new Engine(shared.stages)).toThrow('closed');
});

test('a worker that dies fails its work with a typed error, and another takes its place', async () => {
  const engine = new Engine((await openModel('en')).model.stages, { precompute: 'none' });
  const shared = engine.share();
  const pool = new WorkerPool(engine, 1);
  engine.share = () => ({ ...shared, stages: shared.stages.map((stage) => ({ ...stage, ticket: 0 })) });
  expect((await refusal(() => pool.parse(['Lost.'], {}))).code).toBe('THREAD_FAILED');
  engine.share = () => shared;
  expect((await pool.parse(['Herons wait.'], {})).batch.heads).toHaveLength(3);
  pool.close();
});

test('small tasks never queue behind a huge one while another worker can take them', async () => {
  const engine = new Engine((await openModel('en')).model.stages, { precompute: 'none' });
  const pool = new WorkerPool(engine, 2);
  const sent = vi.spyOn(Worker.prototype, 'postMessage');
  const huge = pool.parse(['The heron caught a fish. '.repeat(20_000)], {}).catch(() => {});
  await Promise.all(Array.from({ length: 3 }, () => pool.parse(['Herons wait.'], {})));
  const [busy, ...others] = sent.mock.contexts;
  expect(others.map((worker) => worker === busy)).toEqual([false, false, false]);
  sent.mockRestore();
  pool.close();
  await huge;
});

test('the HTTP example answers with trees', async () => {
  const server = spawn(process.execPath, ['examples/http-server.mjs', '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const [url] = /http:\/\/127\.0\.0\.1:\d+/.exec(String(await once(server.stdout, 'data'))) as RegExpExecArray;
    const response = await fetch(url, { method: 'POST', body: 'The cat sat on the mat.' });
    const { words } = (await response.json()).sentences[0];
    expect(words.find((word: { head: number }) => word.head === 0).form).toBe('sat');
    expect((await fetch(url)).status).toBe(405);
    expect((await fetch(url, { method: 'POST', body: Buffer.from('Caf\xe9', 'latin1') })).status).toBe(400);
    expect((await fetch(url, { method: 'POST', body: 'a'.repeat(2 ** 20 + 1) })).status).toBe(413);
  } finally {
    server.kill();
  }
});
