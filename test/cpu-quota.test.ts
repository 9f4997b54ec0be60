import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { cpuQuota } from '../src/node/threads/cpu-quota.js';
import { scratchFolder } from './support/cli.js';

const V1 = (folder: string, quota: number) => ({
  [`cpu/${folder}/cpu.cfs_quota_us`]: `${quota}\n`,
  [`cpu/${folder}/cpu.cfs_period_us`]: '100000\n',
});

test.each<[string, string, Record<string, string>, number]>([
  ['a container', '0::/', { 'cpu.max': '200000 100000\n' }, 2],
  ['a part of a core', '0::/', { 'cpu.max': '50000 100000\n' }, 1],
  ['no limit', '0::/', { 'cpu.max': 'max 100000\n' }, Number.POSITIVE_INFINITY],
  ['a limit above its group', '0::/a/b', { 'a/cpu.max': '250000 100000\n', 'a/b/cpu.max': '800000 100000\n' }, 3],
  ['version 1', '5:memory:/m\n4:cpu,cpuacct:/a', V1('a', 400_000), 4],
  ['version 1, seen from inside', '4:cpu,cpuacct:/docker/f00', V1('.', 100_000), 1],
  ['version 1 without a limit', '4:cpu,cpuacct:/', V1('.', -1), Number.POSITIVE_INFINITY],
  ['no control groups', '', {}, Number.POSITIVE_INFINITY],
])('the CPU quota with %s', (_, groups, files, cores) => {
  const root = scratchFolder();
  const all = Object.entries(files).map(([name, content]) => [`sys/fs/cgroup/${name}`, content]);
  for (const [name, content] of [...all, ['proc/self/cgroup', `${groups}\n`]]) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  expect(cpuQuota(root)).toBe(cores);
});
