import { type Batch, errorAtWord, sentenceCount } from './batch.js';
import { givenHead } from './fields.js';

/** Reads the HEAD column, and refuses any sentence that is not one rooted tree. */
export function readHeads(batch: Batch): Int32Array {
  const heads = new Int32Array(batch.words.length);
  for (let sentence = 0; sentence < sentenceCount(batch); sentence++) {
    const first = batch.sentenceStarts[sentence];
    const length = batch.sentenceStarts[sentence + 1] - first;
    let root = 0;
    for (let id = 1; id <= length; id++) {
      const word = first + id - 1;
      const head = givenHead(batch, word, length);
      if (head === null) throw errorAtWord(batch, word, 'HEAD is missing ("_"), but a complete tree is needed');
      heads[word] = head;
      if (head !== 0) continue;
      if (root) throw errorAtWord(batch, word, `the sentence has several roots: words ${root} and ${id} have HEAD 0`);
      root = id;
    }
    const inCycle = findCycle(heads.subarray(first, first + length));
    if (inCycle) throw errorAtWord(batch, first + inCycle - 1, `the heads form a cycle through word ${inCycle}`);
  }
  return heads;
}

/** The id of a word on a cycle, or 0. */
export function findCycle(heads: Int32Array): number {
  const firstClimber = new Int32Array(heads.length + 1);
  for (let id = 1; id <= heads.length; id++) {
    let at = id;
    for (; at !== 0 && firstClimber[at] === 0; at = heads[at - 1]) firstClimber[at] = id;
    if (firstClimber[at] === id) return at;
  }
  return 0;
}
