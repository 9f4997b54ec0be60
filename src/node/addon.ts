import { basename, join, parse } from 'node:path';
import { FeatherparseError, messageOf, quote } from '../core/errors.js';
import type { Addon, Kernel } from '../core/native.js';

export const packageRoot: string = join(__dirname, '..', '..');

/** The models, the addon and the workers' scripts are found from this file's place, which a bundler changes. */
export function checkNotBundled(): void {
  if (basename(__dirname) === 'node' && parse(__filename).name === 'addon') return;
  const reason =
    `featherparse cannot find its files from the bundle ${__filename}; ` +
    'mark it as external, with --external:featherparse for esbuild';
  throw new FeatherparseError('ADDON_UNAVAILABLE', reason);
}

let loaded: Addon | undefined;

/** The native addon, loaded on first use. */
export function addon(): Addon {
  loaded ??= loadAddon();
  return loaded;
}

function loadAddon(): Addon {
  checkNotBundled();
  try {
    return (require('node-gyp-build') as (root: string) => Addon)(packageRoot);
  } catch (cause) {
    const reason =
      `cannot load the native addon for ${process.platform}-${process.arch} ` +
      `(${messageOf(cause).split('\n')[0]}); to compile it, install Python and a C++20 compiler, ` +
      'and run "npm rebuild featherparse --ignore-scripts=false"';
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
