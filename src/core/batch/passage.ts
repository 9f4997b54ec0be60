/** The comments that open a passage in CoNLL-U, numbered as `Heading` in native/batch/segmentation.h. */
export const Heading = { none: 0, paragraph: 1, document: 2 } as const;
export type Heading = (typeof Heading)[keyof typeof Heading];

/** One document of raw text. */
export interface Passage {
  /** What the offsets point into. */
  readonly text: string;
  readonly heading: Heading;
  /** The white space around it in its file, which CoNLL-U records too. */
  readonly before?: string;
  readonly after?: string;
}

/** What is still to be found in a passage: everything, the tokens of its one sentence, or only their spaces. */
export type Segmenting = 'text' | 'lines' | 'tokens';

/**
 * The passages as UTF-8, with four numbers each: where its white space starts, where its text starts, where the white
 * space after it ends, and its heading. A lone surrogate becomes U+FFFD, which is as long in UTF-16.
 */
export function encodePassages(passages: readonly Passage[]): { bytes: Buffer; ranges: Int32Array } {
  let units = 0;
  for (const { text, before = '', after = '' } of passages) units += before.length + text.length + after.length;
  const bytes = Buffer.allocUnsafe(3 * units);
  const ranges = new Int32Array(4 * passages.length);
  let size = 0;
  for (const [i, { text, heading, before, after }] of passages.entries()) {
    ranges[4 * i] = size;
    if (before) size += bytes.write(before, size);
    ranges[4 * i + 1] = size;
    size += bytes.write(after ? text + after : text, size);
    ranges[4 * i + 2] = size;
    ranges[4 * i + 3] = heading;
  }
  return { bytes: bytes.subarray(0, size), ranges };
}
