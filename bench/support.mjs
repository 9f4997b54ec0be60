import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const CLI = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
export const scratch = mkdtempSync(join(tmpdir(), 'featherparse-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

const canPin = spawnSync('taskset', ['-c', '0', 'true']).status === 0;
export const machine = `${cpus()[0].model}, Node ${process.version}, ${canPin ? 'pinned to one core' : 'not pinned'}`;

/** Runs a program, on one core unless `pinned` is false. Gives its output and wall time, and throws if it fails. */
export function run(command, { pinned = true } = {}) {
  const [program, ...args] = pinned && canPin ? ['taskset', '-c', '0', ...command] : command;
  const started = performance.now();
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: 'utf8', maxBuffer: 2 ** 28 });
  if (status !== 0) throw new Error(`${command.join(' ')} failed: ${error?.message ?? stderr}`);
  return { stdout, stderr, seconds: (performance.now() - started) / 1000 };
}

const REPORT_MEMORY = fileURLToPath(new URL('report-memory.cjs', import.meta.url));

/** Runs the command line, and also gives its peak resident memory. */
export function featherparse(args, options) {
  const result = run([process.execPath, '--require', REPORT_MEMORY, CLI, ...args], options);
  return { ...result, megabytes: Number(/peak-kilobytes (\d+)/.exec(result.stderr)[1]) / 1024 };
}

/** Whether a peer's command runs. If not, says that the peer is skipped. */
export function isInstalled(name, command) {
  const found = spawnSync(command[0], command.slice(1)).status === 0;
  if (!found) console.log(`${name} is not installed, so it is skipped.`);
  return found;
}

/** The `# text` lines as running text, with a blank line at each new paragraph or document. */
export function textOf(conllu) {
  let text = '';
  for (const sentence of conllu.trimEnd().split('\n\n')) {
    if (/^# new(par|doc)/m.test(sentence)) text += '\n\n';
    text += /^# text = (.*)/m.exec(sentence)[1] + (/SpaceAfter=No[^\t\n]*$/.test(sentence) ? '' : ' ');
  }
  return text;
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const countWords = (conllu) => conllu.match(/^\d+\t/gm)?.length ?? 0;
const whole = (value) => Math.round(value).toLocaleString('en-US');

export function printSpeeds(speeds) {
  for (const [name, values] of Object.entries(speeds).filter(([, each]) => each.length > 0)) {
    const range = `${whole(Math.min(...values))} to ${whole(Math.max(...values))}`;
    console.log(`${name.padEnd(36)}${whole(mean(values)).padStart(10)} words a second (${range})`);
  }
}

/** Prints a figure beside its target. A miss makes the exit status 1. */
export function target(name, value, { atLeast = -Infinity, atMost = Infinity }) {
  const met = value >= atLeast && value <= atMost;
  const goal = atMost === Infinity ? `at least ${atLeast}` : `at most ${atMost}`;
  console.log(`${name.padEnd(46)}${value.toFixed(2).padStart(8)}  (${goal}: ${met ? 'met' : 'MISSED'})`);
  if (!met) process.exitCode = 1;
}
