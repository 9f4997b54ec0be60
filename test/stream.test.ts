import { once } from 'node:events';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { splitLines } from '../src/core/batch/passage.js';
import { type FeatherparseError, load, type Parser, type StreamOptions } from '../src/index.js';
import { linePieces, MAX_LINE_LENGTH, readLines } from '../src/node/files/lines.js';
import { RICH, refusal } from './support/conllu.js';
import { collect, sentences } from './support/prose.js';

let parser: Parser;
beforeAll(async () => {
  parser = await load('en', { threads: 3, precompute: 100 });
});
afterAll(() => parser.close());

async function through(chunks: Iterable<string | Buffer>, options: StreamOptions = {}): Promise<string> {
  return (await buffer(Readable.from(chunks).pipe(parser.stream(options)))).toString();
}

function* slices(bytes: Buffer, size: number) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

test('the output does not depend on how the input is cut or packed, and sentences are numbered through', async () => {
  const input = Buffer.from(`${['Is "# sent_id = 7" text?', ...sentences(12_000)].join('\r\n')}\r\n`);
  const whole = await through([input], { from: 'lines' });
  expect(whole.match(/(?<=^# sent_id = ).*/gm)).toEqual(Array.from({ length: 12_001 }, (_, i) => String(i + 1)));
  expect(whole).toContain('# text = Is "# sent_id = 7" text?');
  expect((await through(slices(input, 77), { from: 'lines' })) === whole).toBe(true);
  expect((await through([gzipSync(input)], { from: 'lines' })) === whole).toBe(true);
});

test('it finds the format, and takes empty input', async () => {
  expect(JSON.parse(await through(['{"id":1,', '"text":"Hi."}'], { to: 'jsonl' }))).toMatchObject({ id: 1 });
  expect(await through([])).toBe('');
});

test('it answers a record before the input ends', async () => {
  const stream = parser.stream({ from: 'jsonl', to: 'jsonl' });
  for (const id of [1, 2]) {
    stream.write(`{"id":${id},"text":"Herons wait."}\n`);
    expect(JSON.parse((await once(stream, 'data'))[0]).id).toBe(id);
  }
  stream.destroy();
});

test('a reader that stops holds the source back, and loses nothing', async () => {
  const chunk = Buffer.from(RICH.repeat(100));
  let written = 0;
  function* source() {
    for (; written < 200; written++) yield chunk;
  }
  const stream = Readable.from(source(), { highWaterMark: 1 }).pipe(parser.stream({ from: 'conllu' }));
  await once(stream, 'readable');
  await sleep(500);
  expect(written).toBeLessThan(100);
  expect((await buffer(stream)).length).toBe(200 * Buffer.byteLength(await through([chunk])));
});

test('an abort destroys it', async () => {
  const stop = new AbortController();
  const stream = parser.stream({ from: 'lines', signal: stop.signal });
  stream.write('Herons wait.\n');
  stop.abort();
  await expect(buffer(stream)).rejects.toMatchObject({ name: 'AbortError' });
});

const NOT_UTF8 = Buffer.from('caf\xe9 \xff', 'latin1');
test.each([
  ['jsonl', '{"text":"Herons wait."}\r\n', ['{"text":', '{"text":7}', '[]', NOT_UTF8], '\n', 1500],
  ['conllu', RICH, ['1\tshort', `2${'\t_'.repeat(9)}`, NOT_UTF8], '\n\n', 400],
  ['lines', 'Herons wait by the river.\n', [NOT_UTF8, NOT_UTF8], '\n', 1500],
  ['text', 'Herons wait\nby the \ufffd river.\n\n', [NOT_UTF8, NOT_UTF8], '\n\n', 1500],
] as const)('bad records in %s stop it at their line, or are skipped', async (from, record, bad, end, times) => {
  const good = record.repeat(times);
  const chunks = [...bad.flatMap((each) => [good, each, end]), good];
  const goodLines = good.split('\n').length - 1;
  const lines = bad.map((_, i) => (i + 1) * goodLines + i * end.length + 1);
  expect(await refusal(() => through(chunks, { from }))).toMatchObject({ code: 'INVALID_DATA', line: lines[0] });

  const errors: FeatherparseError[] = [];
  const output = await through(chunks, { from, onBadRecord: (error) => errors.push(error) });
  expect(errors.map(({ line }) => line)).toEqual(lines);
  expect(output === (await through([good.repeat(bad.length + 1)], { from }))).toBe(true);
});

test('an error thrown by onBadRecord ends it', async () => {
  const onBadRecord = () => {
    throw new RangeError('too many');
  };
  await expect(through(['{oops\n'], { from: 'jsonl', onBadRecord })).rejects.toThrow(RangeError);
});

test('lines do not depend on where the chunks end', async () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'é', '\r', '\n'), maxLength: 20, size: 'max' });
  const unnumbered = (lines: object[]) => lines.map((line) => ({ ...line, number: 0 }));
  await fc.assert(
    fc.asyncProperty(text, fc.integer({ min: 1, max: 4 }), async (input, size) => {
      const pieces = await collect(linePieces(Readable.from(slices(Buffer.from(input), size))));
      expect(unnumbered(pieces.flatMap(readLines))).toEqual(unnumbered(splitLines(input)));
    }),
    { numRuns: 500 },
  );
});

