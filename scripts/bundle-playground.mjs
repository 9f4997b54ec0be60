// Builds dist/playground/: all of the playground's site but the models.
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { bundle } from './bundle.mjs';
import { root } from './run.mjs';

const at = (name) => join(root, 'dist/playground', name);
const target = 'es2022';

mkdirSync(at('.'), { recursive: true });
// Not a module, so that it runs from the disk too, and can say that it needs a server.
writeFileSync(at('playground.js'), bundle('playground/page/main.ts', { format: 'iife', target }));
writeFileSync(at('playground-worker.js'), bundle('playground/worker/main.ts', { format: 'esm', target }));
writeFileSync(at('playground.css'), bundle('playground/styles/main.css', {}));
for (const file of ['playground/index.html', 'playground/icon.svg', 'dist/web/featherparse.wasm']) {
  copyFileSync(join(root, file), at(basename(file)));
}
