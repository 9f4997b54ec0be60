export interface Eigenpair {
  readonly value: number;
  /** Of length 1, with its largest entry positive, so that results repeat. */
  readonly vector: Float64Array;
}

/** A symmetric tridiagonal matrix, and the basis (a vector a row) in which the given matrix has that form. */
interface Tridiagonal {
  readonly diagonal: Float64Array;
  /** Entry i joins i and i + 1. */
  readonly beside: Float64Array;
  readonly basis: Float64Array[];
}

/**
 * All eigenpairs of a finite symmetric matrix, the largest value first: the symmetric QR algorithm of Golub and
 * Van Loan's Matrix Computations. Overwrites the rows.
 */
export function eigenpairs(rows: Float64Array[]): Eigenpair[] {
  const form = tridiagonalise(rows);
  const { diagonal, beside, basis } = form;
  const negligible = Number.EPSILON * Math.hypot(...diagonal, ...beside);
  for (let last = rows.length - 1; last > 0; ) {
    let first = last;
    while (first > 0 && Math.abs(beside[first - 1]) > negligible) first--;
    if (first === last) last--;
    else sweep(form, first, last);
  }
  return basis.map((vector, i) => ({ value: diagonal[i], vector: signed(vector) })).sort((a, b) => b.value - a.value);
}

/** By Householder reflections, each of which clears one row and column. */
function tridiagonalise(rows: Float64Array[]): Tridiagonal {
  const basis = rows.map((row, i) => new Float64Array(row.length).fill(1, i, i + 1));
  const beside = new Float64Array(rows.length);
  for (let k = 0; k + 1 < rows.length; k++) {
    const normal = rows[k].slice(k + 1);
    const length = Math.hypot(...normal);
    if (length === 0) continue;
    beside[k] = normal[0] > 0 ? -length : length;
    normal[0] -= beside[k];
    const scale = Math.hypot(...normal);
    for (let i = 0; i < normal.length; i++) normal[i] /= scale;

    const rest = rows.slice(k + 1).map((row) => row.subarray(k + 1));
    reflectColumns(rest, normal);
    for (const row of rest) addScaled(row, normal, -2 * dot(row, normal));
    reflectColumns(basis.slice(k + 1), normal);
  }
  return { diagonal: Float64Array.from(rows, (row, i) => row[i]), beside, basis };
}

function reflectColumns(rows: Float64Array[], normal: Float64Array): void {
  const along = new Float64Array(rows[0].length);
  for (const [i, row] of rows.entries()) addScaled(along, row, normal[i]);
  for (const [i, row] of rows.entries()) addScaled(row, along, -2 * normal[i]);
}

/** One implicit QR step with Wilkinson's shift: rotations chase a bulge from `first` down to `last`. */
function sweep({ diagonal, beside, basis }: Tridiagonal, first: number, last: number): void {
  const half = (diagonal[last - 1] - diagonal[last]) / 2;
  const corner = beside[last - 1];
  const shift = diagonal[last] - corner * (corner / (half + (half < 0 ? -1 : 1) * Math.hypot(half, corner)));
  let [kept, bulge] = [diagonal[first] - shift, beside[first]];
  for (let k = first; k < last; k++) {
    const length = Math.hypot(kept, bulge);
    const [cos, sin] = length === 0 ? [1, 0] : [kept / length, bulge / length];
    if (k > first) beside[k - 1] = length;
    const [upper, between, lower] = [diagonal[k], beside[k], diagonal[k + 1]];
    diagonal[k] = cos * cos * upper + 2 * cos * sin * between + sin * sin * lower;
    diagonal[k + 1] = upper + lower - diagonal[k];
    kept = beside[k] = cos * sin * (lower - upper) + (cos * cos - sin * sin) * between;
    if (k + 1 < last) {
      bulge = sin * beside[k + 1];
      beside[k + 1] *= cos;
    }
    rotate(basis[k], basis[k + 1], cos, sin);
  }
}

function rotate(a: Float64Array, b: Float64Array, cos: number, sin: number): void {
  for (let i = 0; i < a.length; i++) {
    const old = a[i];
    a[i] = cos * old + sin * b[i];
    b[i] = cos * b[i] - sin * old;
  }
}

function addScaled(target: Float64Array, source: Float64Array, scale: number): void {
  for (let i = 0; i < target.length; i++) target[i] += scale * source[i];
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

function signed(vector: Float64Array): Float64Array {
  const largest = vector.reduce((best, entry) => (Math.abs(entry) > Math.abs(best) ? entry : best));
  return largest < 0 ? vector.map((entry) => -entry) : vector;
}
