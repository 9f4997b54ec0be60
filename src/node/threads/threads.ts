import { either, oneOf, type Rule, wholeNumber } from '../../core/options.js';

/** `auto` is one for each core that this process may use. */
export type Threads = number | 'auto';

const MAX_THREADS = 256;
export const isThreads: Rule = either(wholeNumber(1, MAX_THREADS), oneOf(['auto']));

export async function threadCount(threads: Threads = 1): Promise<number> {
  if (threads !== 'auto') return threads;
  const [{ availableParallelism }, { cpuQuota }] = await Promise.all([import('node:os'), import('./cpu-quota.js')]);
  return Math.min(availableParallelism(), cpuQuota(), MAX_THREADS);
}
