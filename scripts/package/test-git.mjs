// Installs from a git URL, compiles the addon as training's error says, and uses it. The repository is a temporary
// one, made from the working tree.
// usage: node scripts/package/test-git.mjs [npm10|npm11|npm12]
import { pathToFileURL } from 'node:url';
import { run } from '../run.mjs';
import { fetchManager } from './managers.mjs';
import { copyOfTree, install } from './scratch.mjs';
import { check, checkMissingAddon, checkUsage } from './usage.mjs';

const [manager = 'npm12'] = process.argv.slice(2);
const env = fetchManager(manager);

const tree = copyOfTree();
const git = (...args) =>
  run('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.org', ...args], { cwd: tree });
git('init', '--quiet');
git('add', '--all');
git('commit', '--quiet', '--no-gpg-sign', '--message', 'Copy the working tree');

const project = install('project', `git+${pathToFileURL(tree)}`, ['--allow-git=root'], env);
check("the command in training's error compiles the addon", () => {
  run('npm', checkMissingAddon(project), { cwd: project, env });
});
checkUsage(project, 'build/Release/featherparse.node');
