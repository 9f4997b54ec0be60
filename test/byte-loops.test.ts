import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readConllu, readConlluPlainly } from '../src/core/formats/conllu-reader.js';
import { addon, kernel } from '../src/node/addon.js';
import { release } from '../src/node/memory.js';
import { conlluBatch } from '../src/node/streams/conllu-stream.js';
import { conllu, RICH, randomConllu } from './support/conllu.js';

describe('the native byte loops against plain twins', () => {
  test.each([...addon().kernels])('findDelimiters on %s', (name) => {
    const byte = fc.oneof(fc.constantFrom(0x09, 0x0a, 0x89, 0x8a), fc.nat(255));
    fc.assert(
      fc.property(fc.array(byte, { maxLength: 400, size: 'max' }), fc.nat(7), (values, skip) => {
        const bytes = Uint8Array.from(values).subarray(skip);
        const bounds = [-1, ...[...bytes.keys()].filter((at) => bytes[at] === 0x09 || bytes[at] === 0x0a)];
        const lineEnds = [...bounds.keys()].filter((i) => bytes[bounds[i]] === 0x0a);
        const found = addon().findDelimiters(bytes, name);
        expect([[...found.bounds], [...found.lineEnds]]).toEqual([bounds, lineEnds]);
      }),
      { numRuns: 300, examples: [0x09, 0x0a].map((each): [number[], number] => [Array(256).fill(each), 0]) },
    );
  });

  test('findDelimiters on an input so large that they are counted first', () => {
    const { bounds, lineEnds } = addon().findDelimiters(Buffer.from('\t\na'.repeat(2e6)), kernel());
    expect([bounds.length, bounds.at(-1), lineEnds.length]).toEqual([4e6 + 1, 6e6 - 2, 2e6]);
  });

  test('documents that overlap are refused', () => {
    const ranges = Int32Array.of(0, 0, 3, 0, 2, 2, 3, 0);
    expect(() => addon().segmentAtSpaces(Buffer.from('a b'), ranges, 1)).toThrow(/out of order/);
  });

  test('the line index gives what the plain reader gives, and declines only faults and untidy lines', () => {
    const ids = [
      '1',
      '2',
      '3',
      '10',
      '01',
      '0',
      '1-2',
      '2-3',
      '2-1',
      '1-9',
      '1-',
      '0.1',
      '1.1',
      '1.2',
      '2.1',
      '1.01',
      '.',
    ];
    const edit = fc.oneof(
      fc.constantFrom(...ids).map((id) => (line: string) => [line.replace(/^[^\t]*/, id)]),
      fc.constantFrom(...ids).map((id) => (line: string) => [id + '\t_'.repeat(9), line]),
      fc.constantFrom('', ' ', '#', '#\t', '\t').map((other) => (line: string) => [other, line]),
      fc.constantFrom<(line: string) => string[]>(
        () => [],
        (line) => [line.replace('_', '')],
        (line) => [`${line}\t_`],
        (line) => [`\ufeff${line}`],
      ),
    );
    const long = conllu(...Array.from({ length: 1001 }, (_, i) => `${i + 1} a`));
    const outcomes = { indexed: 0, declined: 0 };
    fc.assert(
      fc.property(randomConllu, fc.array(fc.tuple(fc.nat(), edit), { maxLength: 2 }), (text, edits) => {
        const lines = text.split('\n').slice(0, -1);
        for (const [at, change] of edits) lines.splice(at % lines.length, 1, ...change(lines[at % lines.length] ?? ''));
        const bytes = Buffer.from(`${lines.join('\n')}\n`);
        const index = addon().indexLines(bytes, kernel());
        outcomes[index ? 'indexed' : 'declined']++;
        const readPlainly = () => readConlluPlainly(bytes, { firstLine: 1 });
        if (index) expect(readConllu(bytes, { firstLine: 1 })).toEqual(readPlainly());
        else if (!lines.some((line) => /^\ufeff|^\s+$/.test(line))) expect(readPlainly).toThrow(/^line \d+: /);
      }),
      { numRuns: 600, examples: [RICH, long].map((text): [string, []] => [text, []]) },
    );
    expect(Math.min(outcomes.indexed, outcomes.declined)).toBeGreaterThan(100);
  });

  test('spliceTags', () => {
    const columns = fc.array(fc.oneof(fc.constant(''), fc.string({ minLength: 1, maxLength: 150, size: 'max' })), {
      minLength: 1,
    });
    fc.assert(
      fc.property(randomConllu, columns, (text, choices) => {
        const texts: string[] = [];
        const expected = text.replace(/^(\d+\t[^\t]+\t)([^\t]+\t[^\t]+\t[^\t]+\t[^\t]+)/gm, (_, start, old) => {
          texts.push(choices[texts.length % choices.length]);
          return start + (texts.at(-1) || old);
        });
        const ends = Int32Array.from(texts, (_, i) => texts.slice(0, i + 1).join('').length);
        const { room, size } = addon().spliceTags(conlluBatch(text), { bytes: Buffer.from(texts.join('')), ends });
        expect(room.toString('utf8', 0, size)).toBe(`${expected}\n\n`);
        expect(room.subarray(size).some(Boolean)).toBe(false);
      }),
    );
  });

  test('countLineEnds', () => {
    const text = fc.string({ unit: fc.constantFrom('\n', '\r', 'a'), maxLength: 800, size: 'max' });
    fc.assert(
      fc.property(text, (each) => addon().countLineEnds(Buffer.from(each)) === each.split(/\r\n?|\n/).length - 1),
      { examples: [['\n'.repeat(1000)], ['']] },
    );
  });

  test('widenHalves', () => {
    const halves = Uint16Array.from({ length: 0x10000 }, (_, i) => i);
    const plain = Float32Array.from(halves, (half) => {
      const [exponent, fraction] = [(half >> 10) & 31, (half & 1023) / 1024];
      const special = fraction ? Number.NaN : Number.POSITIVE_INFINITY;
      const size = exponent === 31 ? special : exponent ? (1 + fraction) * 2 ** (exponent - 15) : fraction * 2 ** -14;
      return half >> 15 ? -size : size;
    });
    const widened = addon().widenHalves(new Uint8Array(halves.buffer));
    expect(halves.filter((i) => !Object.is(widened[i], plain[i]))).toHaveLength(0);
  });

  test('release empties large arrays, and leaves small Buffers, which share their memory', () => {
    const arrays = { large: new Int32Array(1 << 16), small: Buffer.from('kept') };
    release(arrays, arrays);
    expect([arrays.large.length, arrays.small.toString()]).toEqual([0, 'kept']);
    for (const other of [undefined, 1, {}, new SharedArrayBuffer(8), new WebAssembly.Memory({ initial: 1 }).buffer]) {
      expect(addon().release(other as ArrayBuffer)).toBeUndefined();
    }
  });

  test('gather', () => {
    const source = fc.uint8Array({ maxLength: 400, size: 'max' });
    const pick = fc.tuple(fc.boolean(), fc.nat(), fc.nat());
    fc.assert(
      fc.property(source, source, fc.array(pick), (bytes, extra, picks) => {
        const ranges: number[] = [];
        const pieces = picks.map(([isExtra, first, second]) => {
          const from = isExtra ? extra : bytes;
          const start = first % (from.length + 1);
          const length = second % (from.length - start + 1);
          ranges.push(isExtra ? ~start : start, length);
          return from.subarray(start, start + length);
        });
        expect(addon().gather(bytes, extra, Int32Array.from(ranges))).toEqual(Buffer.concat(pieces));
      }),
      { numRuns: 300 },
    );
  });

  test.each([
    [3, 2],
    [~1, 2],
    [0, -1],
  ])('gather refuses the range at %i of length %i', (start, length) => {
    expect(() => addon().gather(Buffer.alloc(4), Buffer.alloc(2), Int32Array.of(start, length))).toThrow(/bounds|many/);
  });
});
