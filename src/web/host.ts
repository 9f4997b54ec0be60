import { sha256 as hasher } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { host } from '../core/host.js';
import type { Native } from '../core/native.js';
import { encoder } from '../core/utf8.js';
import type { WasmModule } from '../core/wasm/instance.js';
import { wasmNative } from '../core/wasm/native.js';

// Web Crypto has no synchronous hash, and none at all on plain HTTP.
function sha256(parts: readonly (Uint8Array | string)[]): string {
  const hash = hasher.create();
  for (const part of parts) hash.update(typeof part === 'string' ? encoder.encode(part) : part);
  return bytesToHex(hash.digest());
}

function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/** Browsers slow timers down, to one a second in a hidden tab, but not messages. */
function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}

/** Makes the core run on WebAssembly. It asks for the module on first use. */
export function setUpHost(module: () => WasmModule): void {
  let native: Native | undefined;
  Object.assign(host, {
    native: () => (native ??= wasmNative(module(), 'featherparse/web has no addon')),
    kernel: () => 'wasm',
    sha256,
    isUtf8,
    nextTurn,
    addAbortListener: (signal, listener) => signal.addEventListener('abort', listener),
  } satisfies typeof host);
}
