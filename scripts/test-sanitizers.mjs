// Runs the native tests under ASan and UBSan, or with `--threads` those that use threads under TSan, of which `--short`
// builds and runs only a few. With `--addon` it runs the TypeScript tests against an addon built so instead, which
// needs GCC on Linux; other arguments go to vitest. `--fuzz` does the same for fuzz/readers/run.mjs.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { build, configure, configureWithAddon } from './cmake.mjs';
import { fail, outputOf, root, run } from './run.mjs';

const ADDRESS = {
  name: 'asan',
  sanitizers: 'address,undefined,float-cast-overflow',
  cases: /./,
  reports: {
    scratch: 'heap-buffer-overflow',
    table: 'heap-buffer-overflow',
    kernel: 'heap-buffer-overflow',
    overflow: 'signed integer overflow',
    cast: 'outside the range',
  },
};
const THREADS = { name: 'tsan', sanitizers: 'thread', cases: /threads|team|shared/i, reports: { race: 'data race' } };
const SHORT_THREADS = {
  ...THREADS,
  name: 'tsan-short',
  target: 'thread_tests',
  cases: /^(team|shared|threadsShare|threadsAdaptABiaffine)/,
};

const args = process.argv.slice(2);
const isShort = args.includes('--short');
const isFuzzing = args.includes('--fuzz');
const mode = isShort ? SHORT_THREADS : args.includes('--threads') ? THREADS : ADDRESS;
const { name, sanitizers, target = 'native_tests', cases, reports } = mode;
// node-gyp-build looks for build/Release under the folder that FEATHERPARSE_PREBUILD names.
const home = join(root, 'build', name);
const folder = join(home, 'build');

function checkThatFaultsAreCaught() {
  for (const [fault, report] of Object.entries(reports)) {
    const { status, stderr } = spawnSync(join(folder, 'canary'), [fault], { encoding: 'utf8' });
    if (status === 0 || !stderr?.includes(report)) fail(`The sanitizers missed the fault "${fault}".\n${stderr}`);
  }
}

function testNative() {
  build(folder, [target, 'canary']);
  checkThatFaultsAreCaught();
  const program = join(folder, target);
  const names = outputOf(program, ['--list']).trim().split('\n');
  run(
    program,
    names.filter((each) => cases.test(each)),
  );
}

function testAddon() {
  build(folder, ['featherparse']);
  run(process.execPath, ['scripts/build-js.mjs']);
  const libraries = [`lib${name}.so`, 'libstdc++.so'].map((file) => outputOf('c++', [`-print-file-name=${file}`]));
  const env = {
    FEATHERPARSE_PREBUILD: home,
    LD_PRELOAD: libraries.map((path) => path.trim()).join(':'),
    // Node frees little as it exits.
    ASAN_OPTIONS: 'detect_leaks=0:allocator_may_return_null=1',
  };
  const own = args.filter((arg) => !['--addon', '--fuzz', '--threads'].includes(arg));
  const tests = ['node_modules/vitest/vitest.mjs', 'run', '--exclude', 'test/native.test.ts'];
  run(process.execPath, [...(isFuzzing ? ['fuzz/readers/run.mjs'] : tests), ...own], { env });
}

const settings = { FEATHERPARSE_SANITIZERS: sanitizers };
// So few tests would not repay the time that optimising takes.
if (isShort) configure(folder, { ...settings, CMAKE_BUILD_TYPE: 'None', CMAKE_CXX_FLAGS: '-g1' });
else configureWithAddon(folder, settings);
if (isFuzzing || args.includes('--addon')) testAddon();
else testNative();
