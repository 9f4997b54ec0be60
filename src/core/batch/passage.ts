import { encoder } from '../utf8.js';
import { type Batch, EMPTY_BATCH } from './batch.js';
import type { Position, Trace } from './source.js';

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
  /** For `# newdoc id`, on one line. Every passage of a batch has one, or none does. */
  readonly name?: string;
  /** The start and end of each part of the text that is one token, such as inline code. */
  readonly wholes?: readonly number[];
}

/** A passage of running text or markup, which knows where it starts in its file. */
export interface Paragraph extends Passage, Omit<Position, 'end'>, Pick<Trace, 'runs'> {}

/** `texts` are those of the documents. A lone surrogate becomes U+FFFD in the bytes, which is as long in UTF-16. */
export function textBatch(
  passages: readonly Passage[],
  how: Segmenting,
  texts: readonly string[] = passages.map(({ text }) => text),
): Batch {
  const bytes = new Uint8Array(3 * sumOfLengths(passages));
  const layer = new Int32Array(4 * passages.length);
  const documents = new Int32Array(2 * texts.length);
  const [names, wholes] = [[] as number[], [] as number[]];
  let size = encodePassages(passages, Cutting[how], bytes, layer, documents, wholes);
  for (let i = 0; passages[i]?.name !== undefined; i++) {
    names.push(size);
    size = encodeAt(bytes, size, passages[i].name);
    names.push(size);
  }
  const spans = { documents, names: new Int32Array(names), wholes: new Int32Array(wholes) };
  return { ...EMPTY_BATCH, bytes: bytes.subarray(0, size), passages: layer, ...spans, texts };
}

function sumOfLengths(passages: readonly Passage[]): number {
  return passages.reduce(
    (sum, { text, before = '', after = '', name = '' }) =>
      sum + before.length + text.length + after.length + name.length,
    0,
  );
}

/** Returns how many bytes it wrote. It is kept plain, because V8 takes long to optimise iterators and closures. */
function encodePassages(
  passages: readonly Passage[],
  cutting: number,
  bytes: Uint8Array,
  layer: Int32Array,
  documents: Int32Array,
  wholes: number[],
): number {
  let size = 0;
  for (let i = 0, document = -1; i < passages.length; i++) {
    const { text, heading, before, after, continues, wholes: cuts } = passages[i];
    layer[4 * i] = size;
    size = encodeAt(bytes, size, before);
    if (!continues) documents[2 * ++document] = size;
    for (let k = 0; cuts && k < cuts.length; k++) {
      size = encodeAt(bytes, size, text.slice(cuts[k - 1], cuts[k]));
      wholes.push(size);
    }
    size = documents[2 * document + 1] = encodeAt(bytes, size, cuts ? text.slice(cuts.at(-1)) : text);
    size = layer[4 * i + 1] = encodeAt(bytes, size, after);
    layer[4 * i + 2] = heading;
    layer[4 * i + 3] = cutting;
  }
  return size;
}

/** Returns where the text ends. */
function encodeAt(bytes: Uint8Array, start: number, text = ''): number {
  // White space is mostly a character or two, which a call of the encoder would take longer over.
  const isBrief = text.length <= 2 && !/[^\0-\x7f]/.test(text);
  if (!isBrief) return start + encoder.encodeInto(text, bytes.subarray(start)).written;
  for (let i = 0; i < text.length; i++) bytes[start + i] = text.charCodeAt(i);
  return start + text.length;
}

export interface Line {
  readonly text: string;
  /** LF, CRLF or CR; nothing after a last line that lacks one. */
  readonly after: string;
  readonly number: number;
}

export function splitLines(text: string, firstLine = 1): Line[] {
  const lines: Line[] = [];
  let start = 0;
  for (const { index, 0: after } of text.matchAll(/\r\n?|\n/g)) {
    lines.push({ text: text.slice(start, index), after, number: lines.length + firstLine });
    start = index + after.length;
  }
  if (start < text.length) lines.push({ text: text.slice(start), after: '', number: lines.length + firstLine });
  return lines;
}
