import { expect } from 'vitest';

/** One word has head 0 and it alone is `root`, and every word leads to it. */
export function expectTree(words: readonly { head: number | null; deprel: string | null }[]) {
  expect(words.filter((word) => word.head === 0)).toHaveLength(1);
  expect(words.filter((word) => (word.head === 0) !== (word.deprel === 'root'))).toEqual([]);
  const reached = new Set([0]);
  for (let id = 1; id <= words.length; id++) {
    const path = [];
    for (let at = id; !reached.has(at) && path.length <= words.length; at = words[at - 1].head as number) path.push(at);
    if (path.length > words.length) throw new Error(`word ${id} leads to a cycle`);
    for (const each of path) reached.add(each);
  }
}
