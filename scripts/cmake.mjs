import { availableParallelism } from 'node:os';
import { run, runTool } from './run.mjs';

const flags = (prefix, settings) => Object.entries(settings).map(([name, value]) => `${prefix}${name}=${value}`);

/** Configures a build that has no addon. */
export function configure(folder, settings) {
  run('cmake', ['-B', folder, ...flags('-D', { CMAKE_BUILD_TYPE: 'Release', ...settings })]);
}

export function configureWithAddon(folder, settings) {
  runTool('cmake-js', 'configure', '--out', folder, '--log-level', 'warn', ...flags('--CD', settings));
}

export function build(folder, targets) {
  const jobs = String(availableParallelism());
  run('cmake', ['--build', folder, '--config', 'Release', '--parallel', jobs, '--target', ...targets]);
}
