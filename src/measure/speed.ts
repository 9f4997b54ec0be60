import { addon } from '../node/addon.js';

export const RUNS = 5;

/** The mean of several runs, and their sample standard deviation. */
export interface Spread {
  readonly mean: number;
  readonly deviation: number;
}

export function spreadOf(values: readonly number[]): Spread {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return { mean, deviation: Math.sqrt(squares / Math.max(1, values.length - 1)) };
}

/** Runs `work` with this thread kept on one core, where the system allows it. */
export async function onOneCore<T>(work: (pinned: boolean) => T | Promise<T>): Promise<T> {
  const release = addon().pinThread();
  try {
    return await work(release !== undefined);
  } finally {
    release?.();
  }
}

/** Repeats `pass` until it has taken long enough to time. */
export async function timePasses(
  pass: () => unknown,
  leastSeconds: number,
): Promise<{ passes: number; seconds: number }> {
  const started = performance.now();
  for (let passes = 1; ; passes++) {
    await pass();
    const seconds = (performance.now() - started) / 1000;
    if (seconds >= leastSeconds) return { passes, seconds };
  }
}
