import type { NativeBatch, NativeParse } from '../native.js';

/** A few seconds of a BiLSTM parser's work, and more than a piece of a stream holds. */
const SLICE_WORDS = 1 << 15;

/**
 * Gives what one call of `parse` would. A thread cannot be ended inside a native call, so one call on a whole book
 * would hold up `close` and the end of the process for minutes.
 */
export function parseInSlices(
  batch: NativeBatch,
  parse: (slice: NativeBatch) => NativeParse,
  sliceWords = SLICE_WORDS,
): NativeParse {
  const { bytes, bounds, words, sentenceStarts: starts } = batch;
  if (words.length <= sliceWords) return parse(batch);
  const parts: NativeParse[] = [];
  for (let first = 0, end = 1; end < starts.length; end++) {
    if (starts[end] - starts[first] < sliceWords && end + 1 < starts.length) continue;
    const sentenceStarts = starts.slice(first, end + 1).map((start) => start - starts[first]);
    parts.push(parse({ bytes, bounds, words: words.subarray(starts[first], starts[end]), sentenceStarts }));
    first = end;
  }
  return joined(parts, words.length);
}

function joined(parts: readonly NativeParse[], words: number): NativeParse {
  const [heads, labels] = [new Int32Array(words), new Int32Array(words)];
  const confidences = parts[0].confidences && new Float32Array(words);
  const tags = parts[0].tags && {
    bytes: Buffer.concat(parts.flatMap((part) => part.tags?.bytes ?? [])),
    ends: new Int32Array(words),
  };
  let word = 0;
  for (const part of parts) {
    const tagBytes = tags?.ends[word - 1] ?? 0;
    heads.set(part.heads, word);
    labels.set(part.labels, word);
    confidences?.set(part.confidences ?? [], word);
    tags?.ends.set(part.tags?.ends.map((end) => tagBytes + end) ?? [], word);
    word += part.heads.length;
  }
  return { heads, labels, ...(confidences && { confidences }), ...(tags && { tags }) };
}
