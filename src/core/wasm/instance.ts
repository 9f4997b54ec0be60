import { messageOf } from '../errors.js';
import { sum } from '../sum.js';
import { decodeValue, type Message } from './messages.js';

/** A compiled `WebAssembly.Module`. */
export type WasmModule = object;

/** See native/bindings/wasm/exports.cpp. */
export type Export =
  | 'roles'
  | 'describe'
  | 'loadStage'
  | 'closeStage'
  | 'run'
  | 'mayHaveLemmas'
  | 'findRows'
  | 'countLineEnds'
  | 'widenHalves';

type Exports = Record<Export, () => number> & {
  readonly memory: { readonly buffer: ArrayBuffer };
  readonly __indirect_function_table: { set(place: number, value: unknown): void };
  readonly multiplyBytes?: unknown;
  productPlace(): number;
  reserve(size: number): number;
  _initialize(): void;
};

// Node's types lack it.
declare const WebAssembly: {
  Module: {
    new (bytes: Uint8Array | ArrayBuffer): WasmModule;
    customSections(module: WasmModule, name: string): ArrayBuffer[];
  };
  Instance: new (module: WasmModule, imports: object) => { readonly exports: Exports };
};

export const compileNow = (bytes: Uint8Array): WasmModule => new WebAssembly.Module(bytes);

/** See native/kernels/wasm.cpp. Undefined where the engine lacks relaxed SIMD, or compiles nothing at run time. */
function relaxedModuleIn(module: WasmModule): WasmModule | undefined {
  try {
    return new WebAssembly.Module(WebAssembly.Module.customSections(module, 'relaxed')[0]);
  } catch {
    return undefined;
  }
}

/** The core with a memory of its own. All that it gets from outside is a clock. */
export class Instance {
  /** After a trap, nothing in its memory can be trusted. */
  hasCrashed = false;
  readonly #exports: Exports;

  constructor(module: WasmModule) {
    const readClock = (_clock: number, _precision: bigint, address: number): number => {
      const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
      new DataView(this.#exports.memory.buffer).setBigUint64(address >>> 0, nanoseconds, true);
      return 0;
    };
    const imports = {
      wasi_snapshot_preview1: { clock_time_get: readClock },
      env: { emscripten_notify_memory_growth: () => {} },
    };
    this.#exports = new WebAssembly.Instance(module, imports).exports;
    this.#exports._initialize();
    const relaxed = relaxedModuleIn(module);
    if (!relaxed) return;
    const { memory, productPlace, __indirect_function_table: functions } = this.#exports;
    functions.set(productPlace(), new WebAssembly.Instance(relaxed, { env: { memory } }).exports.multiplyBytes);
  }

  call(name: Export, message: Message): unknown {
    const { memory, reserve } = this.#exports;
    const size = sum(message.map(({ length }) => length));
    let at = size < 2 ** 32 ? this.#guarded(() => reserve(size)) : 0;
    if (at === 0) throw new Error('std::bad_alloc');
    const bytes = new Uint8Array(memory.buffer);
    for (const part of message) {
      bytes.set(part, at);
      at += part.length;
    }
    const reply = this.#guarded(this.#exports[name]);
    return decodeValue(memory.buffer, reply);
  }

  #guarded(giveAddress: () => number): number {
    try {
      return giveAddress() >>> 0;
    } catch (cause) {
      this.hasCrashed = true;
      throw new Error(`the WebAssembly core failed: ${messageOf(cause)}`, { cause });
    }
  }
}
