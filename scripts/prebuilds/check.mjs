// Stops `npm pack` if an addon is stale. With `--complete`, as before `npm publish`, also if one is missing, or the
// WebAssembly core is stale.
import { fail } from '../run.mjs';
import { isCurrent } from '../wasm/sources.mjs';
import { stalePrebuilds, storedPrebuilds } from './store.mjs';
import { TARGETS } from './targets.mjs';

const stale = stalePrebuilds();
if (stale.length > 0) {
  fail(
    `These binaries in prebuilds/ were not built from the present sources: ${stale.join(', ')}.\n` +
      'Run "npm run prebuilds:all", or delete them.',
  );
}

function complain(message) {
  if (process.argv.includes('--complete')) fail(message);
  console.error(message);
}

if (!isCurrent()) complain('prebuilds/wasm was built from earlier sources. Run "npm run build:wasm".');

const stored = storedPrebuilds();
const missing = Object.keys(TARGETS).filter((name) => !stored.includes(TARGETS[name].file));
if (missing.length > 0) {
  complain(`There is no binary for ${missing.join(', ')}. Run "npm run prebuilds:all" to build them.`);
}
