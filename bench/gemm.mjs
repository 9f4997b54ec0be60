// The float GEMM on the shapes that train a BiLSTM, beside OpenBLAS on the same instruction set and one core.
// usage: node bench/gemm.mjs [--kernel avx2] [--seconds 1]
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { isInstalled, machine, run, scratch, target } from './support.mjs';

/** Left to itself, OpenBLAS falls back to slow code on a CPU that it does not know. */
const OPENBLAS_CORES = { avx512: 'SkylakeX', avx2: 'Haswell' };

const { values } = parseArgs({ options: { kernel: { type: 'string' }, seconds: { type: 'string', default: '1' } } });
const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

if (!isInstalled('OpenBLAS', ['pkg-config', '--exists', 'openblas'])) process.exit();
const openBlas = (...options) => run(['pkg-config', ...options, 'openblas']).stdout.trim();
const program = join(scratch, 'gemm');
run([
  process.env.CXX ?? 'c++',
  ...['-std=c++20', '-O2', '-pthread', '-I', inProject('native'), '-o', program],
  ...[inProject('bench/gemm.cpp'), inProject('build/cmake/libcore.a')],
  ...openBlas('--cflags', '--libs').split(/\s+/),
]);

const kernel = values.kernel ?? run([program]).stdout.split('\n')[0];
const wantedCore = OPENBLAS_CORES[kernel];
if (wantedCore) process.env.OPENBLAS_CORETYPE = wantedCore;
const products = run([program, kernel, values.seconds])
  .stdout.trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const [{ core }] = products;
if (wantedCore && core !== wantedCore) throw new Error(`OpenBLAS ran its ${core} code, not ${wantedCore}`);

const printRow = (name, shape, cells) =>
  console.log(name.padEnd(28) + shape.padEnd(24) + cells.map((cell) => cell.padStart(10)).join(''));
console.log(`${machine}; kernel ${kernel}, OpenBLAS ${openBlas('--modversion')} with core ${core}\n`);
printRow('GFLOPS', 'rows × depth × columns', ['OpenBLAS', 'float', 'bfloat16']);
for (const { name, shape, ...speeds } of products) {
  const cells = [speeds.openBlas, speeds.floats, speeds.bfloat16].map((speed) => (speed ? speed.toFixed(1) : '-'));
  printRow(name, shape.join(' × '), cells);
}
console.log();
for (const { name, ...speeds } of products) {
  target(`${name}, times OpenBLAS`, speeds.floats / speeds.openBlas, { atLeast: 0.75 });
}
