import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { root } from './run.mjs';

function noticeOf(folder) {
  const { name, version } = JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8'));
  const licence = readdirSync(join(root, folder)).find((file) => /^(un)?licen[sc]e/i.test(file));
  if (!licence) throw new Error(`${name} has no licence file to bundle`);
  return `${name} ${version}\n\n${readFileSync(join(root, folder, licence), 'utf8').trim()}`;
}

/** One minified script, under the licence notices of all that it holds. The options are esbuild's. */
export function bundle(entry, options) {
  const fixed = { bundle: true, minify: true, legalComments: 'eof', metafile: true, write: false };
  const { outputFiles, metafile } = buildSync({ absWorkingDir: root, entryPoints: [entry], ...fixed, ...options });
  const [{ inputs }] = Object.values(metafile.outputs);
  const bundled = Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0);
  const packages = new Set(bundled.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  const notices = [...packages].sort().map(noticeOf).join('\n\n---\n\n');
  const banner = `/*! This script includes the following software.\n\n${notices.replaceAll('*/', '* /')}\n*/\n`;
  return banner + outputFiles[0].text;
}
