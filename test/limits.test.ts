// Each refusal of docs/input.md, in a process that the system ends if it takes too much memory or processor time.
import { execFileSync, spawnSync } from 'node:child_process';
import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { parseJson } from '../src/core/formats/json-text.js';
import { memoryInput } from '../src/node/files/input.js';
import { checkHeldSize, withoutEndlessRuns } from '../src/node/files/input-limits.js';
import { CLI, scratchFolder } from './support/cli.js';
import { conllu, refusal } from './support/conllu.js';

const MEGABYTE = 1 << 20;
const CAPS = `ulimit -d ${700 << 10} -t 30`;
const folder = scratchFolder();

function capped(...args: string[]) {
  const command = ['-c', `${CAPS} && exec "$@"`, 'bash', process.execPath, ...args];
  return spawnSync('bash', command, {
    cwd: folder,
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe'],
    timeout: 100_000,
  });
}

/** Some megabytes of gzip: a start, and then `unit` for four gigabytes. */
function endless(start: string, unit: string): Buffer {
  const member = gzipSync(unit.repeat(Math.ceil(MEGABYTE / unit.length)));
  return Buffer.concat([
    gzipSync(start),
    ...Array(Math.min(4096, Math.floor((8 * MEGABYTE) / member.length))).fill(member),
  ]);
}

const rows = (count: number, form = 'a') =>
  Array.from({ length: count }, (_, i) => `${i + 1}\t${form}\t_\tX\t_\t_\t${i}\tdep\t_\t_\n`).join('');
const WORD = `${rows(1)}\n`;
const BULKY = `# ${'x'.repeat(100_000)}\n${WORD}`;
const DEEP = () => `\n{"text":${'['.repeat(15 * MEGABYTE)}`;
const TRAIN = 'train -o out --stages parse --epochs 1';

