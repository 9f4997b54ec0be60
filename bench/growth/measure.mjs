// Runs one case at its two sizes, and prints what each cost beyond the loading of models and the making of input.
import { readFileSync, writeFileSync } from 'node:fs';
import { CASES } from './cases.mjs';

const [name, folder] = process.argv.slice(2);
const { size, prepare } = CASES[name];
const isLinux = process.platform === 'linux';
const peakKilobytes = () =>
  isLinux ? /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1] : process.resourceUsage().maxRSS;

const works = [await prepare(size, folder), await prepare(10 * size, folder)];
// Tables and compiled code are made on first use.
await (await prepare(Math.ceil(size / 4), folder))();
// This makes Linux forget the peak so far.
if (isLinux) writeFileSync('/proc/self/clear_refs', '5');
const baseline = peakKilobytes();
const costs = [];
for (const work of works) {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  costs.push({ seconds: (user + system) / 1e6, megabytes: (peakKilobytes() - baseline) / 1024 });
}
console.log(JSON.stringify(costs));
