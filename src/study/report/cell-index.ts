import { spreadOf } from '../../measure/speed.js';
import type { Cell, Results, TreebankRecord } from '../results.js';
import { distinctVariants, type Variant, variantKey } from '../variant.js';

/** Below this many training words, LAS varies more from seed to seed than between the models compared. */
export const LARGE_TREEBANK_WORDS = 20_000;

export function isLarge({ trainWords }: TreebankRecord): boolean {
  return trainWords >= LARGE_TREEBANK_WORDS;
}

/** Finds cells, and averages only over treebanks that are said to have them, so that like is compared with like. */
export class CellIndex {
  readonly treebanks: readonly TreebankRecord[];
  /** Those that any treebank has. */
  readonly variants: readonly Variant[];
  private readonly cells: ReadonlyMap<string, Cell>;

  constructor({ treebanks, cells }: Results) {
    this.variants = distinctVariants(cells);
    this.treebanks = treebanks;
    this.cells = new Map(cells.map((cell) => [variantKey(cell) + cell.treebank, cell]));
  }

  has({ name }: TreebankRecord, variant: Variant): boolean {
    return this.cells.has(variantKey(variant) + name);
  }

  treebanksWith(variants: readonly Variant[]): TreebankRecord[] {
    return this.treebanks.filter((treebank) => variants.every((variant) => this.has(treebank, variant)));
  }

  /** The treebank must have the variant. */
  get({ name }: TreebankRecord, variant: Variant): Cell {
    return this.cells.get(variantKey(variant) + name) as Cell;
  }

  mean(treebanks: readonly TreebankRecord[], variant: Variant, figure: (cell: Cell) => number): number {
    return spreadOf(treebanks.map((treebank) => figure(this.get(treebank, variant)))).mean;
  }

  /** As in the paper: the difference of mean LAS, and the ratio of mean speeds. */
  change(treebanks: readonly TreebankRecord[], from: Variant, to: Variant): { las: number; speed: number } {
    const las = (variant: Variant): number => this.mean(treebanks, variant, (cell) => cell.las);
    const speed = (variant: Variant): number => this.mean(treebanks, variant, (cell) => cell.wordsPerSecond);
    return { las: las(to) - las(from), speed: speed(to) / speed(from) };
  }
}
