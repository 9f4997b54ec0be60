// Packs a copy of the tree, installs the tarball with --ignore-scripts, and uses it. The binaries are those in
// prebuilds/. Where this platform's is missing, or any is stale, the development build is packed in their place.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { hashSources } from '../prebuilds/sources.mjs';
import { LOCAL_FILE, PREBUILDS, stalePrebuilds, storedPrebuilds } from '../prebuilds/store.mjs';
import { fail, root, runTool } from '../run.mjs';
import { copyOfTree, install, pack } from './scratch.mjs';
import { check, checkMissingAddon, checkUsage } from './usage.mjs';

const MAX_BYTES = 45e6;
const SHIPPED = [
  /^(package\.json|README\.md|LICENSE|binding\.gyp)$/,
  /^dist\/.*\.(js|d\.ts)$/,
  /^native\/.*\.(cpp|h|inc|gypi)$/,
  /^models\//,
  /^prebuilds\/[^/]+\/[^/]+\.node$/,
];

async function addBinaries(tree) {
  if (storedPrebuilds().includes(LOCAL_FILE) && stalePrebuilds().length === 0) {
    return cpSync(PREBUILDS, join(tree, 'prebuilds'), { recursive: true });
  }
  const built = join(root, 'build/Release/featherparse.node');
  if (!existsSync(built)) fail('There is no binary to pack. Run "npm run build" or "npm run prebuilds".');
  console.log('The development build stands in for the prebuilt binaries.');
  const { storePrebuild } = await import(pathToFileURL(join(tree, 'scripts/prebuilds/store.mjs')));
  storePrebuild(built, LOCAL_FILE, hashSources(tree));
}

const tree = copyOfTree();
await addBinaries(tree);
const { tarball, bytes, files } = pack(tree);

check(`the tarball has ${files.length} files in ${(bytes / 1e6).toFixed(1)} MB`, () => {
  assert.ok(bytes < MAX_BYTES);
  const strays = files.filter((file) => !SHIPPED.some((pattern) => pattern.test(file)));
  assert.deepEqual(strays, []);
});
check('publint', () => runTool('publint', 'run', tarball, '--strict'));
check('Are the Types Wrong', () => runTool('attw', tarball, '--no-definitely-typed', '--format', 'ascii'));

const project = install('project', tarball, ['--ignore-scripts']);
checkUsage(project, `prebuilds/${LOCAL_FILE}`);
check('without a binary, the error names the platform and the command', () => {
  rmSync(join(project, 'node_modules/featherparse/prebuilds'), { recursive: true });
  checkMissingAddon(project);
});
check('npm pack refuses a stale binary', () => {
  appendFileSync(join(tree, 'native/kernels/kernels.h'), '\n');
  const { status, stderr } = spawnSync('npm pack --ignore-scripts=false', { cwd: tree, shell: true, encoding: 'utf8' });
  assert.notEqual(status, 0);
  assert.match(stderr, /not built from the present sources/);
});
check('the models come with their licence and cards', () => {
  for (const file of readdirSync(join(root, 'models'))) assert.ok(files.includes(`models/${file}`), file);
  assert.match(files.join('\n'), /^models\/.*licen[cs]e/im);
});
