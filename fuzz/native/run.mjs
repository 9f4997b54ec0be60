// Builds the libFuzzer targets with ASan and UBSan, and runs them: `[--minutes N] [text] [model]`. It needs clang with
// its runtime (on Debian, clang and libclang-rt-dev). The inputs that it grows stay in build/fuzz/corpus/, and one that
// fails is saved in build/fuzz/; give that file to build/fuzz/fuzz_TARGET to see the failure again.
import { mkdirSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { build, configure } from '../../scripts/cmake.mjs';
import { fail, root, run } from '../../scripts/run.mjs';
import { SEEDS } from './seeds.mjs';

const { values, positionals } = parseArgs({
  options: { minutes: { type: 'string', default: '20' } },
  allowPositionals: true,
});
const targets = positionals.length > 0 ? positionals : Object.keys(SEEDS);
const seconds = Math.ceil(60 * Number(values.minutes));
if (!(seconds > 0) || !targets.every((target) => Object.hasOwn(SEEDS, target))) {
  fail(`Usage: npm run fuzz:native -- [--minutes N] [${Object.keys(SEEDS).join('] [')}]`);
}

process.chdir(root);
const folder = 'build/fuzz';
configure(folder, { CMAKE_CXX_COMPILER: 'clang++', FEATHERPARSE_SANITIZERS: 'fuzzer-no-link,address,undefined' });
build(
  folder,
  targets.map((target) => `fuzz_${target}`),
);

for (const target of targets) {
  const corpus = `${folder}/corpus/${target}`;
  mkdirSync(corpus, { recursive: true });
  for (const [index, seed] of SEEDS[target].entries()) writeFileSync(`${corpus}/seed-${index}`, seed);
  run(`${folder}/fuzz_${target}`, [
    corpus,
    `-max_total_time=${seconds}`,
    `-artifact_prefix=${folder}/${target}-`,
    `-max_len=${target === 'text' ? 1500 : 128}`,
    // With so many features, choosing inputs by entropy would take most of the time.
    '-entropic=0',
    '-timeout=30',
    '-malloc_limit_mb=256',
    '-print_final_stats=1',
  ]);
}
