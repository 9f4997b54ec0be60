import type { Watch } from '../loop/epochs.js';
import { Covariance, projection } from './pca.js';
import { readVectorRows } from './vector-file.js';

/** As in fastText, the principal axes are those of the file's first rows, kept or not. */
const PCA_ROWS = 100_000;

export interface WantedVectors extends Watch {
  /** How many columns. A wider file is reduced by PCA, and a narrower one is padded with zeros. */
  readonly size: number;
  /** How many of the file's words to keep from its start, where the most frequent are. */
  readonly first: number;
  /** A later word is kept if its lower-cased form is here. */
  readonly also: ReadonlySet<string>;
}

export interface Vectors {
  /** In the file's order and spelling, with any repeats. */
  words: string[];
  /** A row of `size` for each word. */
  values: Float32Array;
}

/** Reads a fastText or GloVe text file, gzipped or not. Every line is checked, but only the kept ones take memory. */
export async function readVectors(file: string, { size, first, also, ...watch }: WantedVectors): Promise<Vectors> {
  const words: string[] = [];
  const table = new Table(size);
  const visit = (word: string, vector: Float32Array): void => {
    const isKept = words.length < first || also.has(word.toLowerCase());
    if (isKept) words.push(word);
    table.add(vector, isKept);
  };
  await readVectorRows(file, visit, watch);
  return { words, values: table.finish() };
}

/** Brings rows of one width to `size` columns. */
class Table {
  readonly #size: number;
  #values = new Float32Array(0);
  #length = 0;
  #covariance: Covariance | undefined;
  /** Kept rows that came before the axes were known. */
  #waiting: Float32Array[] = [];
  #project: ReturnType<typeof projection> | undefined;

  constructor(size: number) {
    this.#size = size;
  }

  add(row: Float32Array, isKept: boolean): void {
    if (this.#project || row.length <= this.#size) {
      if (isKept) this.#append(row);
      return;
    }
    this.#covariance ??= new Covariance(row.length);
    this.#covariance.add(row);
    if (isKept) this.#waiting.push(row.slice());
    if (this.#covariance.count === PCA_ROWS) this.#fixAxes();
  }

  finish(): Float32Array {
    this.#fixAxes();
    return this.#values.slice(0, this.#length);
  }

  #fixAxes(): void {
    if (!this.#covariance) return;
    this.#project = projection(this.#covariance.principalAxes(this.#size));
    for (const row of this.#waiting) this.#append(row);
    this.#covariance = undefined;
    this.#waiting = [];
  }

  #append(row: Float32Array): void {
    if (this.#length === this.#values.length) {
      const grown = new Float32Array(2 * this.#length + this.#size);
      grown.set(this.#values);
      this.#values = grown;
    }
    this.#values.set(this.#project?.(row) ?? row, this.#length);
    this.#length += this.#size;
  }
}
