import { type Batch, Column } from '../document/batch.js';
import { addon } from '../native/addon.js';

/** The texts that the writer puts between the old bytes, one after another. */
interface Pieces {
  readonly bytes: Buffer;
  /** Where each starts, then where the last ends: first the labels, then "0\t", "1\t" and so on. */
  readonly starts: Int32Array;
  readonly maxHead: number;
}

const piecesByLabels = new WeakMap<readonly string[], Pieces>();
const NO_LABELS: readonly string[] = [];

/** Clean CoNLL-U: the batch's own bytes, with predicted arcs in place of HEAD and DEPREL. */
export function writeConllu(batch: Batch): Buffer {
  const { bytes, clutter, arcs } = batch;
  const pieces = piecesFor(arcs?.labelNames ?? NO_LABELS, longestSentence(batch));
  const ranges = new Int32Array((arcs ? 6 * batch.words.length : 0) + 2);
  const copied = arcs
    ? addArcRanges(ranges, batch.bounds, batch.words, arcs.heads, arcs.labels, pieces.starts, arcs.labelNames.length)
    : 0;
  ranges[ranges.length - 2] = copied;
  ranges[ranges.length - 1] = bytes.length - copied;
  return addon().gather(bytes, pieces.bytes, clutter.length > 0 ? withoutClutter(ranges, clutter) : ranges);
}

/**
 * Three ranges for each word: the old bytes up to its HEAD, then its head and its label. Returns where the old bytes
 * go on. It takes bare arrays, so that V8 compiles it once and quickly.
 */
function addArcRanges(
  ranges: Int32Array,
  bounds: Int32Array,
  words: Int32Array,
  heads: Int32Array,
  labels: Int32Array,
  starts: Int32Array,
  labelCount: number,
): number {
  let copied = 0;
  for (let word = 0, at = 0; word < words.length; word++, at += 6) {
    const head = labelCount + heads[word];
    const label = labels[word];
    ranges[at] = copied;
    ranges[at + 1] = bounds[words[word] + Column.head] + 1 - copied;
    ranges[at + 2] = ~starts[head];
    ranges[at + 3] = starts[head + 1] - starts[head];
    ranges[at + 4] = ~starts[label];
    ranges[at + 5] = starts[label + 1] - starts[label];
    copied = bounds[words[word] + Column.deps];
  }
  return copied;
}

function withoutClutter(ranges: Int32Array, clutter: readonly number[]): Int32Array {
  const kept = new Int32Array(ranges.length + clutter.length);
  for (let i = 0, next = 0, size = 0; i < ranges.length; i += 2) {
    let start = ranges[i];
    const end = start + ranges[i + 1];
    for (; start >= 0 && next < clutter.length && clutter[next] < end; next += 2) {
      kept[size++] = start;
      kept[size++] = clutter[next] - start;
      start = clutter[next + 1];
    }
    kept[size++] = start;
    kept[size++] = end - start;
  }
  return kept;
}

function longestSentence({ sentenceStarts }: Batch): number {
  let longest = 0;
  for (let i = 1; i < sentenceStarts.length; i++)
    longest = Math.max(longest, sentenceStarts[i] - sentenceStarts[i - 1]);
  return longest;
}

function piecesFor(labelNames: readonly string[], longest: number): Pieces {
  const known = piecesByLabels.get(labelNames);
  if (known && known.maxHead >= longest) return known;
  const maxHead = Math.max(256, 2 * longest);
  const texts = [...labelNames, ...Array.from({ length: maxHead + 1 }, (_, head) => `${head}\t`)];
  const starts = new Int32Array(texts.length + 1);
  for (const [i, text] of texts.entries()) starts[i + 1] = starts[i] + Buffer.byteLength(text);
  const pieces = { bytes: Buffer.from(texts.join('')), starts, maxHead };
  piecesByLabels.set(labelNames, pieces);
  return pieces;
}
