import { isUtf8 } from 'node:buffer';
import { basename, join, parse } from 'node:path';
import { FeatherparseError, messageOf, quote } from '../core/errors.js';
import { host } from '../core/host.js';
import type { Kernel, Native } from '../core/native.js';

export const packageRoot: string = join(__dirname, '..', '..');

/** The models, the addon and the workers' scripts are found from this file's place, which a bundler changes. */
export function checkNotBundled(): void {
  if (basename(__dirname) === 'node' && parse(__filename).name === 'addon') return;
  const reason =
    `featherparse cannot find its files from the bundle ${__filename}; ` +
    'mark it as external, with --external:featherparse for esbuild';
  throw new FeatherparseError('ADDON_UNAVAILABLE', reason);
}

let loaded: Native | undefined;

/** The native addon, loaded on first use. */
export function addon(): Native {
  loaded ??= loadAddon();
  return loaded;
}

function loadAddon(): Native {
  checkNotBundled();
  try {
    return (require('node-gyp-build') as (root: string) => Native)(packageRoot);
  } catch (cause) {
    const reason =
      `cannot load the native addon for ${process.platform}-${process.arch} ` +
      `(${messageOf(cause).split('\n')[0]}); to compile it, install Python and a C++20 compiler, ` +
      `and run: npm run compile --prefix "${packageRoot}"`;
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

function sha256(parts: readonly (Uint8Array | string)[]): string {
  const hash = (require('node:crypto') as typeof import('node:crypto')).createHash('sha256');
  for (const part of parts) hash.update(part);
  return hash.digest('hex');
}

Object.assign(host, { native: addon, kernel, sha256, isUtf8 } satisfies typeof host);
