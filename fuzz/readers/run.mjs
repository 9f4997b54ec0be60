// Fuzzes the readers, each in a process of its own, and exits with 1 after any finding. Run `npm run build` first.
// usage: node fuzz/readers/run.mjs [--minutes 1] [--seed 1] [conllu|jsonl|vectors|model|lexicon|patterns]
import { fork } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import fc from 'fast-check';

const TARGETS = ['conllu', 'jsonl', 'vectors', 'model', 'lexicon', 'patterns'];
const ROUND_INPUTS = 500;

/** Each round has a seed of its own, so `--minutes 0` with that seed runs just that round again. */
async function fuzz(target, minutes, firstSeed) {
  const folder = mkdtempSync(join(tmpdir(), 'featherparse-fuzz-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  const property = await (await import(`./${target}.mjs`))[`${target}Property`](folder);
  let [seed, inputs, findings] = [firstSeed, 0, 0];
  do {
    process.send(seed);
    const result = await fc.check(property, { seed, numRuns: ROUND_INPUTS });
    inputs += result.numRuns;
    if (result.failed) {
      findings++;
      console.log(`${target}, seed ${seed}: ${fc.stringify(result.counterexample).slice(0, 4000)}`);
      console.log(result.errorInstance.stack.slice(0, 4000));
    }
    seed++;
  } while (process.uptime() < 60 * minutes);
  const { user, system } = process.cpuUsage();
  const times = `${(process.uptime() / 60).toFixed(1)} min (${((user + system) / 6e7).toFixed(1)} of CPU)`;
  console.log(`${target}: ${inputs} inputs in ${times}, seeds ${firstSeed} to ${seed - 1}, ${findings} findings`);
  process.exitCode = findings > 0 ? 1 : 0;
}

/** Watches from outside, so that a crash in native code is reported with its seed too. */
function start(target, { minutes, seed }) {
  const child = fork(fileURLToPath(import.meta.url), ['--minutes', minutes, '--seed', seed, target]);
  let round = seed;
  process.once('SIGTERM', () => child.kill());
  child.on('message', (next) => {
    round = next;
  });
  child.on('exit', (status, signal) => {
    if (signal) console.log(`${target}, seed ${round}: ended by ${signal}`);
    if (status !== 0) process.exitCode = 1;
  });
}

const options = { minutes: { type: 'string', default: '1' }, seed: { type: 'string', default: '1' } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
if (!positionals.every((target) => TARGETS.includes(target))) throw new Error(`the targets are ${TARGETS.join(', ')}`);
if (process.send) await fuzz(positionals[0], Number(values.minutes), Number(values.seed));
else for (const target of positionals.length > 0 ? positionals : TARGETS) start(target, values);
