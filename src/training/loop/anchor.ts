// Keeps a network that is adapted near the weights that it started from.
import type { Weights } from '../../core/native.js';

export interface Anchor {
  readonly start: Weights;
  /** The share of its way from the start that each weight keeps. */
  readonly blend: number;
  /** Whether the start is a candidate for the best epoch. */
  readonly mayStay: boolean;
}

/** Changes a snapshot in place. New rows and columns, for new words and classes, have nothing to go back to. */
export function pullBack({ tensors }: Weights, { start, blend }: Anchor): void {
  for (const [name, { shape, values }] of Object.entries(tensors)) {
    const before = start.tensors[name];
    for (let row = 0; row < (before?.shape[0] ?? 0); row++) {
      for (let column = 0; column < before.shape[1]; column++) {
        const [at, old] = [row * shape[1] + column, before.values[row * before.shape[1] + column]];
        values[at] = old + blend * (values[at] - old);
      }
    }
  }
}
