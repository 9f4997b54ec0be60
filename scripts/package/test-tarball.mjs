// Packs a copy of the tree, installs the tarball with npm, and uses it.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { appendFileSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { LOCAL_FILE } from '../prebuilds/store.mjs';
import { root, run, runTool } from '../run.mjs';
import { checkSpanish, checkSpanishIsMissing, packSpanish } from './language.mjs';
import { addBinaries, copyOfTree, install, pack } from './scratch.mjs';
import { check, checkMissingAddon, checkUsage } from './usage.mjs';

const MAX_BYTES = 45e6;
const SHIPPED = [
  /^(package\.json|README\.md|LICENSE|NOTICE\.md|dist\/addon\.gyp|scripts\/package\/compile\.cjs)$/,
  /^dist\/.*\.(js|d\.ts)$/,
  /^dist\/web\/(package\.json|featherparse\.wasm)$/,
  /^dist\/playground\/[\w-]+\.(html|css|svg|wasm)$/,
  /^native\/.*\.(cpp|h|inc|cjs)$/,
  /^models\//,
  /^prebuilds\/[^/]+\/[^/]+\.node$/,
];

const tree = copyOfTree();
await addBinaries(tree);
const { tarball, bytes, files } = pack(tree);

check(`the tarball has ${files.length} files in ${(bytes / 1e6).toFixed(1)} MB`, () => {
  assert.ok(bytes < MAX_BYTES);
  const strays = files.filter((file) => !SHIPPED.some((pattern) => pattern.test(file)));
  assert.deepEqual(strays, []);
});
check('publint', () => runTool('publint', 'run', tarball, '--strict'));
check('Are the Types Wrong', () => {
  // featherparse/web is an ES module on purpose.
  runTool('attw', tarball, '--no-definitely-typed', '--format', 'ascii', '--ignore-rules', 'cjs-resolves-to-esm');
});

const project = install('project', tarball, ['--ignore-scripts=false']);
check('neither it nor a dependency has an install script', () => {
  assert.doesNotMatch(readFileSync(join(project, 'package-lock.json'), 'utf8'), /hasInstallScript/);
});
checkUsage(project, `prebuilds/${LOCAL_FILE}`);
check('a language is named when missing, and found once installed', () => {
  const command = [process.execPath, 'node_modules/featherparse/dist/cli/main.js'];
  checkSpanishIsMissing(command, { cwd: project });
  run('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', `../${packSpanish()}`], { cwd: project });
  checkSpanish(command, { cwd: project });
});
check('without a binary, WebAssembly parses, and training names the platform and the command', () => {
  rmSync(join(project, 'node_modules/featherparse/prebuilds'), { recursive: true });
  checkMissingAddon(project);
});
check('npm pack refuses a stale binary', () => {
  appendFileSync(join(tree, 'native/kernels/kernels.h'), '\n');
  const { status, stderr } = spawnSync('npm pack --ignore-scripts=false', { cwd: tree, shell: true, encoding: 'utf8' });
  assert.notEqual(status, 0);
  assert.match(stderr, /not built from the present sources/);
});
check('the licences, notices and model cards are there', () => {
  for (const file of ['LICENSE', 'NOTICE.md']) assert.ok(files.includes(file), file);
  for (const file of readdirSync(join(root, 'models'))) assert.ok(files.includes(`models/${file}`), file);
  assert.match(files.join('\n'), /^models\/.*licen[cs]e/im);
});
