import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll } from 'vitest';

export const CLI = resolve('dist/cli/main.js');

/** Runs the built command line to its end. */
export function run(
  args: string[],
  { input, env }: { input?: string | Uint8Array; env?: Record<string, string> } = {},
) {
  return spawnSync(process.execPath, [CLI, ...args], {
    input,
    env: { ...process.env, ...env },
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
}

const folders: string[] = [];
afterAll(() => {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
});

/** An empty folder that lasts until the test file ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'featherparse-test-'));
  folders.push(folder);
  return folder;
}
