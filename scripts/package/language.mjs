// Installing a language's package beside featherparse.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { outputOf, root } from '../run.mjs';
import { scratch } from './scratch.mjs';

const SUBJECT = /^2\tgato\tgato\tNOUN\t[^\t]+\t[^\t]+\t3\tnsubj\t/m;
export const SPANISH = 'featherparse-es';

/** Gives the tarball's name in the scratch folder. */
export function packSpanish() {
  const args = ['pack', '--silent', '--pack-destination', scratch];
  return outputOf('npm', args, { cwd: join(root, 'languages/es') }).trim();
}

/** `command` starts featherparse's command line. */
function parseSpanish([program, ...prefix], { cwd, env }) {
  writeFileSync(join(cwd, 'gato.txt'), 'El gato duerme en la cocina.');
  const options = { cwd, env: { ...process.env, ...env }, encoding: 'utf8', shell: process.platform === 'win32' };
  return spawnSync(program, [...prefix, 'parse', '--model', 'es', 'gato.txt'], options);
}

export function checkSpanishIsMissing(command, options) {
  const { status, stderr } = parseSpanish(command, options);
  assert.equal(status, 1);
  assert.ok(stderr.includes(`npm install ${SPANISH}`), stderr);
}

export function checkSpanish(command, options) {
  const { stdout, stderr } = parseSpanish(command, options);
  assert.match(stdout, SUBJECT, stderr);
}
