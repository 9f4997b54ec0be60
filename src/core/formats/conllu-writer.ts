import { addon } from '../../node/addon.js';
import type { Batch } from '../batch/batch.js';
import type { Texts } from '../native.js';

const textsByLabels = new WeakMap<readonly string[], Texts>();

/** Clean CoNLL-U: the batch's own bytes, with predicted arcs in place of HEAD and DEPREL. */
export function writeConllu(batch: Batch): Buffer {
  const { bytes, clutter, arcs } = batch;
  if (!arcs) return addon().gather(bytes, bytes, rangesBetween(clutter, bytes.length));
  const { room, size } = addon().spliceArcs(batch, arcs.heads, arcs.labels, textsOf(arcs.labelNames), clutter);
  return room.subarray(0, size);
}

/** The start and length of each stretch that is kept. */
function rangesBetween(clutter: Int32Array, size: number): Int32Array {
  const ranges = new Int32Array(clutter.length + 2);
  ranges.set(clutter, 1);
  ranges[ranges.length - 1] = size;
  for (let i = 0; i < ranges.length; i += 2) ranges[i + 1] -= ranges[i];
  return ranges;
}

function textsOf(labelNames: readonly string[]): Texts {
  let texts = textsByLabels.get(labelNames);
  if (!texts) {
    let end = 0;
    const ends = Int32Array.from(labelNames, (name) => {
      end += Buffer.byteLength(name);
      return end;
    });
    texts = { bytes: Buffer.from(labelNames.join('')), ends };
    textsByLabels.set(labelNames, texts);
  }
  return texts;
}
