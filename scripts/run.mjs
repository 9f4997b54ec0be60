import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

export function fail(message) {
  console.error(message);
  process.exit(1);
}

function runOrExit(program, args, { cwd = root, env }, stdout) {
  // On Windows npm is a batch file, which only a shell starts.
  const shell = process.platform === 'win32' && ['npm', 'npx'].includes(program);
  const result = spawnSync(program, shell ? args.map((arg) => `"${arg}"`) : args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['ignore', stdout, 2],
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    shell,
  });
  if (result.error) console.error(`Cannot run ${program}: ${result.error.message}`);
  if (result.status !== 0) process.exit(result.status ?? 1);
  return result.stdout;
}

/** Runs a program, by default in the project's root, its output on standard error, and exits if it fails. */
export function run(program, args, options = {}) {
  runOrExit(program, args, options, 2);
}

/** Like `run`, but gives the program's output. */
export const outputOf = (program, args, options = {}) => runOrExit(program, args, options, 'pipe');

/** Runs a development dependency's command. */
export const runTool = (name, ...args) => run('npm', ['exec', '--no', '--', name, ...args]);
