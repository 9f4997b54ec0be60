import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { addon, kernel } from '../src/node/addon.js';

describe('the native byte loops against plain twins', () => {
  test.each([...addon().kernels])('findDelimiters on %s', (name) => {
    const byte = fc.oneof(fc.constantFrom(0x09, 0x0a, 0x89, 0x8a), fc.nat(255));
    fc.assert(
      fc.property(fc.array(byte, { maxLength: 400, size: 'max' }), fc.nat(7), (values, skip) => {
        const bytes = Uint8Array.from(values).subarray(skip);
        const offsets = [...bytes.keys()].filter((at) => bytes[at] === 0x09 || bytes[at] === 0x0a);
        const lineEnds = offsets.flatMap((at, i) => (bytes[at] === 0x0a ? [i + 1] : []));
        const found = [0, 1].map(() => new Int32Array(bytes.length + 128));
        const lines = addon().findDelimiters(bytes, found[0], found[1], name);
        expect([[...found[0].subarray(0, offsets.length)], [...found[1].subarray(0, lines)]]).toEqual([
          offsets,
          lineEnds,
        ]);
      }),
      { numRuns: 300, examples: [0x09, 0x0a].map((each): [number[], number] => [Array(256).fill(each), 0]) },
    );
  });

  test('findDelimiters refuses arrays that might be too short', () => {
    expect(() =>
      addon().findDelimiters(Buffer.alloc(200), new Int32Array(200), new Int32Array(400), kernel()),
    ).toThrow();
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
});
