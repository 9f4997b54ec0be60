// Two threads against one, file to file with start-up, and the main thread's share of the work. It needs two idle cores.
// usage: node bench/threads.mjs [--rounds 3] [--scale 1]
import { createHash } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { cpus, devNull } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CLI, printSpeeds, run, scratch, target } from './support.mjs';
import { corpusFile, median, rounds } from './throughput/inputs.mjs';

const REPORT_CPU = fileURLToPath(new URL('throughput/report-cpu.cjs', import.meta.url));
const output = join(scratch, 'output');

/** With `discards`, the output goes to the null device, which leaves the file system out. */
function parse(path, threads, { discards = false } = {}) {
  const command = [
    process.execPath,
    '--require',
    REPORT_CPU,
    CLI,
    'parse',
    path,
    '--threads',
    threads,
    '-o',
    discards ? devNull : output,
  ];
  const { seconds, stderr } = run(command, { pinned: false });
  const [main, all] = /cpu-seconds (\S+) (\S+)/.exec(stderr).slice(1).map(Number);
  if (discards) return { seconds, main, all };
  const hash = createHash('sha256').update(readFileSync(output)).digest('hex');
  rmSync(output);
  return { seconds, main, all, hash };
}

console.log(`${cpus()[0].model}, Node ${process.version}`);
for (const format of ['text', 'conllu']) {
  const [small, large] = [corpusFile(format, 1), corpusFile(format, 10)];
  const runs = Array.from({ length: rounds }, () => ({
    one: parse(large.path, '1'),
    two: parse(large.path, '2'),
    oneDiscarding: parse(large.path, '1', { discards: true }),
    twoDiscarding: parse(large.path, '2', { discards: true }),
    short: parse(small.path, '2'),
  }));
  const speeds = (name) => runs.map((each) => large.words / each[name].seconds);
  // The difference between a long run and a short one leaves start-up out.
  const share = median(runs.map(({ two, short }) => (two.main - short.main) / (two.all - short.all)));
  const outputs = new Set(runs.flatMap(({ one, two }) => [one.hash, two.hash]));

  console.log(`\n${format}, ${large.words} words; the main thread does ${(100 * share).toFixed(1)}% of the work`);
  printSpeeds({ 'One thread': speeds('one'), 'Two threads': speeds('two') });
  target('Two threads, times one', median(speeds('two')) / median(speeds('one')), { atLeast: 1.8 });
  target('The same, discarding the output', median(speeds('twoDiscarding')) / median(speeds('oneDiscarding')), {
    atLeast: 1.8,
  });
  target('Different outputs', outputs.size, { atMost: 1 });
  target("Eight cores, times one, by Amdahl's law", 1 / (share + (1 - share) / 8), { atLeast: 6 });
  console.log(`A billion words take ${(1e9 / median(speeds('one')) / 60).toFixed(1)} core-minutes.`);
  rmSync(large.path);
}
