import { setImmediate } from 'node:timers/promises';
import { addon } from '../node/addon.js';

export const RUNS = 5;
/** A signal is heard only between spells of timing. */
const SPELL_MILLISECONDS = 250;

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
  for (let passes = 1, seconds = 0, spell = 0; ; passes++) {
    const started = performance.now();
    await pass();
    const taken = performance.now() - started;
    seconds += taken / 1000;
    spell += taken;
    if (seconds >= leastSeconds) return { passes, seconds };
    if (spell >= SPELL_MILLISECONDS) spell = await setImmediate(0);
  }
}
