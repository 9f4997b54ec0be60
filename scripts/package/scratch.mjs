// Packing and installing happen in temporary folders, which leaves the working tree alone.
import { cpSync, existsSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { hashSources } from '../prebuilds/sources.mjs';
import { LOCAL_FILE, PREBUILDS, stalePrebuilds, storedPrebuilds } from '../prebuilds/store.mjs';
import { fail, outputOf, root, run } from '../run.mjs';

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

/** Those in prebuilds/. Where this platform's is missing, or any is stale, the development build takes their place. */
export async function addBinaries(tree) {
  if (storedPrebuilds().includes(LOCAL_FILE) && stalePrebuilds().length === 0) {
    return cpSync(PREBUILDS, join(tree, 'prebuilds'), { recursive: true });
  }
  const built = join(root, 'build/Release/featherparse.node');
  if (!existsSync(built)) fail('There is no binary to pack. Run "npm run build" or "npm run prebuilds".');
  console.log('The development build stands in for the prebuilt binaries.');
  const { storePrebuild } = await import(pathToFileURL(join(tree, 'scripts/prebuilds/store.mjs')));
  storePrebuild(built, LOCAL_FILE, hashSources(tree));
}

/** Runs `npm pack`, with all its scripts, in a copy of the tree. */
export function pack(tree, env) {
  const modules = join(tree, 'node_modules');
  if (!existsSync(modules)) symlinkSync(join(root, 'node_modules'), modules, 'junction');
  const args = ['pack', '--json', '--ignore-scripts=false', '--pack-destination', scratch];
  // npm 12 prints an object by package name, and earlier ones a list.
  const [{ filename, size, files }] = Object.values(JSON.parse(outputOf('npm', args, { cwd: tree, env })));
  return { tarball: join(scratch, filename), bytes: size, files: files.map(({ path }) => path) };
}

/** A project with the programs in consumer/, and no dependencies yet. */
export function emptyProject(name) {
  const folder = join(scratch, name);
  cpSync(join(root, 'scripts/package/consumer'), folder, { recursive: true });
  const scripts = { parse: 'featherparse parse cats.txt --threads 2', featherparse: 'featherparse' };
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ private: true, scripts }));
  return folder;
}

/** Installs a tarball or URL into a new project, with npm. */
export function install(name, source, flags, env) {
  const cwd = emptyProject(name);
  run('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', ...flags, source], { cwd, env });
  return cwd;
}
