// How parsers, streams and iterators end: closed, aborted, destroyed, failed or abandoned.
import { spawnSync } from 'node:child_process';
import { getEventListeners, once } from 'node:events';
import { resolve } from 'node:path';
import { finished } from 'node:stream/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { load, type Parser } from '../src/index.js';
import { refusal } from './support/conllu.js';

const MODEL = 'test/compatibility/models/pipeline.safetensors';
const RECORD = '{"text":"La balo doras."}\n';

let parser: Parser;
beforeAll(async () => {
  parser = await load(MODEL);
});
afterAll(() => parser.close());

function outputOf(script: string, ...flags: string[]): string {
  const program = `require(${JSON.stringify(resolve('dist/index.js'))}).load('${MODEL}').then(async (parser) => { ${script} });`;
  const { stdout, stderr } = spawnSync(process.execPath, [...flags, '-e', program], {
    encoding: 'utf8',
    timeout: 60_000,
  });
  return stdout + stderr;
}

test('a stream whose signal is already aborted fails with an AbortError', async () => {
  const [error] = await once(parser.stream({ signal: AbortSignal.abort('early') }), 'error');
  expect(error).toMatchObject({ name: 'AbortError', cause: 'early' });
});

test('streams that share a signal add one listener, and leave none', async () => {
  const { signal } = new AbortController();
  const streams = Array.from({ length: 12 }, () => parser.stream({ signal }));
  expect(getEventListeners(signal, 'abort')).toHaveLength(1);
  streams.pop()?.destroy();
  await Promise.all(streams.map((stream) => finished(stream.end(RECORD).resume())));
  expect(getEventListeners(signal, 'abort')).toEqual([]);
});

test('an abort is heard even if an earlier listener stops the event', async () => {
  const stop = new AbortController();
  stop.signal.addEventListener('abort', (event) => event.stopImmediatePropagation());
  const parsing = parser.parseAsync('Balo.', { signal: stop.signal });
  stop.abort(new Error('enough'));
  await expect(parsing).rejects.toThrow('enough');
});

test('a failed stream calls every write back, and emits its error once', async () => {
  const stream = parser.stream({ from: 'jsonl' });
  const errors: unknown[] = [];
  stream.on('error', (error) => errors.push(error));
  const writes = ['{oops\n'.repeat(500_000), RECORD].map((chunk) => new Promise((done) => stream.write(chunk, done)));
  const outcomes = await Promise.all([...writes, new Promise((done) => stream.on('close', () => done('closed')))]);
  expect(errors).toMatchObject([{ code: 'INVALID_DATA', line: 1 }]);
  expect(outcomes).toEqual([errors[0], errors[0], 'closed']);
});

test('a stream that is destroyed while its reader lags calls every write back', async () => {
  const stream = parser.stream({ from: 'jsonl' });
  const writes = Array.from({ length: 100 }, () => new Promise((done) => stream.write(RECORD.repeat(1000), done)));
  await once(stream, 'readable');
  stream.destroy();
  expect((await Promise.all(writes)).at(-1)).toMatchObject({ code: 'ERR_STREAM_DESTROYED' });
});

test('a reader of fixed sizes gets the output before a bad record, and then the error', async () => {
  const stream = parser.stream({ from: 'jsonl', to: 'jsonl' });
  let output = '';
  stream.on('readable', () => {
    for (let chunk = stream.read(10_000); chunk; chunk = stream.read(10_000)) output += chunk;
  });
  const [error] = await once(stream.end(`${RECORD}{oops\n`), 'error');
  expect([JSON.parse(output).text, error.line]).toEqual(['La balo doras.', 2]);
});

test('an onBadRecord that rejects without a reason still fails the stream', async () => {
  const stream = parser.stream({ from: 'jsonl', onBadRecord: () => Promise.reject() });
  await expect(finished(stream.end('{oops\n').resume())).rejects.toThrow('no reason');
});

test('a writer may use its buffer again once it is called back', async () => {
  const stream = parser.stream({ from: 'jsonl', to: 'jsonl' });
  const chunk = Buffer.alloc(1 << 16);
  for (const id of [1, 2, 3]) {
    chunk.fill(' ').write(`{"id":${id},"text":"Balo."}`);
    await new Promise((done) => stream.write(chunk.fill('\n', chunk.length - 1), done));
  }
  chunk.fill(0);
  const lines = (await stream.end().toArray()).join('').trim().split('\n');
  expect(lines.map((line) => JSON.parse(line).id)).toEqual([1, 2, 3]);
});

test('an abandoned parseAll leaves no listener on its signal', async () => {
  const { signal } = new AbortController();
  await parser.parseAll(['Balo.'], { signal }).next();
  expect(getEventListeners(signal, 'abort')).toEqual([]);
});

test('aborted work does not hold the process, and work behind it does', () => {
  const script = `
    const holds = () => process.getActiveResourcesInfo().includes('MessagePort');
    const stop = new AbortController();
    const start = () => parser.parseAsync('La balo doras. '.repeat(2000), { signal: stop.signal }).catch(() => {});
    const aborted = [start(), start()];
    console.log(holds());
    stop.abort();
    await Promise.all(aborted);
    console.log(holds());
    console.log((await parser.parseAsync('Balo.')).text);`;
  expect(outputOf(script)).toBe('true\nfalse\nBalo.\n');
});

test('a parser that is never closed is collected', () => {
  const script = `
    parser.parse('Balo.');
    const held = new WeakRef(parser);
    setImmediate(() => { gc(); console.log(held.deref()); });
    parser = undefined;`;
  expect(outputOf(script, '--expose-gc')).toBe('undefined\n');
});

test('Symbol.dispose closes a parser', async () => {
  const own = await load(MODEL);
  own[Symbol.dispose]();
  expect((await refusal(() => own.parse('Balo.'))).code).toBe('PARSER_CLOSED');
});

test('a parser that a getter closes in the middle of a call says so', async () => {
  const own = await load(MODEL);
  const token = {
    get form() {
      own.close();
      return 'balo';
    },
  };
  expect((await refusal(() => own.parseTokens([[token]]))).code).toBe('PARSER_CLOSED');
});

test('options that change after the call of load change nothing', async () => {
  const options = { confidence: true, wholeWords: ['la balo'] };
  const loading = load(MODEL, options);
  options.confidence = false;
  options.wholeWords.pop();
  const [word] = (await loading).parse('La balo doras.').sentences[0].words;
  expect([word.form, typeof word.confidence]).toEqual(['La balo', 'number']);
});

test("a forgotten parser's idle workers end, so that its model can be freed", () => {
  const script = `
    const { Worker } = require('node:worker_threads');
    const { terminate } = Worker.prototype;
    Worker.prototype.terminate = function () { console.log('ended'); return terminate.call(this); };
    await parser.parseAsync('Balo.');
    parser = undefined;
    let turns = 0;
    (function collect() { gc(); if (turns++ < 5) setImmediate(collect); })();`;
  expect(outputOf(script, '--expose-gc')).toBe('ended\n');
});
