// What a pool and its workers say to each other.
import type { Fault } from '../core/errors.js';
import type { SharedEngine } from '../core/parser/engine.js';
import type { TextResult, TextTask } from '../core/parser/texts.js';
import type { WasmModule } from '../core/wasm/instance.js';

export interface Setup {
  readonly module: WasmModule;
  readonly engine: SharedEngine;
}

/** A worker's first request has its setup. It answers each request once. */
export type Request = TextTask & { readonly setup?: Setup };

export type Reply = { readonly result: TextResult } | { readonly fault: Fault } | { readonly error: unknown };
