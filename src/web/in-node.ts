// What the web entry uses when it runs in Node. It imports nothing, since bundlers would follow an import.
import { FeatherparseError } from '../core/errors.js';

export interface NodePort {
  on(event: string, listener: (value: never) => void): void;
  postMessage(message: unknown, moved?: readonly ArrayBuffer[]): void;
}

interface NodeWorker extends NodePort {
  ref(): void;
  unref(): void;
  terminate(): void;
}

interface Builtins {
  fs: {
    readFileSync(file: string | URL): Uint8Array;
    createReadStream(file: string | URL): AsyncIterable<Uint8Array>;
  };
  worker_threads: {
    Worker: new (file: URL, options: object) => NodeWorker;
    parentPort: NodePort;
  };
}

interface Process {
  readonly versions?: { readonly node?: string };
  getBuiltinModule?<Name extends keyof Builtins>(name: Name): Builtins[Name];
}

const { process } = globalThis as { process?: Process };

/** Electron's pages, Deno and Bun have a `process` too, but also all that a browser has. */
export const isNode: boolean = process?.versions?.node !== undefined && typeof Worker === 'undefined';

export function builtin<Name extends keyof Builtins>(name: Name): Builtins[Name] {
  if (process?.getBuiltinModule) return process.getBuiltinModule(name);
  throw new FeatherparseError('ADDON_UNAVAILABLE', 'featherparse/web needs a browser, or Node 20.16 or later');
}
