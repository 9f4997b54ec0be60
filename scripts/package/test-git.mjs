// Installs from a git URL, which compiles the addon from binding.gyp, and uses it. The repository is a temporary one,
// made from the working tree.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { run } from '../run.mjs';
import { copyOfTree, install } from './scratch.mjs';
import { check, checkAddon, checkMissingAddon, checkUsage } from './usage.mjs';

const COMPILED = 'build/Release/featherparse.node';
process.env.JOBS ??= 'max';

const tree = copyOfTree();
const git = (...args) =>
  run('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.org', ...args], { cwd: tree });
git('init', '--quiet');
git('add', '--all');
git('commit', '--quiet', '--no-gpg-sign', '--message', 'Copy the working tree');

const project = install('project', `git+${pathToFileURL(tree)}`, ['--ignore-scripts=false']);
checkUsage(project, COMPILED);
check("the command in the loader's error compiles a missing addon", () => {
  rmSync(join(project, 'node_modules/featherparse/build'), { recursive: true });
  run('npm', checkMissingAddon(project), { cwd: project });
  checkAddon(project, COMPILED);
});
