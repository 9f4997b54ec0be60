// Formats the C++ with clang-format; `--check` only reports.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './run.mjs';

const files = ['native', 'test/native', 'bench', 'fuzz']
  .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((file) => join(folder, file)))
  .filter((file) => /\.(h|cpp)$/.test(file));
run('clang-format', [...(process.argv.includes('--check') ? ['--dry-run', '--Werror'] : ['-i']), ...files]);
