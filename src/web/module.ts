// Finding and compiling featherparse.wasm.
import { FeatherparseError, messageOf } from '../core/errors.js';
import { checkArgument, either } from '../core/options.js';
import { compileNow, type WasmModule } from '../core/wasm/instance.js';
import { bytesOf, isResource, nameOf, type Resource } from './download.js';
import { builtin, isNode } from './in-node.js';

/** Bundlers know this form, and copy the file. */
export const wasmUrl = (): URL => new URL('./featherparse.wasm', import.meta.url);

let module: WasmModule | undefined;
let compiling: Promise<void> | undefined;

export function compiledModule(): WasmModule {
  if (!module && isNode) module = compileNow(builtin('fs').readFileSync(wasmUrl()));
  if (module) return module;
  throw new FeatherparseError('ADDON_UNAVAILABLE', 'the WebAssembly core is not ready; await load() or init() first');
}

const isModule = (value: unknown): boolean => typeof WebAssembly === 'object' && value instanceof WebAssembly.Module;

async function compile(source: Resource | WasmModule): Promise<WasmModule> {
  if (isModule(source)) return source as WasmModule;
  try {
    return await WebAssembly.compile((await bytesOf(source as Resource)) as BufferSource);
  } catch (cause) {
    const reason = `cannot load the WebAssembly core (${messageOf(cause)}); if it lies elsewhere, give its URL to init()`;
    throw new FeatherparseError('ADDON_UNAVAILABLE', reason, { file: nameOf(source as Resource) }, { cause });
  }
}

/**
 * Gets the WebAssembly core ready, once. `load` does so by itself: call this to say where `featherparse.wasm` is, or to
 * read documents without a model.
 *
 * @param wasm Its URL, its bytes or a `WebAssembly.Module`. By default it lies beside this script.
 */
export async function init(wasm?: Resource | WasmModule): Promise<void> {
  if (wasm !== undefined)
    checkArgument('wasm', wasm, either(isResource, { expected: 'a WebAssembly.Module', accepts: isModule }));
  if (module) return;
  compiling ??= compile(wasm ?? wasmUrl())
    .then((compiled) => {
      module ??= compiled;
    })
    .finally(() => {
      compiling = undefined;
    });
  await compiling;
}
