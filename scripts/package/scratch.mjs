// Packing and installing happen in temporary folders, which leaves the working tree alone.
import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { outputOf, root, run } from '../run.mjs';

export const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'featherparse-package-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** Copies the files that git does not ignore, and the models. */
export function copyOfTree() {
  const folder = join(scratch, 'tree');
  const files = outputOf('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']).split('\0');
  for (const file of [...files.filter(Boolean), 'models']) {
    if (existsSync(join(root, file))) cpSync(join(root, file), join(folder, file), { recursive: true });
  }
  return folder;
}

/** Runs `npm pack`, with all its scripts, in a copy of the tree. */
export function pack(tree) {
  symlinkSync(join(root, 'node_modules'), join(tree, 'node_modules'), 'junction');
  const output = outputOf('npm', ['pack', '--json', '--ignore-scripts=false', '--pack-destination', scratch], {
    cwd: tree,
  });
  const [{ filename, size, files }] = JSON.parse(output);
  return { tarball: join(scratch, filename), bytes: size, files: files.map(({ path }) => path) };
}

/** Installs a tarball or URL into an empty project, and then adds the programs in consumer/. */
export function install(name, source, flags) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true }\n');
  run('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', ...flags, source], { cwd: folder });
  cpSync(join(root, 'scripts/package/consumer'), folder, { recursive: true });
  return folder;
}
