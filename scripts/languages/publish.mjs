// Publishes each language's package whose version is not on the registry yet. Arguments go to `npm publish`.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from '../run.mjs';

for (const code of readdirSync(join(root, 'languages'))) {
  const cwd = join(root, 'languages', code);
  const { name, version } = JSON.parse(readFileSync(join(cwd, 'package.json'), 'utf8'));
  const found = spawnSync('npm', ['view', `${name}@${version}`, 'version'], { encoding: 'utf8' });
  if (found.status === 0 && found.stdout.trim() === version) console.error(`${name} ${version} is already published.`);
  else run('npm', ['publish', '--access', 'public', ...process.argv.slice(2)], { cwd });
}
