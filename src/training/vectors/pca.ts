import { EigenvalueDecomposition } from 'ml-matrix';

/** Rows are gathered into blocks that stay in the CPU's cache while their products are summed. */
const BLOCK_ROWS = 128;
/**
 * How many sums the inner loops carry at once. Sizes are padded to a multiple with zeros. The sums are declared one by
 * one because destructuring them makes the loops twice as slow in V8.
 */
const LANES = 4;

const padded = (size: number): number => Math.ceil(size / LANES) * LANES;

/** Finds the principal axes of rows that are given one at a time, without keeping them. */
export class Covariance {
  readonly #width: number;
  /** The first row. Measuring from it keeps a large mean from cancelling the variance. */
  readonly #origin: Float64Array;
  readonly #sums: Float64Array;
  /** Only the lower triangle is complete. */
  readonly #products: Float64Array;
  /** Transposed: BLOCK_ROWS values for each column. */
  readonly #block: Float64Array;
  #count = 0;
  #held = 0;

  constructor(width: number) {
    this.#width = width;
    this.#origin = new Float64Array(width);
    this.#sums = new Float64Array(width);
    this.#products = new Float64Array(padded(width) ** 2);
    this.#block = new Float64Array(padded(width) * BLOCK_ROWS);
  }

  get count(): number {
    return this.#count;
  }

  add(row: Float32Array): void {
    if (this.#count++ === 0) this.#origin.set(row);
    for (let i = 0; i < this.#width; i++) {
      const value = row[i] - this.#origin[i];
      this.#sums[i] += value;
      this.#block[i * BLOCK_ROWS + this.#held] = value;
    }
    if (++this.#held === BLOCK_ROWS) this.#flush();
  }

  /** The `count` directions of most variance, the largest first. Needs at least one row. */
  principalAxes(count: number): Float64Array[] {
    this.#flush();
    const [sums, stride] = [this.#sums, padded(this.#width)];
    const product = (i: number, j: number): number => this.#products[Math.max(i, j) * stride + Math.min(i, j)];
    const centred = Array.from(sums, (sum, i) => sums.map((other, j) => product(i, j) - (sum * other) / this.#count));
    // The columns come in ascending order of their values.
    const { eigenvectorMatrix } = new EigenvalueDecomposition(centred, { assumeSymmetric: true });
    const axis = (rank: number): Float64Array => signed(eigenvectorMatrix.getColumn(this.#width - 1 - rank));
    return Array.from({ length: count }, (_, rank) => axis(rank));
  }

  #flush(): void {
    const stride = padded(this.#width);
    for (let i = 0; i < stride; i += 2) {
      for (let j = 0; j <= i; j += LANES) addTile(this.#products, stride, this.#block, this.#held, i, j);
    }
    this.#held = 0;
  }
}

/** With its largest entry positive, so that results repeat. */
function signed(vector: number[]): Float64Array {
  const largest = vector.reduce((best, entry) => (Math.abs(entry) > Math.abs(best) ? entry : best));
  return Float64Array.from(vector, (entry) => entry * Math.sign(largest));
}

/** Adds the products of columns i and i + 1 with the LANES columns from j. */
function addTile(sums: Float64Array, stride: number, block: Float64Array, rows: number, i: number, j: number): void {
  let a0 = 0;
  let a1 = 0;
  let a2 = 0;
  let a3 = 0;
  let b0 = 0;
  let b1 = 0;
  let b2 = 0;
  let b3 = 0;
  for (let left = i * BLOCK_ROWS, right = j * BLOCK_ROWS, end = left + rows; left < end; left++, right++) {
    const a = block[left];
    const b = block[left + BLOCK_ROWS];
    const x0 = block[right];
    const x1 = block[right + BLOCK_ROWS];
    const x2 = block[right + 2 * BLOCK_ROWS];
    const x3 = block[right + 3 * BLOCK_ROWS];
    a0 += a * x0;
    a1 += a * x1;
    a2 += a * x2;
    a3 += a * x3;
    b0 += b * x0;
    b1 += b * x1;
    b2 += b * x2;
    b3 += b * x3;
  }
  addLanes(sums, i * stride + j, a0, a1, a2, a3);
  addLanes(sums, (i + 1) * stride + j, b0, b1, b2, b3);
}

function addLanes(sums: Float64Array, at: number, x0: number, x1: number, x2: number, x3: number): void {
  sums[at] += x0;
  sums[at + 1] += x1;
  sums[at + 2] += x2;
  sums[at + 3] += x3;
}

/** A function that gives a row's coordinates along the axes, uncentred and unwhitened. It reuses its result. */
export function projection(axes: readonly Float64Array[]): (row: Float32Array) => Float64Array {
  const width = axes[0].length;
  const flat = new Float64Array(padded(axes.length) * width);
  for (const [i, axis] of axes.entries()) flat.set(axis, i * width);
  const sums = new Float64Array(padded(axes.length));
  const result = sums.subarray(0, axes.length);
  return (row) => {
    sums.fill(0);
    for (let axis = 0; axis < sums.length; axis += LANES) {
      let x0 = 0;
      let x1 = 0;
      let x2 = 0;
      let x3 = 0;
      for (let i = 0, at = axis * width; i < width; i++, at++) {
        const value = row[i];
        x0 += value * flat[at];
        x1 += value * flat[at + width];
        x2 += value * flat[at + 2 * width];
        x3 += value * flat[at + 3 * width];
      }
      addLanes(sums, axis, x0, x1, x2, x3);
    }
    return result;
  };
}
