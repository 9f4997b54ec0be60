// The binary in prebuilds/ beside the development build, on one core. The two take turns, so that both meet the same
// noise. Run `npm run build` and `npm run prebuilds:all` first.
// usage: node bench/prebuilt.mjs [--model MODEL] [--rounds N] FILE…
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { LOCAL_FILE, stalePrebuilds, storedPrebuilds } from '../scripts/prebuilds/store.mjs';
import { root } from '../scripts/run.mjs';
import { CLI, machine, mean, printSpeeds, run, target } from './support.mjs';

const { values: options, positionals: files } = parseArgs({
  options: { model: { type: 'string', default: 'en' }, rounds: { type: 'string', default: '4' } },
  allowPositionals: true,
});
if (files.length === 0) throw new Error('Name at least one file of text or CoNLL-U.');
if (!existsSync(join(root, 'build/Release/featherparse.node'))) throw new Error('Run "npm run build" first.');
if (!storedPrebuilds().includes(LOCAL_FILE) || stalePrebuilds().includes(LOCAL_FILE)) {
  throw new Error(`prebuilds/${LOCAL_FILE} is missing or stale. Run "npm run prebuilds:all" first.`);
}

// With PREBUILDS_ONLY, node-gyp-build passes over build/Release.
const BUILDS = { Development: 'PREBUILDS_ONLY=', Prebuilt: 'PREBUILDS_ONLY=1' };

for (const file of files) {
  const speeds = { Development: [], Prebuilt: [] };
  let kernel;
  for (let round = 0; round < Number(options.rounds); round++) {
    for (const [name, setting] of Object.entries(BUILDS)) {
      const command = ['env', setting, process.execPath, CLI, 'bench', '--model', options.model, file, '--json'];
      const result = JSON.parse(run(command).stdout);
      speeds[name].push(result.coreWordsPerSecond);
      kernel = result.kernel;
    }
  }
  console.log(`${file}: the core alone, ${machine}, kernel ${kernel}`);
  printSpeeds(speeds);
  target('Prebuilt over development', mean(speeds.Prebuilt) / mean(speeds.Development), { atLeast: 0.95 });
}
