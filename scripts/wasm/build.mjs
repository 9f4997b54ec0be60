// Compiles the core to WebAssembly, with Emscripten from conda-forge, and replaces the committed binary.
// With `--check` it leaves that alone, and fails if the same sources gave other bytes.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { condaTool } from '../conda.mjs';
import { fail, root, run } from '../run.mjs';
import { COMMITTED, hashSources, RECORD, SOURCES } from './sources.mjs';

const BUILT = 'build/wasm/featherparse.wasm';
const FEATURES = ['-msimd128', '-fwasm-exceptions', '-sSUPPORT_LONGJMP=0'];
const COMPILING = [
  ...['-std=c++20', '-DNDEBUG', '-ffp-contract=off', '-Inative'],
  ...['-Wall', '-Wextra', '-Wshadow', '-Wno-bitwise-instead-of-logical', ...(process.env.CI ? ['-Werror'] : [])],
];
const LINKING = [
  ...['--no-entry', '-sSTANDALONE_WASM', '-sALLOW_MEMORY_GROWTH', '-sMAXIMUM_MEMORY=4GB', '-sSTACK_SIZE=1MB'],
  ...['-O1', '-Wl,--strip-all,--compress-relocations,--stack-first'],
  // conda-forge has libc and libc++ ready only in these variants, and others take minutes to build. Exceptions pass
  // through them, and `new` is that of libc++abi, which throws.
  ...['-nodefaultlibs', '-lstandalonewasm', '-lc++abi', '-lunwind', '-lmalloc', '-lnoexit'],
  ...['-lc++-noexcept', '-lc-debug', '-lcompiler_rt'],
];

process.chdir(root);
const tools = join(condaTool('emscripten', 'emscripten=4.0.9'), 'bin');
const env = { PATH: tools + delimiter + process.env.PATH };
const compiler = (...args) => run(join(tools, 'em++'), [...FEATURES, ...args], { env });

const sources = hashSources();
const KERNELS = 'native/kernels/wasm.cpp';
const others = SOURCES.filter((file) => file.endsWith('.cpp') && file !== KERNELS);
mkdirSync('build/wasm', { recursive: true });
writeFileSync('build/wasm/others.cpp', others.map((file) => `#include "../../${file}"\n`).join(''));
compiler(...COMPILING, '-O2', '-c', KERNELS, '-o', 'build/wasm/kernels.o');
compiler(...COMPILING, '-Os', '-c', 'build/wasm/others.cpp', '-o', 'build/wasm/others.o');
compiler('build/wasm/kernels.o', 'build/wasm/others.o', ...LINKING, '-o', 'build/wasm/core.wasm');

// The relaxed module travels inside the core. It has no data, and its stack is the far end of the core's.
compiler(...COMPILING, '-O2', '-mrelaxed-simd', '-c', KERNELS, '-o', 'build/wasm/relaxed.o');
const ALONE = ['--no-entry', '--import-memory', '--stack-first', '-zstack-size=4096', '--strip-all'];
run(join(tools, 'wasm-ld'), ['build/wasm/relaxed.o', ...ALONE, '-o', 'build/wasm/relaxed.wasm']);
run(join(tools, 'llvm-objcopy'), ['--add-section=relaxed=build/wasm/relaxed.wasm', 'build/wasm/core.wasm', BUILT]);

if (!process.argv.includes('--check')) {
  writeFileSync(COMMITTED, readFileSync(BUILT));
  writeFileSync(RECORD, sources);
} else if (!readFileSync(BUILT).equals(readFileSync(COMMITTED))) {
  const advice = 'Run "npm run build:wasm".';
  if (readFileSync(RECORD, 'utf8') === sources) fail(`prebuilds/wasm is not what its sources give. ${advice}`);
  console.error(`prebuilds/wasm was built from earlier sources, so it cannot be published. ${advice}`);
}
