// Compiles the addon of an installed package. It ships, and runs as `npm run compile`, which supplies node-gyp.
// The package has no binding.gyp at its top: `npm ci` and Yarn would compile on seeing one, despite "gypfile": false.
const { execSync } = require('node:child_process');
const { cpSync, mkdirSync, renameSync, rmSync } = require('node:fs');
const { join } = require('node:path');

const at = (path) => join(__dirname, '../..', path);
const work = at('build/source');

rmSync(work, { recursive: true, force: true });
cpSync(at('native'), join(work, 'native'), { recursive: true });
cpSync(at('dist/addon.gyp'), join(work, 'binding.gyp'));
execSync('node-gyp rebuild', { cwd: work, stdio: 'inherit', env: { JOBS: 'max', ...process.env } });
mkdirSync(at('build/Release'), { recursive: true });
renameSync(join(work, 'build/Release/featherparse.node'), at('build/Release/featherparse.node'));
rmSync(work, { recursive: true });
