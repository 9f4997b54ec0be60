// Processor time and peak memory on awkward input, at one size and at ten times that. A process measures each case.
// usage: node bench/growth.mjs [PART_OF_A_NAME]
import { fileURLToPath } from 'node:url';
import { CASES } from './growth/cases.mjs';
import { machine, run, scratch, target } from './support.mjs';

const MEASURE = fileURLToPath(new URL('growth/measure.mjs', import.meta.url));
/** Below these, a figure is mostly noise: of the compiler, and of when the garbage is collected. */
const FLOOR = { seconds: 0.02, megabytes: 24 };

console.log(machine);
for (const [name, { size, quadratic }] of Object.entries(CASES)) {
  if (!name.includes(process.argv[2] ?? '')) continue;
  const [small, large] = JSON.parse(run([process.execPath, MEASURE, name, scratch], { pinned: false }).stdout);
  const figures = ({ seconds, megabytes }) => `${seconds.toFixed(3)} s and ${Math.round(megabytes)} MB`;
  const growth = (key) => large[key] / Math.max(small[key], FLOOR[key]);
  console.log(`\n${name}: ${figures(small)} at ${size}, then ${figures(large)}`);
  if (quadratic) {
    // Its larger size is the limit, so that is the most that one sentence can cost.
    target('Quadratic by nature: seconds at the limit', large.seconds, { atMost: 10 });
    target('Quadratic by nature: MB at the limit', large.megabytes, { atMost: 500 });
  } else {
    target('Processor time, ten times the size', growth('seconds'), { atMost: 20 });
    target('Peak memory, ten times the size', growth('megabytes'), { atMost: 15 });
  }
}
