// Cross-builds the native tests for arm64 and runs them under QEMU, which compares the NEON kernels with the scalar
// ones. On Debian it needs the packages g++-aarch64-linux-gnu and qemu-user. `--kernels` builds only the kernels and
// their tests, in a tenth of the time.
import { build, configure } from './cmake.mjs';
import { run } from './run.mjs';

const folder = 'build/arm64';
const target = process.argv.includes('--kernels') ? 'kernel_tests' : 'native_tests';
const settings = {
  CMAKE_SYSTEM_NAME: 'Linux',
  CMAKE_SYSTEM_PROCESSOR: 'aarch64',
  CMAKE_CXX_COMPILER: 'aarch64-linux-gnu-g++',
  CMAKE_EXE_LINKER_FLAGS: '-static',
  FEATHERPARSE_WERROR: 'ON',
};
configure(folder, settings);
build(folder, [target]);
run('qemu-aarch64', [`${folder}/${target}`]);
