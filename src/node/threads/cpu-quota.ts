// A container's share of the processors, which Node 20 does not count.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

function wordsIn(file: string): string[] {
  try {
    return readFileSync(file, 'utf8').trim().split(/\s/);
  } catch {
    return [];
  }
}

/** The fewest cores that this process's control groups allow it, in version 1 or 2, or Infinity. */
export function cpuQuota(root = '/'): number {
  let cores = Number.POSITIVE_INFINITY;
  for (const line of wordsIn(join(root, 'proc/self/cgroup'))) {
    const [, controllers, group] = /^\d+:([^:]*):(\/.*)$/.exec(line) ?? [];
    if (group === undefined || (controllers !== '' && !controllers.split(',').includes('cpu'))) continue;
    // A container may see its own group at the top, and a limit may be set on any group above its own.
    for (let path = group, below = ''; path !== below; [path, below] = [dirname(path), path]) {
      const folder = join(root, 'sys/fs/cgroup', controllers && 'cpu', path);
      const files = controllers ? ['cpu.cfs_quota_us', 'cpu.cfs_period_us'] : ['cpu.max'];
      const [quota, period] = files.flatMap((file) => wordsIn(join(folder, file))).map(Number);
      if (quota > 0 && period > 0) cores = Math.min(cores, Math.ceil(quota / period));
    }
  }
  return cores;
}
