// The errors that UD's official validator finds, at its strictest level, in a model's trees from raw text.
// usage: node bench/validity.mjs MODEL LANGUAGE CONLLU_FILE…
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { load } from '../dist/index.js';
import { isInstalled, target, textOf } from './support.mjs';

const [model, language, ...files] = process.argv.slice(2);
if (!isInstalled('udtools', ['udvalidate', '--help'])) process.exit();

const parser = await load(model);
for (const file of files) {
  const document = parser.parse(textOf(readFileSync(file, 'utf8')));
  const { stdout, stderr } = spawnSync('udvalidate', ['--lang', language, '--max-err', '0', '--no-warnings'], {
    input: document.toConllu(),
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  const report = stdout + stderr;
  const verdict = /\*\*\* (?:PASSED|FAILED) \*\*\*(?: with (\d+) errors)?/.exec(report);
  if (!verdict) throw new Error(`udvalidate gave no verdict: ${report}`);
  const kinds = Array.from(report.matchAll(/\[L\d \w+ ([\w-]+)\]/g), ([, kind]) => kind);
  for (const kind of new Set(kinds)) console.log(`  ${kind}: ${kinds.filter((each) => each === kind).length}`);
  const rate = (1000 * Number(verdict[1] ?? 0)) / document.sentences.length;
  target(`${basename(file, '.conllu')}, in 1,000 sentences`, rate, { atMost: 5 });
}
