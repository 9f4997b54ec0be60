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
  const { bytes, bounds, words, clutter, arcs } = batch;
  const labelNames = arcs?.labelNames ?? NO_LABELS;
  const pieces = piecesFor(labelNames, longestSentence(batch));
  const { starts } = pieces;
  const ranges = new Int32Array(6 * words.length + clutter.length + 2);
  let size = 0;
  let copied = 0;
  let nextClutter = 0;

  const copyUpTo = (end: number): void => {
    for (; nextClutter < clutter.length && clutter[nextClutter] < end; nextClutter += 2) {
      ranges[size++] = copied;
      ranges[size++] = clutter[nextClutter] - copied;
      copied = clutter[nextClutter + 1];
    }
    ranges[size++] = copied;
    ranges[size++] = end - copied;
  };

  if (arcs) {
    const { heads, labels } = arcs;
    for (let word = 0; word < words.length; word++) {
      copyUpTo(bounds[words[word] + Column.head] + 1);
      const head = labelNames.length + heads[word];
      const label = labels[word];
      ranges[size] = ~starts[head];
      ranges[size + 1] = starts[head + 1] - starts[head];
      ranges[size + 2] = ~starts[label];
      ranges[size + 3] = starts[label + 1] - starts[label];
      size += 4;
      copied = bounds[words[word] + Column.deps];
    }
  }
  copyUpTo(bytes.length);
  return addon().gather(bytes, pieces.bytes, ranges.subarray(0, size));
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
