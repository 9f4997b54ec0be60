// The package managers that the package is tried with. Each is fetched from the npm registry into the scratch folder.
import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { condaTool } from '../conda.mjs';
import { fail, run } from '../run.mjs';
import { scratch } from './scratch.mjs';

const NPM = { program: 'npm', add: ['install'], restore: ['ci'] };
const FROZEN = ['install', '--frozen-lockfile'];

/** `restore` installs from the lock file alone. `node` starts a script that can see the dependencies. */
export const MANAGERS = {
  npm10: { ...NPM, source: 'npm@10' },
  npm11: { ...NPM, source: 'npm@11' },
  npm12: { ...NPM, source: 'npm@12', needsNewNode: true },
  pnpm: { source: 'pnpm', program: 'pnpm', add: ['add'], restore: FROZEN },
  yarn1: { source: 'yarn@1', program: 'yarn', add: ['add'], restore: FROZEN },
  yarn: {
    source: '@yarnpkg/cli-dist',
    program: 'yarn',
    add: ['add'],
    restore: ['install', '--immutable'],
    node: ['yarn', 'node'],
  },
  bun: { source: 'bun', program: 'bun', add: ['add'], restore: FROZEN },
};

/** Gives the environment in which the manager's program is the first on the PATH. */
export function fetchManager(name) {
  if (!Object.hasOwn(MANAGERS, name))
    fail(`There is no manager ${name}. They are ${Object.keys(MANAGERS).join(', ')}.`);
  const { source, program, needsNewNode } = MANAGERS[name];
  const cwd = join(scratch, `manager-${name}`);
  mkdirSync(cwd);
  // The install scripts of pnpm and Bun put their programs in place.
  writeFileSync(join(cwd, 'package.json'), JSON.stringify({ private: true, allowScripts: { [program]: true } }));
  run('npm', ['install', '--no-audit', '--no-fund', '--loglevel=error', '--ignore-scripts=false', source], { cwd });
  const isTooOld = needsNewNode && Number.parseInt(process.versions.node, 10) < 24;
  const node = isTooOld ? [join(condaTool('node-newest', 'nodejs'), 'bin')] : [];
  // A user's shell has none of the settings that `npm run` hands down.
  const handedDown = Object.keys(process.env).filter((key) => /^npm_(?!config_nodedir)/.test(key));
  return {
    ...Object.fromEntries(handedDown.map((key) => [key, undefined])),
    PATH: [join(cwd, 'node_modules/.bin'), ...node, process.env.PATH].join(delimiter),
  };
}
