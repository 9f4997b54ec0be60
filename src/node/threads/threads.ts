import { MAX_THREADS, type Threads } from '../../core/parser/engine-options.js';

export { isThreads, type Threads } from '../../core/parser/engine-options.js';

export async function threadCount(threads: Threads = 1): Promise<number> {
  if (threads !== 'auto') return threads;
  const [{ availableParallelism }, { cpuQuota }] = await Promise.all([import('node:os'), import('./cpu-quota.js')]);
  return Math.min(availableParallelism(), cpuQuota(), MAX_THREADS);
}
