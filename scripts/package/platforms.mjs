// The ways to run the shipped binaries on a Linux x64 machine. `start` fetches what is missing, and gives the command
// that starts Node there.
import { existsSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { condaTool, TOOLS } from '../conda.mjs';
import { run } from '../run.mjs';

/** Debian 13's Node 20 for arm64, unpacked with its libraries. */
function arm64Root() {
  const folder = join(TOOLS, 'node-arm64');
  if (existsSync(folder)) return folder;
  const unfinished = `${folder}.tmp`;
  rmSync(unfinished, { recursive: true, force: true });
  run('mmdebstrap', ['--variant=extract', '--architectures=arm64', '--include=nodejs', 'trixie', unfinished]);
  symlinkSync('usr/lib', join(unfinished, 'lib'));
  renameSync(unfinished, folder);
  return folder;
}

export const PLATFORMS = {
  native: { target: 'linux-x64', start: () => [process.execPath] },
  newest: { target: 'linux-x64', start: () => [join(condaTool('node-newest', 'nodejs'), 'bin/node')] },
  nehalem: { target: 'linux-x64', kernel: 'scalar', start: () => ['qemu-x86_64', '-cpu', 'Nehalem', process.execPath] },
  arm64: {
    target: 'linux-arm64',
    kernel: 'neon',
    start: () => ['qemu-aarch64', '-cpu', 'cortex-a72', '-L', arm64Root(), join(arm64Root(), 'usr/bin/node')],
  },
  wine: {
    target: 'win32-x64',
    env: { WINEPREFIX: join(TOOLS, 'wine'), WINEDEBUG: '-all', NODE_SKIP_PLATFORM_CHECK: '1' },
    start: () => ['wine', join(condaTool('node-win32', 'nodejs=20', 'win-64'), 'node.exe')],
  },
};
