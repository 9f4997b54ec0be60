import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readDecimals } from '../src/training/vectors/decimals.js';
import { readVectors, type WantedVectors } from '../src/training/vectors/vectors.js';
import { scratchFolder } from './support/cli.js';
import { refusal } from './support/conllu.js';

const file = join(scratchFolder(), 'vectors.txt');
const ALL: WantedVectors = { size: 2, first: Infinity, also: new Set() };

async function read(content: string | Uint8Array, wanted: Partial<WantedVectors> = {}) {
  writeFileSync(file, content);
  const { words, values } = await readVectors(file, { ...ALL, ...wanted });
  return { words, values: [...values] };
}

const rows = (count: number, vector: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => `w${i} ${vector(i)}\n`).join('');

describe('reading', () => {
  const GLOVE = 'the 0.5 -1.25\nêtre 2 3e2\n';

  test.each<[string, string | Uint8Array]>([
    ['GloVe', GLOVE],
    ['fastText', '2 2\nthe 0.5 -1.25 \nêtre 2 3e2 \n'],
    ['gzip, whatever the name', gzipSync(GLOVE)],
    ['a byte order mark and CRLF', '\ufeff2 2\r\nthe 0.5 -1.25 \r\nêtre 2 3e2\r\n'],
    ['UTF-16', Buffer.from(`\ufeff${GLOVE}`, 'utf16le')],
    ['no last line end', GLOVE.trim()],
    ['blank last lines', `2 2\n${GLOVE}\n  \r\n\n`],
  ])('%s', async (_, content) => {
    expect(await read(content)).toEqual({ words: ['the', 'être'], values: [0.5, -1.25, 2, 300] });
  });

  test.each([
    ['3 2\na 1 2\nb\xe2\x80 3 4\nc 5 6\n', '1 word that is not valid UTF-8, on line 3'],
    ['\xc3 0 0\na 1 2\nb \xc3 3 4\nc 5 6\n', '2 words that are not valid UTF-8, the first on line 1'],
  ])('words with bad UTF-8 are skipped, and that is said: %j', async (content, note) => {
    const notes: string[] = [];
    const vectors = await read(Buffer.from(content, 'latin1'), { onNote: (each) => notes.push(each) });
    expect(vectors).toEqual({ words: ['a', 'c'], values: [1, 2, 5, 6] });
    expect(notes).toEqual([`Skipped ${note} of ${file}.`]);
  });

  test('words may look like numbers or hold spaces', async () => {
    const words = ['1990', '-0.5', 'NaN', '. . .', 'é name@domain.com', 'Route 66', '1 1/2', '\u00a0', 'a\u2009b', ' '];
    const content = words.map((word, i) => `${word} ${i}.5 1\n`).join('');
    const expected = { words, values: words.flatMap((_, i) => [i + 0.5, 1]) };
    expect(await read(content)).toEqual(expected);
    expect(await read(`${words.length} 2\n${content}`)).toEqual(expected);
    expect(await read('New York 1 2\n')).toEqual({ words: ['New York'], values: [1, 2] });
  });

  test('the first words are kept, and later ones by their lower-cased form', async () => {
    const content = 'a 1 1\nb 2 2\nOwl 3 3\nc 4 4\nowl 5 5\n';
    const also = new Set(['owl', 'a', 'absent']);
    expect(await read(content, { first: 2, also })).toEqual({
      words: ['a', 'b', 'Owl', 'owl'],
      values: [1, 1, 2, 2, 3, 3, 5, 5],
    });
    expect(await read(content, { first: 0, size: 1 })).toEqual({ words: [], values: [] });
  });

  test('narrow vectors are padded with zeros', async () => {
    expect((await read(GLOVE, { size: 3 })).values).toEqual([0.5, -1.25, 0, 2, 300, 0]);
  });

  test('wide vectors are projected on the axes of the first 100,000 rows, kept or not', async () => {
    // The last column varies most, then the first. The middle one varies only after the sample.
    const sample = rows(100_000, (i) => `${i % 2} 7 ${i % 4 < 2 ? 5 : -5}`);
    const { words, values } = await read(`${sample}far 1 9e9 2\nLate 3 -9e9 4\n`, {
      first: 1,
      also: new Set(['late']),
    });
    expect(words).toEqual(['w0', 'Late']);
    expect(values).toEqual([5, 0, 4, 3]);
  });

  test('a file with fewer rows than columns is reduced too', async () => {
    const { values } = await read('a 3 0 4 0\nb -3 0 -4 0\n', { size: 3 });
    expect(values).toEqual([5, 0, 0, -5, 0, 0].map((value) => expect.closeTo(value, 5)));
  });

  test('numbers are read as JavaScript reads them', () => {
    const written = fc
      .tuple(fc.float({ noNaN: true, noDefaultInfinity: true }), fc.nat(18))
      .chain(([value, digits]) => fc.constantFrom(`${value}`, value.toFixed(digits), value.toExponential(digits + 7)));
    const value = new Float32Array(1);
    fc.assert(
      fc.property(fc.oneof(written, fc.stringMatching(/^[-+.eE0-9]{1,4}$/)), (text) => {
        const expected = Math.fround(Number(text));
        const isRead = readDecimals(Buffer.from(` ${text}`), 0, text.length + 1, value);
        expect(isRead ? value[0] : 'refused').toBe(Number.isFinite(expected) ? expected : 'refused');
      }),
      { numRuns: 5000, examples: [['-0.e999'], [`.5${'0'.repeat(330)}`], [`1${'0'.repeat(330)}e-330`]] },
    );
  });

  test('a signal stops it', async () => {
    const controller = new AbortController();
    const content = rows(100_000, () => '1 2');
    const reading = read(content, { signal: controller.signal });
    controller.abort(new Error('enough'));
    await expect(reading).rejects.toThrow('enough');
  });
});

