import { isUtf8 } from 'node:buffer';
import { addAbortListener } from 'node:events';
import { readFileSync } from 'node:fs';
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
let excuse: string | undefined;

/** The native addon, loaded on first use. WebAssembly stands in where it cannot load, or is not wanted. */
export function addon(): Native {
  loaded ??= loadAddon();
  return loaded;
}

/** Undefined if the addon is in use. */
export function whyNoAddon(): string | undefined {
  addon();
  return excuse;
}

function loadAddon(): Native {
  checkNotBundled();
  if (process.env.FEATHERPARSE_KERNEL === 'wasm')
    return loadWasm('FEATHERPARSE_KERNEL=wasm turns the native addon off');
  try {
    return (require('node-gyp-build') as (root: string) => Native)(packageRoot);
  } catch (cause) {
    return loadWasm(
      `the native addon for ${process.platform}-${process.arch} cannot be loaded ` +
        `(${messageOf(cause).trim().split('\n')[0]}); to compile it, install Python and a C++20 compiler, ` +
        `and run: npm run compile --prefix "${packageRoot}"`,
    );
  }
}

function loadWasm(why: string): Native {
  excuse = why;
  try {
    const { compileNow } = require('../core/wasm/instance.js') as typeof import('../core/wasm/instance.js');
    const { wasmNative } = require('../core/wasm/native.js') as typeof import('../core/wasm/native.js');
    return wasmNative(compileNow(readFileSync(join(packageRoot, 'dist', 'web', 'featherparse.wasm'))), why);
  } catch (cause) {
    const reason = `cannot load the WebAssembly core (${messageOf(cause)}), and ${why}`;
    throw new FeatherparseError('ADDON_UNAVAILABLE', reason, {}, { cause });
  }
}

/** The instruction set in use: the one that FEATHERPARSE_KERNEL names, or else the fastest. */
export function kernel(): Kernel {
  const { kernels } = addon();
  const forced = process.env.FEATHERPARSE_KERNEL;
  const chosen = forced ? kernels.find((name) => name === forced) : kernels[0];
  if (chosen) return chosen;
  const obstacle =
    forced === 'wasm'
      ? 'it must be set before the first use'
      : (excuse ?? `this CPU runs only ${kernels.join(', ')}, wasm`);
  throw new FeatherparseError('INVALID_ARGUMENT', `FEATHERPARSE_KERNEL is ${quote(forced ?? '')}, but ${obstacle}`);
}

function sha256(parts: readonly (Uint8Array | string)[]): string {
  const hash = (require('node:crypto') as typeof import('node:crypto')).createHash('sha256');
  for (const part of parts) hash.update(part);
  return hash.digest('hex');
}

Object.assign(host, {
  native: addon,
  kernel,
  sha256,
  isUtf8,
  nextTurn: () => new Promise((resolve) => setImmediate(resolve)),
  // Another listener cannot stop the first kind from being called, but Node has it only since 20.5.
  addAbortListener: addAbortListener ?? ((signal, listener) => signal.addEventListener('abort', listener)),
} satisfies typeof host);
