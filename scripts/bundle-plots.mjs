// Bundles the script of the studies' reports with Observable Plot.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { bundle } from './bundle.mjs';
import { root } from './run.mjs';

const target = join(root, 'dist/study/report/plots.js');
const script = bundle('src/study/report/browser/plots.ts', { target: 'es2020' });
if (/<\/script|<!--/i.test(script)) throw new Error('the bundle cannot stand inside a script element');

mkdirSync(dirname(target), { recursive: true });
writeFileSync(target, script);
