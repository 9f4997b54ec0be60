// Builds this platform's binary with prebuildify, in a copy of the sources, since node-gyp deletes build/.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import prebuildify from 'prebuildify';
import { root } from '../run.mjs';
import { copySources, hashSources } from './sources.mjs';
import { LOCAL_FILE, storePrebuild } from './store.mjs';

const folder = join(root, 'build/prebuildify');
rmSync(folder, { recursive: true, force: true });
copySources(folder);
process.env.JOBS ??= 'max';
await promisify(prebuildify)({
  cwd: folder,
  napi: true,
  targets: [process.versions.node],
  strip: true,
  tagLibc: process.platform === 'linux',
});
storePrebuild(join(folder, 'prebuilds', LOCAL_FILE), LOCAL_FILE, hashSources(folder));