describe('refusing', () => {
  const floats = Buffer.from(Float32Array.of(0.1, -2).buffer);

  test.each<[string, string | Uint8Array, number, string]>([
    ['too few numbers', 'a 1 2 3\nb 1 2\n', 2, 'expected 3 numbers, as on line 1, but found 2 after "b"'],
    ['too many numbers', 'a 1 2\r\n\r\nb 1 2 3\r\n', 3, 'expected 2 numbers, as on line 1, but found 3 after "b"'],
    ['too many fractions', '1 2\nb 0.1 0.2 0.3\n', 2, 'expected 2 numbers, as the header says, but found 3'],
    ['a word alone', 'a 1 2\nb\n', 2, 'but found 0 after "b"'],
    ['no word', 'a 1 2\n 1 2\n', 2, 'the line has no word'],
    ['text for a number', 'a 1 2\nb 1 two\n', 2, 'expected a finite number, but found "two"'],
    ['text on the first line', 'a 1 two 3\nb 1 2 3\n', 1, 'expected a finite number, but found "two"'],
    ['a decimal comma', '1 2\na 0,5 1\n', 2, 'found "0,5"'],
    ['NaN', 'a 1 2\nb NaN 2\n', 2, 'found "NaN"'],
    ['infinity', 'a 1 2\nb 1 -inf\n', 2, 'found "-inf"'],
    ['a number beyond 32 bits', 'a 1 2\nb 1 1e39\n', 2, 'found "1e39"'],
    ['doubled spaces', 'a 1 2\nb 1  2\n', 2, 'two spaces in a row'],
    ['a bad line that would not be kept', `${rows(50_000, () => '1 2')}z 1\n`, 50_001, 'found 1 after "z"'],
    ['tabs', 'a\t1\t2\n', 1, 'expected a word and its numbers with spaces between'],
    ['prose', 'Old owls hunt.\n', 1, 'but found "Old owls hunt."'],
    ['a header that counts too many', '3 2\na 1 2\nb 1 2\n', 1, 'the header counts 3 words, but the file ends after 2'],
    ['a header that counts too few', '1 2\na 1 2\nb 1 2\n', 3, 'the header counts 1 words, but more follow'],
    ['a header with no width', '1 0\na\n', 1, 'vectors must have 1 to 4096 numbers, not 0'],
    ['a header with a vast width', '1 99999999999\na 1\n', 1, 'not 99999999999'],
    ['a header alone', '0 300\n', 1, 'the file has no vectors'],
    ['an empty file', '', 1, 'the file has no vectors'],
    ['blank lines alone', '\n \n', 1, 'the file has no vectors'],
    ['a bad number beside a bad word', Buffer.from('a 1 2\nê 1 x\n', 'latin1'), 2, 'found "x"'],
    ['only bad words', Buffer.from('ê 1 2\n', 'latin1'), 1, 'the file has no vectors'],
    ["word2vec's binary form", Buffer.concat([Buffer.from('1 2\nthe '), floats]), 2, 'the file is binary'],
    ["fastText's binary form", Buffer.from('ba164f2f0c0000002c01000005000000', 'hex'), 1, 'the file is binary'],
    ['a zip archive', Buffer.from('504b0304140000000800', 'hex'), 1, 'unpack it'],
    ['a long line', `a 1 2\nb${' 1'.repeat(1 << 20)}\n`, 2, 'longer than the limit of 1 MB'],
  ])('%s', async (_, content, line, reason) => {
    const error = await refusal(() => read(content, { first: 1 }));
    expect(error).toMatchObject({ code: 'INVALID_DATA', file, line, reason: expect.stringContaining(reason) });
  });

  test('a line that never ends', async () => {
    const megabytes = Array(64).fill(gzipSync('x'.repeat(1 << 20)));
    const error = await refusal(() => read(Buffer.concat([gzipSync('a 1 2\n'), ...megabytes])));
    expect(error.message).toBe(`${file}, line 2: the line is longer than the limit of 1 MB`);
  });

  test('gzip data that is cut short, at the line reached', async () => {
    const whole = gzipSync(rows(100_000, (i) => `${i} 2`));
    const error = await refusal(() => read(whole.subarray(0, -100)));
    expect(error).toMatchObject({
      code: 'INVALID_DATA',
      file,
      reason: expect.stringContaining('gzip data is damaged'),
    });
    expect(error.line).toBeGreaterThan(1);
  });

  test('a file that is missing', async () => {
    const error = await refusal(() => readVectors(`${file}.absent`, ALL));
    expect(error).toMatchObject({ code: 'IO_FAILED', file: `${file}.absent` });
  });
});
