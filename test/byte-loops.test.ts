import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { addon } from '../src/node/addon.js';

describe('the native byte loops against plain twins', () => {
  test.each([...addon().kernels])('findRows on %s', (name) => {
    const cell = fc.oneof(
      { weight: 20, arbitrary: fc.constantFrom('_', '\x89\x8a', 'x'.repeat(300)) },
      fc.constant(''),
    );
    const id = fc.oneof(fc.nat(200).map(String), fc.string({ unit: fc.constantFrom(...'0199/:-\xb1'), maxLength: 11 }));
    const line = fc.tuple(id, fc.array(cell, { minLength: 8, maxLength: 10 })).map((cells) => cells.flat().join('\t'));
    const lines = fc.array(fc.oneof({ weight: 5, arbitrary: line }, cell), { maxLength: 60, size: 'max' });
    fc.assert(
      fc.property(lines, (texts) => {
        const plain: Record<string, number[]> = { rows: [], forms: [], lemmas: [], tags: [], lines: [] };
        let at = 0;
        for (const cells of texts.slice(0, -1).map((text) => text.split('\t'))) {
          const starts = [at];
          for (const each of cells) {
            at += each.length + 1;
            starts.push(at);
          }
          const isRow = cells.length === 10 && !cells.includes('') && /^[1-9]\d{0,8}$/.test(cells[0]);
          plain.rows.push(at - 1, isRow ? Number(cells[0]) : 0);
          if (!isRow) continue;
          plain.forms.push(starts[1], starts[2] - 1);
          plain.lemmas.push(starts[2], starts[3] - 1);
          plain.tags.push(starts[3], starts[6] - 1);
          plain.lines.push(starts[6], starts[8], starts[9], at - 1);
        }
        const found = addon().findRows(Buffer.from(texts.join('\n'), 'latin1'), name);
        for (const [layer, values] of Object.entries(plain))
          expect([...(Reflect.get(found, layer) ?? [])]).toEqual(values);
      }),
      { examples: [[[`1${'\t_'.repeat(9)}${'x'.repeat(20_000)}`, `2${'\t_'.repeat(9)}`, '']]] },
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
});
