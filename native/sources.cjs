// Lists, for binding.gyp, the sources that every processor compiles.
const files = require('node:fs').readdirSync(__dirname, { recursive: true });
const paths = files.map((file) => `native/${file.replaceAll('\\', '/')}`).sort();
console.log(
  paths.filter((path) => /(?<!kernels\/(avx2|avx512|neon|wasm)|bindings\/wasm\/.*)\.cpp$/.test(path)).join('\n'),
);