test('an endless line is dropped as it comes, and the next is read', async () => {
  const chunks = ['first\n', ...Array(50).fill(Buffer.alloc(MAX_LINE_LENGTH / 16, 'a')), '\r', '\nlast'];
  const pieces = await collect(linePieces(Readable.from(chunks, { objectMode: false })));
  const lines = pieces.flatMap(readLines).map((line) => ('reason' in line ? line.reason : line.text));
  expect(lines).toEqual(['first', expect.stringContaining('longer than the limit'), 'last']);
});

test('strings may be cut inside a surrogate pair', async () => {
  expect(await through(['Hi \ud83d', '\ude00 there \ud83d'], { from: 'text' })).toContain(
    '# text = Hi 😀 there \ufffd\n',
  );
});

test('it answers a first line of two letters', async () => {
  const stream = parser.stream({ from: 'lines' });
  stream.write('Hi\n');
  expect(String(await once(stream, 'data'))).toContain('# text = Hi');
  stream.destroy();
});

test('it decodes bytes in the encoding that is named, and then refuses strings', async () => {
  const options = { encoding: 'windows-1252' };
  expect(await through([Buffer.from('\x93Caf\xe9\x94', 'latin1')], options)).toBe(await through(['“Café”']));
  expect(await refusal(() => through(['Café'], options))).toMatchObject({ code: 'INVALID_ARGUMENT' });
  expect((await refusal(() => parser.stream({ encoding: 'klingon' }))).message).toMatch(/encoding must be/);
});

test('a writer may use its buffer again once a write is done', async () => {
  const stream = parser.stream({ from: 'lines' });
  const output = buffer(stream);
  const chunk = Buffer.alloc(4);
  for (const line of ['One\n', 'Two\n']) await new Promise((done) => stream.write(chunk.fill(line), done));
  chunk.fill(0);
  stream.end();
  expect(String(await output)).toBe(await through(['One\nTwo\n'], { from: 'lines' }));
});

test('a slow reader gets every document before a bad record', async () => {
  const stream = parser.stream({ from: 'jsonl', to: 'jsonl' });
  stream.end(`${'{"text":"Hi."}\n'.repeat(5)}{bad\n`);
  await expect.poll(() => stream.readableLength, { timeout: 60_000 }).toBeGreaterThan(0);
  await sleep(20);
  let output = '';
  const error = await refusal(async () => {
    for await (const chunk of stream) output += chunk;
  });
  expect([output.split('\n').length - 1, error.line]).toEqual([5, 6]);
});

test.each(['\n', '\r\n', '\r'])('bad UTF-8 in text has its line, with %j as line ends', async (end) => {
  const bytes = Buffer.from(['a', '', 'b', '', 'c \xff', ''].join(end), 'latin1');
  expect((await refusal(() => through([bytes], { from: 'text' }))).line).toBe(5);
});

test('closing the parser fails a stream that is waiting for input', async () => {
  const own = await load('en', { precompute: 'none' });
  const failed = once(own.stream(), 'error');
  own.close();
  expect(await failed).toMatchObject([{ code: 'PARSER_CLOSED' }]);
});
