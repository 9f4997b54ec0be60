import { join } from 'node:path';
import { FeatherparseError, quote } from '../errors.js';
import type { Addon, Kernel } from './types.js';

export const packageRoot: string = join(__dirname, '..', '..');

let loaded: Addon | undefined;

/** The native addon, loaded on first use. */
export function addon(): Addon {
  try {
    loaded ??= (require('node-gyp-build') as (root: string) => Addon)(packageRoot);
    return loaded;
  } catch (cause) {
    const reason =
      `no native addon could be loaded for ${process.platform}-${process.arch}; ` +
      'run "npm rebuild featherparse" with a C++20 compiler installed';
    throw new FeatherparseError('ADDON_UNAVAILABLE', reason, {}, { cause });
  }
}

/** The instruction set in use: the one that FEATHERPARSE_KERNEL names, or else the fastest. */
export function kernel(): Kernel {
  const { kernels } = addon();
  const forced = process.env.FEATHERPARSE_KERNEL;
  const chosen = forced ? kernels.find((name) => name === forced) : kernels[0];
  if (chosen) return chosen;
  const reason = `FEATHERPARSE_KERNEL is ${quote(forced ?? '')}, but this CPU runs only ${kernels.join(', ')}`;
  throw new FeatherparseError('INVALID_ARGUMENT', reason);
}
