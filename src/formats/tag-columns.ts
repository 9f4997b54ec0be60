import { type Batch, Column } from '../document/batch.js';
import { addon } from '../native/addon.js';
import { readConllu } from './conllu-reader.js';

const UNDERSCORE = 0x5f;
const TAB = 0x09;

export function hasUntaggedWords({ bytes, bounds, words }: Batch): boolean {
  for (let word = 0; word < words.length; word++) {
    const start = bounds[words[word] + Column.upos] + 1;
    if (bytes[start] === UNDERSCORE && bytes[start + 1] === TAB) return true;
  }
  return false;
}

/** The batch with new columns from LEMMA to FEATS. A word whose stretch of `columns.bytes` is empty keeps its own. */
export function withTagColumns(batch: Batch, columns: { bytes: Buffer; ends: Int32Array }): Batch {
  const { bytes, bounds, words } = batch;
  const ranges = new Int32Array(4 * words.length + 2);
  let size = 0;
  let copied = 0;
  for (let word = 0, start = 0; word < words.length; start = columns.ends[word++]) {
    if (columns.ends[word] === start) continue;
    ranges[size] = copied;
    ranges[size + 1] = bounds[words[word] + Column.lemma] + 1 - copied;
    ranges[size + 2] = ~start;
    ranges[size + 3] = columns.ends[word] - start;
    size += 4;
    copied = bounds[words[word] + Column.head];
  }
  ranges[size++] = copied;
  ranges[size++] = bytes.length - copied;
  return {
    ...batch,
    ...readConllu(addon().gather(bytes, columns.bytes, ranges.subarray(0, size)), batch.origin).batch,
  };
}
