// What a binary is built from.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from '../run.mjs';

const BUILD_FILES = ['binding.gyp', 'CMakeLists.txt', 'scripts/prebuilds/zig.cmake'];

function sourceFiles(folder) {
  const native = readdirSync(join(folder, 'native'), { recursive: true })
    .map((file) => `native/${file.replaceAll('\\', '/')}`)
    .filter((file) => /\.(cpp|h|inc|cjs)$/.test(file) && statSync(join(folder, file)).isFile());
  return [...BUILD_FILES, ...native.sort()];
}

export function hashSources(folder = root) {
  const hash = createHash('sha256');
  for (const file of sourceFiles(folder)) hash.update(`${file}\0`).update(readFileSync(join(folder, file)));
  return hash.digest('hex');
}

/** Builds run in a copy, so that an edit during one cannot falsify its hash. Unchanged files keep their times. */
export function copySources(folder) {
  const files = [...sourceFiles(root), 'package.json'];
  for (const file of files) {
    const [bytes, copy] = [readFileSync(join(root, file)), join(folder, file)];
    if (existsSync(copy) && readFileSync(copy).equals(bytes)) continue;
    mkdirSync(dirname(copy), { recursive: true });
    writeFileSync(copy, bytes);
  }
  for (const file of sourceFiles(folder)) if (!files.includes(file)) rmSync(join(folder, file));
}
