import { addon } from '../../node/addon.js';
import { release } from '../../node/memory.js';
import { type Batch, Column } from '../batch/batch.js';
import type { TagColumns } from '../native.js';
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

/** The batch with new columns from LEMMA to FEATS. It uses `columns` up. */
export function withTagColumns(batch: Batch, columns: TagColumns): Batch {
  const { room, size } = addon().spliceTags(batch, columns);
  release(columns);
  return { ...batch, ...readConllu(room.subarray(0, size), batch.origin).batch };
}
