// Writes as JSON which addon and kernel an installation uses, and how each named model parses a text.
// usage: node probe.cjs OUTPUT TEXT_FILE MODEL…
const { readFileSync, writeFileSync } = require('node:fs');
const { relative } = require('node:path');
const { load } = require('featherparse');

/** A C++ exception reaches JavaScript only if the binary can unwind its stack. */
function nativeError(addon) {
  try {
    addon.countLineEnds(new Int32Array(1));
  } catch (error) {
    return error.message;
  }
}

async function probe([output, textFile, ...models]) {
  const trees = {};
  for (const model of models) trees[model] = (await load(model)).parse(readFileSync(textFile, 'utf8')).toConllu();
  const file = Object.keys(require.cache).find((name) => name.endsWith('.node'));
  const addon = require(file);
  const binary = relative(__dirname, file).replaceAll('\\', '/');
  const found = { node: process.version, binary, kernel: addon.kernels[0], nativeError: nativeError(addon), trees };
  writeFileSync(output, JSON.stringify(found));
}

probe(process.argv.slice(2));
