// Builds dist/web/, which is featherparse/web: two ES modules with no imports, the WebAssembly core, and the types.
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundle } from './bundle.mjs';
import { root, runTool } from './run.mjs';

const at = (name) => join(root, 'dist/web', name);

runTool('tsc', '--project', 'src/web');
for (const name of ['index', 'worker']) {
  // Consoles and error messages show the names of classes.
  const options = { format: 'esm', target: 'es2022', minify: false, minifyWhitespace: true, minifySyntax: true };
  writeFileSync(at(`${name}.js`), bundle(`src/web/${name}.ts`, options));
}
writeFileSync(at('package.json'), '{ "type": "module" }\n');
copyFileSync(join(root, 'prebuilds/wasm/featherparse.wasm'), at('featherparse.wasm'));
