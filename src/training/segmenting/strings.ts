// What text in any language has and treebanks have little of: marks of lists, quotes, numbers, units and codes.
import { randomFrom } from '../data/augment.js';

export const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

export const BULLETS = [...'••--**–—·◦▪●‣→+>✓'];
export const QUOTES = ['""', '""', '“”', "''", '‘’', '«»'];
export const UNITS =
  'g kg mg mcg lb lbs oz l ml cl dl m mm cm km nm ft mi mph ms min Hz kHz MHz GHz kW MW kWh mAh KB MB GB TB Mbps px dB'.split(
    ' ',
  );
/** Strings that a model may name although its data does not have them. */
export const STOCK = [...BULLETS, ...QUOTES, ...UNITS, '.,:?!()#'];

export function capitalised(word: string): string {
  return word.replace(/^./u, (first) => first.toUpperCase());
}

export class Dice {
  private readonly random: () => number;

  constructor(seed: number) {
    this.random = randomFrom(seed);
  }

  chance(share: number): boolean {
    return this.random() < share;
  }

  /** Both ends count. */
  between(least: number, most: number): number {
    return least + Math.floor(this.random() * (most - least + 1));
  }

  pick<T>(items: ArrayLike<T>): T {
    return items[this.between(0, items.length - 1)];
  }

  several<T>(least: number, most: number, make: (index: number) => T): T[] {
    return Array.from({ length: this.between(least, most) }, (_, index) => make(index));
  }

  capitals(least: number, most: number): string {
    return this.several(least, most, () => this.pick('ABCDEFGHIJKLMNOPQRSTUVWXYZ')).join('');
  }

  number(): string {
    return String(this.between(1, this.pick([9, 30, 99, 999, 2030])));
  }

  /** A single token that is no word. */
  code(): string {
    const lower = (): string => this.capitals(2, 8).toLowerCase();
    return this.pick([
      () => this.capitals(1, 3) + this.number(),
      () => this.number() + this.capitals(1, 3),
      () => this.number() + this.capitals(1, 2),
      () => this.several(3, 4, () => this.between(0, 20)).join('.'),
      () => `${this.pick([lower(), capitalised(lower())])}.${lower()}`,
      () => this.pick('@#/') + lower(),
      () => `${lower()}@${lower()}.org`,
      () => this.capitals(2, 5),
      () => `${this.capitals(1, 5)}-${this.between(1, 99)}`,
    ])();
  }
}
