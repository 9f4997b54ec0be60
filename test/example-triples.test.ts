import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

test('the triples example handles passives, coordination, negation, control and relative clauses', () => {
  const args = ['examples/triples.mjs', 'examples/triples.jsonl'];
  const { stdout, stderr, status } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect({ stderr, status }).toEqual({ stderr: '', status: 0 });
  const lines = stdout.trim().split('\n');
  expect(lines.map((line) => Object.values(JSON.parse(line)))).toEqual([
    [1, 'The company', 'buy', 'a small factory'],
    [2, 'the president', 'write', 'The letter'],
    [3, 'John', 'buy', 'a house'],
    [3, 'Mary', 'buy', 'a house'],
    [4, 'She', 'open', 'the door'],
    [4, 'She', 'take', 'the money'],
    [6, 'The company', 'buy', 'a factory'],
    [7, 'I', 'like', 'the man'],
    [7, 'the man', 'sell', 'the car'],
  ]);
});
