// What the committed WebAssembly core is built from.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../run.mjs';

export const COMMITTED = join(root, 'prebuilds/wasm/featherparse.wasm');
export const RECORD = `${COMMITTED}.sources`;

/** Other hosts, other instruction sets, and what only training calls. */
const LEFT_OUT =
  /bindings\/node|kernels\/(?!wasm|scalar|dispatch).*\.cpp|(trainer|corpus|oracle|optimiser|adam|calibrate|find_rules)\.cpp/;

export const SOURCES = readdirSync(join(root, 'native'), { recursive: true })
  .map((file) => `native/${file.replaceAll('\\', '/')}`)
  .filter((file) => /\.(cpp|h|inc)$/.test(file) && !LEFT_OUT.test(file))
  .sort();

export function hashSources() {
  const hash = createHash('sha256');
  for (const file of ['scripts/wasm/build.mjs', ...SOURCES])
    hash.update(`${file}\0`).update(readFileSync(join(root, file)));
  return `${hash.digest('hex')}\n`;
}

export const isCurrent = () => readFileSync(RECORD, 'utf8') === hashSources();
