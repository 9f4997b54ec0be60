// Installs what is missing, then builds the addon and dist/. `--tests` builds the native tests too.
// Tools write to standard error, so that `npm start` prints only its result.
import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { build, configureWithAddon } from './cmake.mjs';
import { root, run, runTool } from './run.mjs';

process.chdir(root);
const withTests = process.argv.includes('--tests');

function install() {
  const stamp = 'node_modules/.package-lock.json';
  const current = existsSync(stamp) && statSync(stamp).mtimeMs >= statSync('package-lock.json').mtimeMs;
  if (!current || !existsSync('node_modules/cmake-js')) run('npm', ['ci', '--ignore-scripts', '--include=dev']);
}

function buildWithCMake() {
  const folder = 'build/cmake';
  const strict = process.env.CI ? 'ON' : 'OFF';
  const cache = `${folder}/CMakeCache.txt`;
  if (!existsSync(cache) || !readFileSync(cache, 'utf8').includes(`FEATHERPARSE_WERROR:BOOL=${strict}`)) {
    configureWithAddon(folder, { FEATHERPARSE_WERROR: strict });
  }
  build(folder, withTests ? ['featherparse', 'native_tests'] : ['featherparse']);
  // Renamed into place, because overwriting an addon crashes a process that has it loaded.
  mkdirSync('build/Release', { recursive: true });
  copyFileSync(`${folder}/Release/featherparse.node`, `build/Release/${process.pid}.tmp`);
  renameSync(`build/Release/${process.pid}.tmp`, 'build/Release/featherparse.node');
}

install();
if (spawnSync('cmake', ['--version']).status === 0) {
  buildWithCMake();
} else if (withTests) {
  console.error('The native tests need CMake 3.19 or later on the PATH.');
  process.exit(1);
} else {
  runTool('node-gyp', 'configure', 'build', '--jobs', String(availableParallelism()));
}
run(process.execPath, ['scripts/build-js.mjs']);
