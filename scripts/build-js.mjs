// Builds dist/. It is also npm's `prepare` script, so it must not install anything.
import { chmodSync, copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run, runTool } from './run.mjs';

runTool('tsc');
run(process.execPath, ['scripts/bundle-plots.mjs']);
run(process.execPath, ['scripts/bundle-web.mjs']);
run(process.execPath, ['scripts/bundle-playground.mjs']);
chmodSync(join(root, 'dist/cli/main.js'), 0o755);
// For scripts/package/compile.cjs.
copyFileSync(join(root, 'binding.gyp'), join(root, 'dist/addon.gyp'));
