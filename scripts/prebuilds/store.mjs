// The folder prebuilds/: each binary has beside it a record of its own hash and that of its sources.
import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from '../run.mjs';
import { hashSources } from './sources.mjs';

export const PREBUILDS = join(root, 'prebuilds');

const libc = existsSync('/etc/alpine-release') ? '.musl' : '.glibc';
/** The binary that node-gyp-build loads on this machine. */
export const LOCAL_FILE = `${process.platform}-${process.arch}/featherparse${process.platform === 'linux' ? libc : ''}.node`;

function recordOf(path, sources) {
  const binary = createHash('sha256').update(readFileSync(path)).digest('hex');
  return `${JSON.stringify({ sources, binary }, null, 2)}\n`;
}

/** Copies `built` to `file` under prebuilds/. */
export function storePrebuild(built, file, sourcesHash) {
  const path = join(PREBUILDS, file);
  mkdirSync(dirname(path), { recursive: true });
  // Overwriting an addon crashes a process that has it loaded.
  rmSync(path, { force: true });
  copyFileSync(built, path);
  writeFileSync(`${path}.json`, recordOf(path, sourcesHash));
  console.error(`Wrote prebuilds/${file}`);
}

export function storedPrebuilds() {
  return readdirSync(PREBUILDS, { recursive: true })
    .filter((file) => file.endsWith('.node'))
    .map((file) => file.replaceAll('\\', '/'));
}

export function stalePrebuilds() {
  const sources = hashSources();
  return storedPrebuilds().filter((file) => {
    const path = join(PREBUILDS, file);
    return !existsSync(`${path}.json`) || readFileSync(`${path}.json`, 'utf8') !== recordOf(path, sources);
  });
}
