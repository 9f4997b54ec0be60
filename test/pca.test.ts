import { expect, test } from 'vitest';
import { Covariance, projection } from '../src/training/vectors/pca.js';

const near = (values: number[], digits = 9) => values.map((value) => expect.closeTo(value, digits));
const dot = (a: ArrayLike<number>, b: ArrayLike<number>) => Array.from(a).reduce((sum, x, i) => sum + x * b[i], 0);
const square = (size: number, entry: (i: number, j: number) => number) =>
  Array.from({ length: size }, (_, i) => Array.from({ length: size }, (_, j) => entry(i, j)));

function axesOf(rows: number[][], count: number): Float64Array[] {
  const covariance = new Covariance(rows[0].length);
  for (const row of rows) covariance.add(Float32Array.from(row));
  return covariance.principalAxes(count);
}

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
  const plain = square(width, (i, j) => dot(columns[i], columns[j]));
  const axes = axesOf(rows, width);
  const variances = axes.map((axis) =>
    dot(
      axis,
      plain.map((row) => dot(row, axis)),
    ),
  );
  for (const [i, axis] of axes.entries()) {
    expect(plain.map((row) => dot(row, axis))).toEqual(near([...axis].map((entry) => variances[i] * entry)));
    expect(axes.map((other) => dot(other, axis))).toEqual(near(axes.map((_, j) => Number(i === j))));
    expect(Math.max(...axis)).toBeGreaterThanOrEqual(-Math.min(...axis));
  }
  expect(variances).toEqual(variances.toSorted((a, b) => b - a));
  const kept = axes.slice(0, 5);
  expect([...projection(kept)(Float32Array.from(rows[0]))]).toEqual(near(kept.map((axis) => dot(axis, rows[0]))));
});
