import { encoder } from '../utf8.js';
import { type Batch, EMPTY_BATCH } from './batch.js';

/** The comments that open a passage in CoNLL-U, numbered as in native/batch/batch.h. */
export const Heading = { none: 0, paragraph: 1, document: 2 } as const;
export type Heading = (typeof Heading)[keyof typeof Heading];

/** What is still to be found in a passage: everything, the tokens of its one sentence, or only their spaces. */
export const Cutting = { text: 0, lines: 1, tokens: 2 } as const;
export type Segmenting = keyof typeof Cutting;

/** Raw text that is segmented by itself. */
export interface Passage {
  readonly text: string;
  readonly heading: Heading;
  /** The white space around it, which CoNLL-U records too. */
  readonly before?: string;
  readonly after?: string;
  /** Whether it is in one document with the passage before it, and the white space between them. */
  readonly continues?: boolean;
}

/** `texts` are those of the documents. A lone surrogate becomes U+FFFD in the bytes, which is as long in UTF-16. */
export function textBatch(
  passages: readonly Passage[],
  how: Segmenting,
  texts: readonly string[] = passages.map(({ text }) => text),
): Batch {
  let units = 0;
  for (const { text, before = '', after = '' } of passages) units += before.length + text.length + after.length;
  const bytes = new Uint8Array(3 * units);
  const layer = new Int32Array(4 * passages.length);
  const documents = new Int32Array(2 * texts.length);
  let [size, document] = [0, -1];
  const add = (text = ''): number => {
    // White space is mostly a character or two, which a call of the encoder would take longer over.
    if (text.length > 2 || /[^\0-\x7f]/.test(text)) size += encoder.encodeInto(text, bytes.subarray(size)).written;
    else for (let i = 0; i < text.length; i++) bytes[size++] = text.charCodeAt(i);
    return size;
  };
  for (const [i, { text, heading, before, after, continues }] of passages.entries()) {
    layer[4 * i] = size;
    add(before);
    if (!continues) documents[2 * ++document] = size;
    documents[2 * document + 1] = add(text);
    layer[4 * i + 1] = add(after);
    layer[4 * i + 2] = heading;
    layer[4 * i + 3] = Cutting[how];
  }
  return { ...EMPTY_BATCH, bytes: bytes.subarray(0, size), passages: layer, documents, texts };
}

export interface Line {
  readonly text: string;
  /** LF, CRLF or CR; nothing after a last line that lacks one. */
  readonly after: string;
  readonly number: number;
}

export function splitLines(text: string): Line[] {
  const lines: Line[] = [];
  let start = 0;
  for (const { index, 0: after } of text.matchAll(/\r\n?|\n/g)) {
    lines.push({ text: text.slice(start, index), after, number: lines.length + 1 });
    start = index + after.length;
  }
  if (start < text.length) lines.push({ text: text.slice(start), after: '', number: lines.length + 1 });
  return lines;
}
