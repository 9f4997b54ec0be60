import fc from 'fast-check';
import { expect, test } from 'vitest';
import { eigenpairs } from '../src/training/vectors/eigen.js';
import { Covariance, projection } from '../src/training/vectors/pca.js';

const near = (values: number[], digits = 9) => values.map((value) => expect.closeTo(value, digits));
const dot = (a: ArrayLike<number>, b: ArrayLike<number>) => Array.from(a).reduce((sum, x, i) => sum + x * b[i], 0);
const solve = (matrix: number[][]) => eigenpairs(matrix.map((row) => Float64Array.from(row)));
const square = (size: number, entry: (i: number, j: number) => number) =>
  Array.from({ length: size }, (_, i) => Array.from({ length: size }, (_, j) => entry(i, j)));

function axesOf(rows: number[][], count: number): Float64Array[] {
  const covariance = new Covariance(rows[0].length);
  for (const row of rows) covariance.add(Float32Array.from(row));
  return covariance.principalAxes(count);
}

test('a second-difference matrix has its known eigenvalues', () => {
  const size = 50;
  const values = solve(square(size, (i, j) => [2, -1][Math.abs(i - j)] ?? 0)).map(({ value }) => value);
  expect(values).toEqual(near(values.map((_, k) => 2 + 2 * Math.cos(((k + 1) * Math.PI) / (size + 1)))));
});

test('eigenpairs are sorted, orthonormal, signed and true, with repeated and zero values too', () => {
  const entries = (max: number) => fc.array(fc.integer({ min: -max, max }), { minLength: 81, maxLength: 81 });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 9 }), fc.constantFrom(0, 1, 1, 100).chain(entries), (size, values) => {
      const matrix = square(size, (i, j) => values[9 * Math.max(i, j) + Math.min(i, j)]);
      const pairs = solve(matrix);
      for (const [i, { value, vector }] of pairs.entries()) {
        expect(matrix.map((row) => dot(row, vector))).toEqual(near([...vector].map((entry) => value * entry)));
        expect(pairs.map((other) => dot(other.vector, vector))).toEqual(near(pairs.map((_, j) => Number(i === j))));
        expect(Math.max(...vector)).toBeGreaterThanOrEqual(-Math.min(...vector));
        expect(value).toBeLessThanOrEqual(pairs[i - 1]?.value ?? Infinity);
      }
    }),
    { numRuns: 200 },
  );
});

test('PCA finds the axes of a known matrix far from the origin, and projects without centring', () => {
  // Orthogonal, and 7 long.
  const axes = [
    [2, 3, 6],
    [6, 2, -3],
    [-3, 6, -2],
  ];
  const mean = [100_000, -7, 0];
  const rows = [2, 0, 1].flatMap((k) => [1, -1].map((sign) => mean.map((at, i) => at + sign * (3 - k) * axes[k][i])));
  const found = axesOf(rows, 2);
  expect(found.map((axis) => [...axis])).toEqual(axes.slice(0, 2).map((axis) => near(axis.map((entry) => entry / 7))));
  expect([...projection(found)(Float32Array.of(7, 0, 14))]).toEqual(near([14, 0]));
});

test.each([1, 127, 128, 129, 300])('PCA of %i rows agrees with a plain covariance', (count) => {
  const width = 11;
  const entry = (row: number, i: number) => Math.fround((i + 1) * Math.sin(row * row * (i + 1)) + Math.cos(row));
  const rows = Array.from({ length: count }, (_, row) => Array.from({ length: width }, (_, i) => entry(row, i)));
  const columns = rows[0].map((_, i) => {
    const mean = rows.reduce((sum, row) => sum + row[i], 0) / count;
    return rows.map((row) => row[i] - mean);
  });
  const plain = solve(square(width, (i, j) => dot(columns[i], columns[j]))).slice(0, 5);
  const projected = projection(axesOf(rows, 5))(Float32Array.from(rows[0]));
  expect([...projected]).toEqual(near(plain.map(({ vector }) => dot(vector, rows[0]))));
});
