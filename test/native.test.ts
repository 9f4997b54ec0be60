import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';

const program = ['build/cmake/Release/native_tests.exe', 'build/cmake/native_tests'].find(existsSync);
if (!program) throw new Error('The native tests are not built; run "npm test".');

test.each(execFileSync(program, ['--list'], { encoding: 'utf8' }).trim().split(/\s+/))('%s', (name) => {
  const { stdout, stderr, status } = spawnSync(program, [name], { encoding: 'utf8' });
  expect(stdout + stderr).toContain('1 passed, 0 failed');
  expect(status).toBe(0);
});
