import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { run } from './run.mjs';

/** Tools outlive any one clone. */
export const TOOLS = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'featherparse');

/** Installs a conda-forge package with micromamba, once, and gives its prefix. */
export function condaTool(name, specification, platform) {
  const prefix = join(TOOLS, name);
  const stamp = join(prefix, 'installed');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === specification) return prefix;
  console.error(`Installing ${specification} from conda-forge into ${prefix}`);
  const foreign = platform ? ['--platform', platform] : [];
  // The solver cannot detect the glibc of another architecture.
  const env = platform ? { CONDA_OVERRIDE_GLIBC: '2.28' } : {};
  run('micromamba', ['create', '-q', '-y', '-p', prefix, '-c', 'conda-forge', ...foreign, specification], { env });
  writeFileSync(stamp, specification);
  return prefix;
}
