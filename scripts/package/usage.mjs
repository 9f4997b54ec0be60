// What users do with an installation, each checked. `project` is a folder that `install` made.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { outputOf, root, run } from '../run.mjs';

export function check(name, action) {
  action();
  console.log(`ok  ${name}`);
}

const SENTENCE = 'The cat sat on the mat.';
export const SUBJECT = /^2\tcat\tcat\tNOUN\t[^\t]+\t[^\t]+\t3\tnsubj\t/m;

const node = (cwd, ...args) => outputOf(process.execPath, args, { cwd });
const npx = (cwd, ...args) => outputOf('npx', ['--no', '--', 'featherparse', ...args], { cwd });

function failureOf(cwd, ...args) {
  const { status, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  assert.equal(status, 1, stderr);
  return stderr;
}

function compile(project) {
  const nodeTypes = { types: ['node'], typeRoots: [join(root, 'node_modules/@types')] };
  const compilerOptions = { strict: true, module: 'node16', target: 'es2022', skipLibCheck: false, ...nodeTypes };
  const files = ['imports.mts', 'requires.cts', 'web.mts'];
  writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions, files }));
  run('npm', ['exec', '--no', '--', 'tsc', '--project', project]);
}

function checkThreads(project) {
  // Long enough to be cut into batches for both threads.
  writeFileSync(join(project, 'long.txt'), `${readFileSync(join(project, 'sample.txt'), 'utf8')}\n`.repeat(2000));
  const [one, two] = ['1', '2'].map((threads) => npx(project, 'parse', 'long.txt', '--threads', threads));
  assert.match(one, /\tferry\t/);
  assert.ok(one === two, 'two threads gave other trees than one');
}

/** Each has a library that is loaded on first use. */
function checkFormats(project) {
  const files = { 'cat.md': `*${SENTENCE}*`, 'cat.html': `<p>${SENTENCE}`, 'cat.csv': `id,text\n1,${SENTENCE}` };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(project, name), content);
  const trees = npx(project, 'parse', ...Object.keys(files));
  assert.equal(trees.match(new RegExp(SUBJECT, 'gm')).length, 3);
}

function checkStudy(project) {
  const trees = npx(project, 'parse', 'sample.txt');
  mkdirSync(join(project, 'treebank'));
  for (const part of ['train', 'test']) writeFileSync(join(project, `treebank/xx-${part}.conllu`), trees);
  npx(project, ...'study lighter treebank --tables 4 --epochs 1 --run-seconds 0.001 -o study'.split(' '));
  const report = readFileSync(join(project, 'study/report.html'), 'utf8');
  assert.match(report, /<table/);
  assert.match(report, /@observablehq\/plot/);
}

function checkPlayground(project) {
  npx(project, 'playground', '--models', 'en', '-o', 'site');
  const files = ['index.html', 'playground.js', 'playground.css', 'playground-worker.js', 'featherparse.wasm'];
  for (const file of [...files, 'models/en.safetensors']) assert.ok(existsSync(join(project, 'site', file)), file);
}

function checkBundles(project) {
  const bundle = (entry, outfile, options) =>
    buildSync({ absWorkingDir: project, entryPoints: [entry], outfile, bundle: true, platform: 'node', ...options });
  bundle('requires.cjs', 'out/external.cjs', { external: ['featherparse'] });
  bundle('imports.mjs', 'out/external.mjs', { external: ['featherparse'], format: 'esm' });
  bundle('requires.cjs', 'out/inlined.cjs', { logLevel: 'error' });
  assert.match(node(project, 'out/external.cjs'), SUBJECT);
  assert.match(node(project, 'out/external.mjs'), SUBJECT);
  assert.match(failureOf(project, 'out/inlined.cjs'), /FeatherparseError: .*--external:featherparse/);
}

/** `binary` is the addon that must load, as a path in the package. */
export function checkAddon(project, binary, { node: [program, ...prefix] = [process.execPath], env } = {}) {
  run(program, [...prefix, 'probe.cjs', 'probe.json', 'sample.txt', 'en'], { cwd: project, env });
  const found = JSON.parse(readFileSync(join(project, 'probe.json'), 'utf8'));
  assert.ok(found.binary.endsWith(`node_modules/featherparse/${binary}`), found.binary);
  assert.equal(found.nativeError, 'expected a typed array of another kind');
}

export function checkUsage(project, binary) {
  check(`the addon is ${binary}`, () => checkAddon(project, binary));
  check('the types compile', () => compile(project));
  check('import', () => assert.match(node(project, 'imports.mjs'), SUBJECT));
  check('require', () => assert.match(node(project, 'requires.cjs'), SUBJECT));
  check('featherparse/web', () => assert.match(node(project, 'web.mjs'), SUBJECT));
  check('npx featherparse', () => {
    writeFileSync(join(project, 'cat.txt'), SENTENCE);
    assert.match(npx(project, 'parse', 'cat.txt'), SUBJECT);
  });
  check('Markdown, HTML and CSV', () => checkFormats(project));
  check('two threads', () => checkThreads(project));
  check("a study's report", () => checkStudy(project));
  check('the playground', () => checkPlayground(project));
  check('esbuild bundles', () => checkBundles(project));
}

/** Gives the arguments of the npm command that training's error recommends. */
export function checkMissingAddon(project) {
  const cli = 'node_modules/featherparse/dist/cli/main.js';
  const trees = node(project, cli, 'parse', 'sample.txt');
  assert.match(trees, /\tferry\t/);
  writeFileSync(join(project, 'sample.conllu'), trees);
  const error = failureOf(project, cli, 'train', '--train', 'sample.conllu', '-o', 'never.safetensors');
  assert.ok(error.includes(`for ${process.platform}-${process.arch}`), error);
  const [, folder] = /run: npm run compile --prefix "(.*)"/.exec(error) ?? assert.fail(error);
  assert.equal(folder, join(project, 'node_modules/featherparse'));
  return ['run', 'compile', '--prefix', folder];
}
