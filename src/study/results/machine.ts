import { availableParallelism, cpus } from 'node:os';
import { kernel } from '../../node/addon.js';
import type { Results } from './schema.js';

export function thisMachine(): Results['machine'] {
  return {
    cpu: cpus()[0]?.model.trim() ?? 'unknown',
    cores: availableParallelism(),
    kernel: kernel(),
    platform: process.platform,
    arch: process.arch,
    node: process.versions.node,
  };
}

/** Names what decides the speed of one core, so two machines compare when their labels are equal. */
export function machineLabel(machine: Results['machine']): string {
  return `${machine.cpu} (${machine.platform}-${machine.arch}, ${machine.kernel} kernels)`;
}
