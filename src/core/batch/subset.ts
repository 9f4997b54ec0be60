// Some of the sentences of raw text, taken out to be parsed by themselves and then put back.
import { type Batch, EMPTY_BATCH, wordCount } from './batch.js';

/** Calls `visit` with each sentence's range of words in the whole batch, and its first word in the subset. */
function forEachRange(
  { sentenceStarts }: Batch,
  sentences: readonly number[],
  visit: (first: number, end: number, at: number) => void,
): number {
  let at = 0;
  for (const sentence of sentences) {
    visit(sentenceStarts[sentence], sentenceStarts[sentence + 1], at);
    at += sentenceStarts[sentence + 1] - sentenceStarts[sentence];
  }
  return at;
}

/** All that the tagger and the parser read of some sentences that have been segmented. */
export function subsetOf(batch: Batch, sentences: readonly number[]): Batch {
  const starts: number[] = [];
  const words = forEachRange(batch, sentences, (_first, _end, at) => starts.push(at));
  const [forms, lemmas, tags] = [batch.forms, batch.lemmas, batch.tags].map((spans) => {
    const taken = new Int32Array(2 * words);
    forEachRange(batch, sentences, (first, end, at) => taken.set(spans.subarray(2 * first, 2 * end), 2 * at));
    return taken;
  });
  const { bytes, texts, passages } = batch;
  const [sentenceStarts, headings] = [new Int32Array([...starts, words]), new Int32Array(sentences.length)];
  return { ...EMPTY_BATCH, bytes, texts, passages, sentenceStarts, headings, forms, lemmas, tags };
}

/** The whole batch with what was predicted for a subset. The other sentences' values mean nothing. */
export function withSubset(batch: Batch, sentences: readonly number[], subset: Batch): Batch {
  const spread = <Values extends Int32Array | Float32Array>(values: Values): Values => {
    const width = values.length / wordCount(subset);
    const all = new (values.constructor as new (length: number) => Values)(width * wordCount(batch));
    forEachRange(batch, sentences, (first, end, at) =>
      all.set(values.subarray(width * at, width * (at + end - first)), width * first),
    );
    return all;
  };
  const [lemmas, tags, heads, labels, deps] = [
    subset.lemmas,
    subset.tags,
    subset.heads,
    subset.labels,
    subset.deps,
  ].map(spread);
  const { bytes, language, confidences } = subset;
  return { ...batch, bytes, language, lemmas, tags, heads, labels, deps, confidences: spread(confidences) };
}
