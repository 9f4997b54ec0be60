// Bundles the script of the studies' reports with Observable Plot, under the licence notices of all that it holds.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buildSync } from 'esbuild';
import { root } from './run.mjs';

const target = join(root, 'dist/study/report/plots.js');

const { outputFiles, metafile } = buildSync({
  absWorkingDir: root,
  entryPoints: ['src/study/report/browser/plots.ts'],
  bundle: true,
  minify: true,
  target: 'es2020',
  legalComments: 'eof',
  metafile: true,
  write: false,
});

function noticeOf(folder) {
  const { name, version } = JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8'));
  const licence = readdirSync(join(root, folder)).find((file) => /^(un)?licen[sc]e/i.test(file));
  if (!licence) throw new Error(`${name} has no licence file to bundle`);
  return `${name} ${version}\n\n${readFileSync(join(root, folder, licence), 'utf8').trim()}`;
}

const [{ inputs }] = Object.values(metafile.outputs);
const bundled = Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0);
const packages = new Set(bundled.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
const notices = [...packages].sort().map(noticeOf).join('\n\n---\n\n');
const banner = `/*! This script includes the following software.\n\n${notices.replaceAll('*/', '* /')}\n*/\n`;
const script = banner + outputFiles[0].text;
if (/<\/script|<!--/i.test(script)) throw new Error('the bundle cannot stand inside a script element');

mkdirSync(dirname(target), { recursive: true });
writeFileSync(target, script);
