import type { Kernel, Native } from './native.js';

/** What the core needs from the place where it runs. */
export interface Host {
  /** Loaded on first use. */
  native(): Native;
  /** The instruction set in use. */
  kernel(): Kernel;
  /** Of the parts together, in hexadecimal. */
  sha256(parts: readonly (Uint8Array | string)[]): string;
  isUtf8(bytes: Uint8Array): boolean;
  /** Resolves once the event loop has had a turn. */
  nextTurn(): Promise<void>;
  addAbortListener(signal: AbortSignal, listener: (this: AbortSignal) => void): void;
}

/** An entry point fills it in as it loads. */
export const host = {} as Host;