describe.runIf(process.platform === 'linux')('under a cap', () => {
  test.each<[string, string, () => string | Buffer, RegExp]>([
    ['blank text', 'parse in', () => endless('One\nTwo', '\n'), /in, line 2: .* blank .* limit of 8 MB/],
    ['blank lines', 'parse --from lines in', () => endless('', '\r\n'), /in, line 1: .* blank .* limit of 8 MB/],
    ['blank CoNLL-U', 'evaluate in in', () => endless(WORD, '   \n'), /in, line 3: .* blank .* limit of 8 MB/],
    ['blank records', 'show in', () => endless('{"text":"","sentences":[]}', '\n'), /in, line 1: .* blank/],
    ['zeros', 'parse /dev/zero', () => '', /zero, line 1: .* blank .* limit of 8 MB/],
    ['unbroken text', 'parse in', () => endless('One\n', 'a'), /in, line 2: .* no space .* limit of 32 MB/],
    ['a line', 'parse --from tokens in', () => endless('One\n', 'a '), /in, line 2: .* limit of 16 M characters/],
    ['nesting', 'parse in', DEEP, /in, line 2: .* limit of 1000 levels/],
    ['a sentence', 'parse --from tokens in', () => `\n${'a '.repeat(100_001)}`, /in, line 2: .* limit of 100000/],
    ['a CoNLL-U sentence', 'parse in', () => WORD + rows(100_001), /in, line 3: .* limit of 100000/],
    [
      'a sentence for a BiLSTM',
      `${TRAIN} --parser pointer --train in`,
      () => rows(2001),
      /in, line 1: .* limit of 2000/,
    ],
    ['comments', 'parse in', () => endless(WORD, '# again\n'), /in, line 3: .* limit of 8 MB/],
    ['a drawing', 'show in', () => WORD + rows(5001), /in, line 3: .* at most 5000/],
    ['gzip to score', 'compare in in in', () => endless('', BULKY), /in, line \d+: .* limit of 100 times/],
    ['gzip to train on', `${TRAIN} --train in`, () => endless('', BULKY), /in, line \d+: .* limit of 100 times/],
    [
      'gzip of vectors',
      `${TRAIN} --parser pointer --train small --vectors in`,
      () => endless('', `${'a'.repeat(100_000)} 1\n`),
      /in, line \d+: .* limit of 100 times/,
    ],
    [
      'a word list',
      'parse small --whole-words in',
      () => endless('', `${'a'.repeat(200)}\n`.repeat(500)),
      /in, line \d+: .* limit of 64 MB/,
    ],
  ])('%s', (_, args, content, message) => {
    writeFileSync(join(folder, 'in'), content());
    writeFileSync(join(folder, 'small'), conllu('1 a a X _ _ 0 root', '2 b b X _ _ 1 dep'));
    expect(capped(CLI, ...args.split(' '))).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  });

  test('what cannot be a model, and what is too long for the API', () => {
    execFileSync('mkfifo', [join(folder, 'pipe')]);
    writeFileSync(join(folder, 'huge'), '\x08\0\0\0\0\0\0\0{');
    truncateSync(join(folder, 'huge'), 2001 * MEGABYTE);
    writeFileSync(join(folder, 'hollow'), '');
    truncateSync(join(folder, 'hollow'), 1999 * MEGABYTE);
    const script = `(async () => {
      const { load } = require(${JSON.stringify(join(CLI, '../../index.js'))});
      const report = (work) => Promise.resolve().then(work).catch((error) => console.error(error.code, error.message));
      for (const model of ['/dev/zero', 'pipe', '.', 'huge', 'hollow']) await report(() => load(model));
      const parser = await load('en', { precompute: 'none' });
      await report(() => parser.parse('a'.repeat(2 ** 26 + 1)));
      await report(() => parser.parseSentences(['a '.repeat(100_001)]));
      await report(() => parser.parseTokens([Array(100_001).fill('a')]));
      await report(() => parser.parseTokens([Array(1000).fill('a'.repeat(2 ** 20))]));
    })()`;
    expect(capped('-e', script).stderr.trim().split('\n')).toEqual([
      'INVALID_MODEL /dev/zero: this is a pipe or a device, not a model file',
      'INVALID_MODEL pipe: this is a pipe or a device, not a model file',
      'INVALID_MODEL .: this is a folder, not a model file',
      'INVALID_MODEL huge: the model is larger than the limit of 2000 MB',
      'INVALID_MODEL hollow: this is not a featherparse model',
      expect.stringMatching(/^INVALID_DATA .* limit of 64 M characters/),
      expect.stringMatching(/^INVALID_DATA .* limit of 100000/),
      expect.stringMatching(/^INVALID_DATA .* limit of 100000/),
      expect.stringMatching(/^INVALID_DATA .* limit of 256 M characters/),
    ]);
  });
});

test('runs as long as the limits pass whole', async () => {
  const blank = ' '.repeat(8 * MEGABYTE);
  const bytes = Buffer.from(`${blank}${'a'.repeat(32 * MEGABYTE)}${blank}`);
  const chunks: Buffer[] = [];
  for await (const chunk of withoutEndlessRuns(memoryInput(bytes), { isText: true }).chunks) chunks.push(chunk);
  expect(Buffer.concat(chunks).equals(bytes)).toBe(true);
});

test('a treebank that shrinks as real ones do is held up to 2,000 MB', async () => {
  const input = { file: 'in', bytesRead: () => 200 * MEGABYTE };
  checkHeldSize(input, 2000 * MEGABYTE, 7);
  const error = await refusal(() => checkHeldSize(input, 2000 * MEGABYTE + 1, 7));
  expect(error.message).toBe('in, line 7: the data is larger than the limit of 2000 MB');
});

test('only brackets outside strings nest', () => {
  const nested = (depth: number) => `${'['.repeat(depth)}"\\\\","\\"${'{'.repeat(2000)}"${']'.repeat(depth)}`;
  expect(JSON.stringify(parseJson(nested(1000)))).toBe(nested(1000));
  expect(() => parseJson(nested(1001))).toThrow(/limit of 1000 levels/);
  const strings = JSON.stringify(Array.from({ length: 1200 }, (_, i) => '["\\'.repeat(i % 600 ? i % 7 : 700)));
  expect(parseJson(strings)).toHaveLength(1200);
  expect(() => parseJson(`[${strings},${nested(1000)}]`)).toThrow(/limit of 1000 levels/);
});
