import { secondsLeftSince } from '../measure/time-left.js';
import type { StudyProgress, StudyWatch } from './options.js';

/** Follows a phase made of items that each have a cost, and judges the time left by the cost met so far. */
export class ProgressMeter<Item> {
  private readonly started = performance.now();
  private readonly shares = new Map<Item, number>();
  private readonly costs: Map<Item, number>;
  private finished = 0;

  constructor(
    private readonly phase: StudyProgress['phase'],
    costs: Iterable<readonly [Item, number]>,
    private readonly onProgress: StudyWatch['onProgress'],
  ) {
    this.costs = new Map(costs);
  }

  advance(item: Item, share: number): void {
    this.shares.set(item, share);
    this.report();
  }

  finish(item: Item, description: string): void {
    this.shares.set(item, 1);
    this.finished++;
    this.report(description);
  }

  drop(item: Item): void {
    this.costs.delete(item);
  }

  private report(item?: string): void {
    let [met, whole] = [0, 0];
    for (const [each, cost] of this.costs) {
      met += cost * (this.shares.get(each) ?? 0);
      whole += cost;
    }
    if (met === 0) return;
    const secondsLeft = secondsLeftSince(this.started, met, whole);
    const { phase, finished } = this;
    this.onProgress?.({ phase, finished, total: this.costs.size, done: met / whole, secondsLeft, item });
  }
}
