// Installs the tarball with each package manager, on its default settings, and again from its lock file.
// usage: node scripts/package/test-managers.mjs [MANAGER…]
import assert from 'node:assert/strict';
import { rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { LOCAL_FILE } from '../prebuilds/store.mjs';
import { outputOf, run } from '../run.mjs';
import { checkSpanish, packSpanish, SPANISH } from './language.mjs';
import { fetchManager, MANAGERS } from './managers.mjs';
import { addBinaries, copyOfTree, emptyProject, pack, scratch } from './scratch.mjs';
import { check, checkAddon, SUBJECT } from './usage.mjs';

const tree = copyOfTree();
await addBinaries(tree);
const { tarball, files } = pack(tree);
const spanish = packSpanish();

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(MANAGERS)) {
  const env = fetchManager(name);
  const { program, add, restore, node = ['node'] } = MANAGERS[name];
  const options = { cwd: emptyProject(name), env };
  const title = `${program} ${outputOf(program, ['--version'], options).trim()}`;
  const checkInstalled = () => {
    checkAddon(options.cwd, `prebuilds/${LOCAL_FILE}`, { node, env });
    writeFileSync(join(options.cwd, 'cats.txt'), 'The cat sat on the mat.\n\n'.repeat(20_000));
    assert.match(outputOf(program, ['run', 'parse'], options), SUBJECT);
  };
  check(`${title} adds the tarball`, () => {
    // Yarn 1 finds its own lock file out of date after an absolute path.
    run(program, [...add, `featherparse@file:../${basename(tarball)}`], options);
    checkInstalled();
  });
  check(`${title} installs it from the lock file`, () => {
    for (const made of ['node_modules', '.yarn']) rmSync(join(options.cwd, made), { recursive: true, force: true });
    run(program, restore, options);
    checkInstalled();
  });
  check(`${title} adds a language`, () => {
    run(program, [...add, `${SPANISH}@file:../${spanish}`], options);
    // npm takes a script's options for its own, unless two dashes come first.
    checkSpanish([program, 'run', 'featherparse', ...(program === 'npm' ? ['--'] : [])], options);
  });
  if (program !== 'npm') continue;
  check(`${title} packs the same files`, () => assert.deepEqual(pack(tree, env).files, files));
  check(`${title} installs the command and a language globally`, () => {
    const prefix = join(scratch, `global-${name}`);
    run(program, ['install', '--global', '--prefix', prefix, tarball, join(scratch, spanish)], options);
    checkSpanish([join(prefix, 'bin/featherparse')], { cwd: scratch, env });
  });
}
