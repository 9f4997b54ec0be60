import { either, oneOf, type Rule, wholeNumber } from '../../core/options.js';

/** `auto` is one for each core that this process may use. */
export type Threads = number | 'auto';

const MAX_THREADS = 256;
export const isThreads: Rule = either(wholeNumber(1, MAX_THREADS), oneOf(['auto']));

export async function threadCount(threads: Threads = 1): Promise<number> {
  return threads === 'auto' ? Math.min((await import('node:os')).availableParallelism(), MAX_THREADS) : threads;
}
