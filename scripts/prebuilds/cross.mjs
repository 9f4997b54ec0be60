// Cross-builds the release binaries with zig, on Linux. Build folders are kept, so a second run compiles only changes.
// usage: node scripts/prebuilds/cross.mjs [TARGET…]
import { mkdirSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import headers from 'node-api-headers';
import { condaTool } from '../conda.mjs';
import { fail, root, run, runTool } from '../run.mjs';
import { copySources, hashSources } from './sources.mjs';
import { storePrebuild } from './store.mjs';
import { TARGETS } from './targets.mjs';

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(TARGETS);
const unknown = names.find((name) => !Object.hasOwn(TARGETS, name));
if (unknown) fail(`There is no target ${unknown}. The targets are ${Object.keys(TARGETS).join(', ')}.`);

const zig = process.env.ZIG ?? join(condaTool('zig', 'zig=0.15.2'), 'bin/zig');
const sources = join(root, 'build/cross/sources');

function writeWrappers(folder, triple) {
  mkdirSync(folder, { recursive: true });
  for (const [name, flags] of Object.entries({ 'c++': `-target ${triple}`, ar: '', ranlib: '' })) {
    writeFileSync(join(folder, name), `#!/bin/sh\nexec "${zig}" ${name} ${flags} "$@"\n`, { mode: 0o755 });
  }
}

/** A Windows addon names at link time the functions that it takes from node.exe. */
function importLibrary(folder) {
  const library = join(folder, 'node.lib');
  run(zig, ['dlltool', '-m', 'i386:x86-64', '-D', 'node.exe', '-d', headers.def_paths.node_api_def, '-l', library]);
  return library;
}

function configure(folder, triple) {
  const settings = {
    CMAKE_TOOLCHAIN_FILE: join(sources, 'scripts/prebuilds/zig.cmake'),
    ZIG_TRIPLE: triple,
    ZIG_TOOLS: join(folder, 'tools'),
    FEATHERPARSE_WERROR: 'ON',
    ...(triple.includes('windows') && { NODE_IMPORT_LIBRARY: importLibrary(folder) }),
  };
  const flags = Object.entries(settings).map(([name, value]) => `--CD${name}=${value}`);
  runTool('cmake-js', 'configure', '--directory', sources, '--out', folder, '--log-level', 'warn', ...flags);
}

copySources(sources);
const sourcesHash = hashSources(sources);
const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL ?? String(availableParallelism());
for (const name of names) {
  const { file, triple } = TARGETS[name];
  const folder = join(root, 'build/cross', name);
  console.error(`Building ${name}`);
  writeWrappers(join(folder, 'tools'), triple);
  configure(folder, triple);
  run('cmake', ['--build', folder, '--target', 'featherparse', '--parallel', jobs]);
  storePrebuild(join(folder, 'Release/featherparse.node'), file, sourcesHash);
}
