import { sum } from '../core/sum.js';
import { secondsLeftSince } from '../measure/time-left.js';

export interface StudyProgress {
  readonly phase: 'training' | 'timing';
  /** Models while training, treebanks while timing. */
  readonly finished: number;
  readonly total: number;
  /** How much of the phase is done, from 0 to 1. */
  readonly done: number;
  readonly secondsLeft: number;
  /** What has just been finished, in the one report that ends it. */
  readonly item?: string;
}

/** Follows a phase made of items that each have a cost, and judges the time left by the cost met so far. */
export class ProgressMeter<Item> {
  private readonly started = performance.now();
  private readonly shares: Map<Item, number>;
  private finished = 0;

  constructor(
    private readonly phase: StudyProgress['phase'],
    items: readonly Item[],
    private readonly costOf: (item: Item) => number,
    private readonly onProgress?: (progress: StudyProgress) => void,
  ) {
    this.shares = new Map(items.map((item) => [item, 0]));
  }

  /** A description says that the item is finished. */
  advance(item: Item, share: number, description?: string): void {
    const { phase, shares, costOf } = this;
    shares.set(item, share);
    if (description) this.finished++;
    const done = sum(Array.from(shares, ([each, own]) => own * costOf(each))) / sum(Array.from(shares.keys(), costOf));
    if (done === 0) return;
    const secondsLeft = secondsLeftSince(this.started, done);
    this.onProgress?.({ phase, finished: this.finished, total: shares.size, done, secondsLeft, item: description });
  }

  drop(item: Item): void {
    this.shares.delete(item);
  }
}
