// Installs from a git URL, which compiles the addon from binding.gyp: once after --ignore-scripts, by the command that
// the loader's error gives, and once with scripts. The repository is a temporary one, made from the working tree.
import { pathToFileURL } from 'node:url';
import { run } from '../run.mjs';
import { copyOfTree, install } from './scratch.mjs';
import { check, checkMissingAddon, checkUsage } from './usage.mjs';

const COMPILED = 'build/Release/featherparse.node';
process.env.JOBS ??= 'max';

const tree = copyOfTree();
const git = (...args) =>
  run('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.org', ...args], { cwd: tree });
git('init', '--quiet');
git('add', '--all');
git('commit', '--quiet', '--no-gpg-sign', '--message', 'Copy the working tree');
const url = `git+${pathToFileURL(tree)}`;

const unbuilt = install('without-scripts', url, ['--ignore-scripts']);
check('the command in the error compiles the addon', () => run('npm', checkMissingAddon(unbuilt), { cwd: unbuilt }));
checkUsage(unbuilt, COMPILED);

checkUsage(install('with-scripts', url, ['--ignore-scripts=false']), COMPILED);
