import { mean } from 'simple-statistics';
import type { Cell, Results, TreebankRecord, Variant } from '../results/schema.js';
import { variantKey } from '../variant.js';
import { lasDiffers, speedDiffers } from './noise.js';

/** Below this many training words, LAS varies more from seed to seed than between the models compared. */
export const LARGE_TREEBANK_WORDS = 20_000;

export function isLarge({ trainWords }: TreebankRecord): boolean {
  return trainWords >= LARGE_TREEBANK_WORDS;
}

type Figure = { [Name in keyof Cell]-?: Required<Cell>[Name] extends number ? Name : never }[keyof Cell];

/** As in the paper: the difference of mean LAS, and the ratio of mean speeds. */
export interface Change {
  readonly las: number;
  readonly speed: number;
  /** Which of the two lie outside the noise. */
  readonly found: Readonly<Record<'las' | 'speed', boolean>>;
}

/** The cells of some treebanks. Narrow it to those that have a variant before averaging, so that like meets like. */
export class CellIndex {
  private constructor(
    readonly treebanks: readonly TreebankRecord[],
    private readonly cells: ReadonlyMap<string, Cell>,
  ) {}

  static of({ treebanks, cells }: Results): CellIndex {
    return new CellIndex(treebanks, new Map(cells.map((cell) => [variantKey(cell) + cell.treebank, cell])));
  }

  get size(): number {
    return this.treebanks.length;
  }

  /** Of the first treebank, which is mostly the only one. */
  get name(): string {
    return this.treebanks[0].name;
  }

  where(keeps: (treebank: TreebankRecord) => boolean): CellIndex {
    return new CellIndex(this.treebanks.filter(keeps), this.cells);
  }

  having(...variants: readonly Variant[]): CellIndex {
    return this.where(({ name }) => variants.every((variant) => this.cells.has(variantKey(variant) + name)));
  }

  /** Each treebank alone. */
  singles(): CellIndex[] {
    return this.treebanks.map((treebank) => new CellIndex([treebank], this.cells));
  }

  shared(variants: readonly Variant[]): Variant[] {
    return variants.filter((variant) => this.having(variant).size === this.size);
  }

  cellsOf(variant: Variant): Cell[] {
    return this.treebanks.map(({ name }) => this.cells.get(variantKey(variant) + name) as Cell);
  }

  mean(variant: Variant, figure: Figure): number {
    return mean(this.cellsOf(variant).map((cell) => cell[figure] ?? 0));
  }

  change(from: Variant, to: Variant): Change {
    const [before, after] = [this.cellsOf(from), this.cellsOf(to)];
    return {
      las: this.mean(to, 'las') - this.mean(from, 'las'),
      speed: this.mean(to, 'wordsPerSecond') / this.mean(from, 'wordsPerSecond'),
      found: { las: lasDiffers(before, after, this.treebanks), speed: speedDiffers(before, after) },
    };
  }
}
