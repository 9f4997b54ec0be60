import { isUtf8 } from 'node:buffer';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';

/** Even over a file of any size, where `fc.nat` would favour the ends of its own range. */
export const place = fc.noBias(fc.nat());
export const cuts = fc.array(place, { maxLength: 12 });

const AWKWARD = [...'\n\r\t \0\u001b\u0085\u00a0\u2028\ufeff\ufffdé語🦩ａ', '\r\n', '\r\r\n', '\n\n'];
const DAMAGE = ['80', 'c3', 'efbb', 'eda080', 'f09f', 'ff'].map((hex) => Buffer.from(hex, 'hex'));
const LF = 0x0a;

const splice = (bytes, start, end, inserted) =>
  Buffer.concat([bytes.subarray(0, start), inserted, bytes.subarray(end)]);

/** The stretch around an offset that holds none of the separators. */
function around(bytes, at, separators) {
  let [start, end] = [at, at];
  while (start > 0 && !separators.includes(bytes[start - 1])) start--;
  while (end < bytes.length && !separators.includes(bytes[end])) end++;
  return [start, end];
}

function lineAt(bytes, at) {
  const [start, end] = around(bytes, at, [LF]);
  return [start, end + 1];
}

const EDITS = {
  insert: (bytes, { at, piece }) => splice(bytes, at, at, piece),
  overwrite: (bytes, { at, piece }) => splice(bytes, at, at + piece.length, piece),
  remove: (bytes, { at, other }) => splice(bytes, at, at + 1 + (other % 4), Buffer.alloc(0)),
  cut: (bytes, { at }) => bytes.subarray(0, at),
  startLine: (bytes, { at, piece }) => EDITS.insert(bytes, { at: lineAt(bytes, at)[0], piece }),
  endLine: (bytes, { at, piece }) => EDITS.insert(bytes, { at: lineAt(bytes, at)[1] - 1, piece }),
  removeLine: (bytes, { at }) => splice(bytes, ...lineAt(bytes, at), Buffer.alloc(0)),
  copyLine: (bytes, { at, other }) => EDITS.startLine(bytes, { at, piece: bytes.subarray(...lineAt(bytes, other)) }),
  swapLines: (bytes, { at }) => {
    const [start, end] = lineAt(bytes, at);
    const next = lineAt(bytes, end)[1];
    return splice(bytes, start, next, Buffer.concat([bytes.subarray(end, next), bytes.subarray(start, end)]));
  },
  setField: (bytes, { at, piece }, separators) => splice(bytes, ...around(bytes, at, separators), piece),
};
// Setting a field most often leaves a file sound, and so reaches what lies behind the reader.
const KINDS = [...Object.keys(EDITS), ...Array(8).fill('setField')];

/** A sample after a few edits, which put in the format's own `tokens`, awkward characters or any bytes. */
export function mutated(samples, tokens, fieldSeparators) {
  const text = (units) =>
    fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength: 2 }).map((each) => Buffer.from(each));
  const piece = fc.oneof(
    { weight: 12, arbitrary: text(tokens) },
    { weight: 6, arbitrary: text(AWKWARD) },
    fc.constantFrom(...DAMAGE),
    fc.uint8Array({ maxLength: 3 }),
  );
  const edit = fc.record({ kind: fc.constantFrom(...KINDS), at: place, other: place, piece });
  const separators = Buffer.from(fieldSeparators);
  const apply = (bytes, { kind, at, other, piece }) =>
    EDITS[kind](bytes, { at: at % (bytes.length + 1), other: other % (bytes.length + 1), piece }, separators);
  return fc
    .tuple(fc.constantFrom(...samples), fc.array(edit, { minLength: 1, maxLength: 5 }))
    .map(([sample, edits]) => edits.reduce(apply, Buffer.from(sample)).toString('latin1'));
}

const lowBytesIn = (latin1) => [...latin1].filter((byte) => byte < '\t').length;

/** Leaves out bytes that would pass for another encoding, and so mean something else than they do as UTF-8. */
export const isPlain = (latin1) =>
  !['\x1f\x8b', '\xff\xfe', '\xfe\xff'].includes(latin1.slice(0, 2)) && lowBytesIn(latin1.slice(0, 256)) < 2;

const utf16 = (bytes) => Buffer.from(`\ufeff${bytes.toString().replace(/^\ufeff/, '')}`, 'utf16le');
const STORAGE = {
  plain: (bytes) => bytes,
  gzip: (bytes) => gzipSync(bytes),
  little: (bytes) => (isUtf8(bytes) && bytes[0] !== 0 && bytes[3] !== 0 ? utf16(bytes) : bytes),
  big: (bytes) => (isUtf8(bytes) ? utf16(bytes).swap16() : bytes),
};

/** Ways to save a file, none of which may change what is read from it. */
export const storage = fc.constantFrom('plain', 'plain', 'plain', ...Object.keys(STORAGE));
export const stored = (how, bytes) => STORAGE[how](bytes);

/** Lines as text, with `undefined` for one that is not UTF-8. The file's own byte order mark is left out. */
export function linesOf(latin1, lineEnd = /\r\n?|\n/) {
  return latin1
    .replace(/^\xef\xbb\xbf/, '')
    .split(lineEnd)
    .map((line) => Buffer.from(line, 'latin1'))
    .map((line) => (isUtf8(line) ? line.toString() : undefined));
}
