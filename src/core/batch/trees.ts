import { quote } from '../errors.js';
import { type Batch, errorAtWord, sentenceCount, sentenceLength, wordCount } from './batch.js';
import { Column, columnText } from './columns.js';

/** As predicted, or else as given. Refuses a HEAD that is neither missing nor in the sentence. */
export function headOf(batch: Batch, word: number, length: number): number | null {
  if (batch.heads.length > 0) return batch.heads[word];
  const { bytes, lines } = batch;
  let head = 0;
  let at = lines[4 * word];
  for (; bytes[at] >= 0x30 && bytes[at] <= 0x39; at++) head = 10 * head + bytes[at] - 0x30;
  if (bytes[at] === 0x09 && at > lines[4 * word] && head <= length) return head;
  const text = columnText(batch, word, Column.head);
  if (text === '_') return null;
  throw errorAtWord(batch, word, `HEAD ${quote(text)} is not a word id in this sentence of ${length} words`);
}

/** Whether every word of a sentence of CoNLL-U has a HEAD. */
export function hasGivenTree({ bytes, lines, sentenceStarts }: Batch, sentence: number): boolean {
  for (let word = sentenceStarts[sentence]; word < sentenceStarts[sentence + 1]; word++) {
    if (bytes[lines[4 * word]] === 0x5f) return false;
  }
  return true;
}

/** With the layers of trees filled from HEAD and DEPREL, if they were empty. Refuses a sentence that is not one rooted tree. */
export function withGivenTrees(batch: Batch): Batch {
  if (batch.heads.length > 0) return batch;
  const { bytes, lines } = batch;
  const labels = new Int32Array(2 * wordCount(batch));
  const heads = new Int32Array(wordCount(batch));
  for (let sentence = 0; sentence < sentenceCount(batch); sentence++) {
    const first = batch.sentenceStarts[sentence];
    const length = sentenceLength(batch, sentence);
    let root = 0;
    for (let id = 1; id <= length; id++) {
      const word = first + id - 1;
      const head = headOf(batch, word, length);
      if (head === null) throw errorAtWord(batch, word, 'HEAD is missing ("_"), but a complete tree is needed');
      heads[word] = head;
      labels[2 * word] = bytes.indexOf(0x09, lines[4 * word]) + 1;
      labels[2 * word + 1] = lines[4 * word + 1] - 1;
      if (head !== 0) continue;
      if (root) throw errorAtWord(batch, word, `the sentence has several roots: words ${root} and ${id} have HEAD 0`);
      root = id;
    }
    const inCycle = findCycle(heads.subarray(first, first + length));
    if (inCycle) throw errorAtWord(batch, first + inCycle - 1, `the heads form a cycle through word ${inCycle}`);
  }
  return { ...batch, heads, labels };
}

/** The id of a word on a cycle, or 0. */
export function findCycle(heads: Int32Array): number {
  const firstClimber = new Array<number>(heads.length + 1).fill(0);
  for (let id = 1; id <= heads.length; id++) {
    let at = id;
    for (; at !== 0 && firstClimber[at] === 0; at = heads[at - 1]) firstClimber[at] = id;
    if (firstClimber[at] === id) return at;
  }
  return 0;
}
