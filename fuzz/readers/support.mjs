import assert from 'node:assert/strict';
import { createRequire } from 'node:module';

/** A module of the built package, such as `formats/decode`. */
export const built = (name) => createRequire(import.meta.url)(`../../dist/${name}.js`);

const { FeatherparseError } = built('core/errors');
const { decode } = built('node/files/decode');
const { convert } = built('node/streams/convert');

export const FILE = 'fuzzed';

/** What the work gives, or the refusal that it ends in. A refusal must have the code, and be safe to print. */
export async function attempt(code, work, mostLines = 1) {
  try {
    return { value: await work() };
  } catch (error) {
    if (!(error instanceof FeatherparseError)) throw error;
    assert.equal(error.code, code, error.message);
    const lines = error.reason.split('\n');
    assert.ok(lines.length <= mostLines, 'the message has too many lines');
    for (const line of lines) {
      assert.doesNotMatch(line, /[\p{Cc}\p{Bidi_Control}]/u);
      assert.ok(line.length < 500, 'the message is too long');
    }
    return { error };
  }
}

/** The bytes as an input whose chunks end at the cuts. Some chunks own their memory, as those of a file do. */
export function inputOf(bytes, cuts = []) {
  const ends = [...cuts.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  async function* chunks() {
    for (const [i, end] of ends.entries()) {
      const chunk = bytes.subarray(ends[i - 1] ?? 0, end);
      yield end % 2 === 0 ? chunk : Buffer.from(new Uint8Array(chunk).buffer);
    }
  }
  return { file: FILE, chunks: decode(chunks(), FILE) };
}

/** What `parse` writes, and the refusal that stops it, if any. */
export async function converted(engine, input, conversion) {
  const parts = [];
  const { error } = await attempt('INVALID_DATA', async () => {
    for await (const part of convert(engine, [input], conversion)) parts.push(part);
  });
  return { output: Buffer.concat(parts).toString(), error };
}

export function assertTree(heads) {
  assert.equal(heads.filter((head) => head === 0).length, 1, 'a tree has one root');
  for (let id = 1; id <= heads.length; id++) {
    let at = id;
    for (let steps = 0; at && steps <= heads.length; steps++) at = heads[at - 1];
    assert.equal(at, 0, 'every word leads to the root');
  }
}
