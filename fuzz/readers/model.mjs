// A model with any byte changed is refused. One whose checksum was made anew is refused, or works.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { mutated, place } from './mutation.mjs';
import { SENTENCES, tinyModel } from './samples.mjs';
import { assertTree, attempt, built } from './support.mjs';

const { documentFromConllu, load } = built('index');
const { PARSERS } = built('training/presets/plan');
const { decodeModel, encodeModel } = built('core/model/model-file');

const TOKENS = [...'{}[]",:\\0129-', '1e9', '0.5', 'null', 'F32', '__proto__', '__metadata__', 'parse.', '\\u001b'];
const VALUES = [
  ...[null, true, 0, 1, 2, 3, 7, 16, -1, 0.5, 4096, 2 ** 31, 2 ** 32, 2 ** 53, 1e308, [], {}, [[]], [0], [0, 0], ['']],
  ...['', ' ', '_', 'root', 'a\tb', 'a\nb', 'a\r', '\u001b', '\ud800', '\0', 'x'.repeat(1000), '1', '2', 'F32', 'swap'],
  ...[...PARSERS, 'tagger', ['transition'], { toString: 1 }, JSON.parse(`${'['.repeat(1100)}${']'.repeat(1100)}`)],
];
const KEYS = ['__proto__', 'tensors', 'stages', 'tag', 'parse', 'teacher', 'parse.extra', '\u001b', 'x'.repeat(1000)];
/** What only a distilled model records. */
const SOURCES = { teacher: { data: 'a', files: ['b'], words: 1 }, silver: { files: ['c'], words: 1 } };

const isContainer = (value) => typeof value === 'object' && value !== null;
const put = (parent, key, value) =>
  Object.defineProperty(parent, key, { value, enumerable: true, writable: true, configurable: true });
const CHANGES = {
  set: (parent, key, { value }) => put(parent, key, JSON.parse(JSON.stringify(value))),
  remove: (parent, key) => (Array.isArray(parent) ? parent.splice(key, 1) : delete parent[key]),
  nudge: (parent, key, { steps }) =>
    typeof parent[key] === 'number' && put(parent, key, parent[key] + (steps[0] % 5) - 2),
  splice: (parent, key, { steps, piece }) => {
    if (typeof parent[key] !== 'string') return;
    const at = steps[0] % (parent[key].length + 1);
    put(parent, key, parent[key].slice(0, at) + piece + parent[key].slice(at + (steps[1] % 3)));
  },
  copy: (parent, key, { name }) => put(parent, Array.isArray(parent) ? parent.length : name, parent[key]),
  swap: (parent, key, { steps }) => {
    const keys = Object.keys(parent);
    const other = keys[steps[0] % keys.length];
    const [first, second] = [parent[key], parent[other]];
    put(put(parent, key, second), other, first);
  },
};
const change = fc.record({
  kind: fc.constantFrom('set', 'set', 'splice', ...Object.keys(CHANGES)),
  part: fc.constantFrom('header', 'about', 'about', 'stages', 'stages', 'stages', 'lists', 'lists'),
  steps: fc.array(place, { minLength: 6, maxLength: 6 }),
  depth: fc.constantFrom(1, 2, 3, 3, 4, 4, 4, 6, 6),
  value: fc.constantFrom(...VALUES),
  name: fc.constantFrom(...KEYS),
  piece: fc.constantFrom('', ...'\t\n |*-#]~\x7f\0\ud800語09'),
});

function applyChange(root, how) {
  let [parent, key, node] = [undefined, undefined, root];
  for (const step of how.steps.slice(0, how.depth)) {
    const keys = isContainer(node) ? Object.keys(node) : [];
    if (keys.length === 0) break;
    [parent, key] = [node, keys[step % keys.length]];
    node = parent[key];
  }
  if (parent) CHANGES[how.kind](parent, key, how);
}

function partsOf(bytes) {
  const end = 8 + Number(bytes.readBigUInt64LE());
  return { head: bytes.subarray(8, end), data: bytes.subarray(end) };
}

/** A file of a header and tensors, with the right length and checksum. */
export function sealed(head, data) {
  const bytes = Buffer.concat([Buffer.alloc(8), Buffer.from(head), data]);
  bytes.writeBigUInt64LE(BigInt(Buffer.byteLength(head)));
  const found = /"checksum":"([\da-f]{64})"/d.exec(bytes.toString('latin1', 0, 1000));
  if (!found) return bytes;
  const [start, end] = found.indices[1];
  bytes.write(
    createHash('sha256')
      .update(bytes.fill('0', start, end))
      .digest('hex'),
    start,
  );
  return bytes;
}

function withChanges({ head, data }, changes) {
  const header = JSON.parse(head);
  const metadata = header.__metadata__;
  const parts = { about: JSON.parse(metadata.about), stages: JSON.parse(metadata.stages) };
  Object.assign(parts.about.data, structuredClone(SOURCES));
  const lists = Object.values(parts.stages).map(({ vocabularies }) => vocabularies);
  for (const how of changes) if (how.part !== 'header') applyChange(parts[how.part] ?? lists, how);
  for (const [name, part] of Object.entries(parts)) metadata[name] = JSON.stringify(part);
  for (const how of changes) if (how.part === 'header') applyChange(header, how);
  return sealed(JSON.stringify(header), data);
}

function checkInfo({ stages, labels, language, data, training, scores, scoreIntervals = {}, scoredFrom }) {
  const kinds = Object.values(stages).map(({ kind }) => kind);
  const files = [...(data.lexicons ?? []), ...(data.silver?.files ?? []), ...(data.teacher?.files ?? [])];
  assert.ok([language ?? '', ...files].every((text) => typeof text === 'string'));
  assert.equal(scoreIntervals.constructor, Object);
  for (const text of [data.name, data.licence ?? '', data.credit ?? '', training.preset, ...labels, ...kinds])
    assert.equal(typeof text, 'string');
  assert.ok([data.sentences, data.words, training.seed, ...Object.values(scores)].every(Number.isFinite));
  assert.ok(['text', 'tokens', 'tags', null].includes(scoredFrom));
}

async function checkRefusedOrWorks(bytes) {
  const { value: parser } = await attempt('INVALID_MODEL', () => load(bytes, { precompute: 'none', enhanced: true }));
  if (!parser) return;
  try {
    checkInfo(parser.info);
    const model = decodeModel(bytes);
    assert.deepEqual(decodeModel(encodeModel(model)), model);
    const { stages } = parser.info;
    const readsText = stages.segment && parser.info.predictsTags;
    const [input, from] = readsText
      ? ["Owls can't read. Voo do mocho. Mice went", 'text']
      : [SENTENCES.join(''), 'conllu'];
    for (const { words } of documentFromConllu(parser.parse(input, { from }).toConllu()).sentences)
      if (stages.parse) assertTree(words.map(({ head }) => head));
  } finally {
    parser.close();
  }
}

function damageOf(bytes) {
  const parts = partsOf(bytes);
  const raw = mutated([bytes.subarray(0, 8 + parts.head.length)], TOKENS, '":,{}[]');
  const head = mutated([parts.head], TOKENS, '":,{}[]\\');
  const half = fc.tuple(place, fc.oneof(fc.constantFrom(0, 1, 0x7bff, 0xfbff, 0x7c00, 0x7e00, 0x8000), fc.nat(0xffff)));
  const withHalves = (halves) => {
    const data = Buffer.from(parts.data);
    for (const [at, value] of halves) data.writeUInt16LE(value, 2 * (at % (data.length / 2)));
    return data;
  };
  const halves = fc.array(half, { minLength: 1, maxLength: 8 });
  const refused = (damaged) => async () => {
    if (!damaged.equals(bytes)) assert.ok((await attempt('INVALID_MODEL', () => decodeModel(damaged))).error);
  };
  const resealed = (damaged) => () => checkRefusedOrWorks(damaged);
  const labelled = (arbitrary, check) => arbitrary.map((value) => ({ value, check: () => check(value)() }));
  return fc.oneof(
    labelled(raw, (latin1) => refused(Buffer.concat([Buffer.from(latin1, 'latin1'), parts.data]))),
    labelled(fc.tuple(halves, place), ([each, end]) => {
      const whole = Buffer.concat([bytes.subarray(0, -parts.data.length), withHalves(each)]);
      return refused(whole.subarray(0, end % (2 * whole.length)));
    }),
    labelled(head, (latin1) => resealed(sealed(Buffer.from(latin1, 'latin1'), parts.data))),
    labelled(halves, (each) => resealed(sealed(parts.head, withHalves(each)))),
    {
      weight: 6,
      arbitrary: labelled(fc.array(change, { minLength: 1, maxLength: 2 }), (each) =>
        resealed(withChanges(parts, each)),
      ),
    },
  );
}

export async function modelProperty(folder, kinds = PARSERS) {
  const damages = [];
  for (const kind of kinds) {
    const arbitrary = damageOf(await tinyModel(folder, kind)).map((damage) => ({ kind, ...damage }));
    // A BiLSTM parser takes far longer to load.
    damages.push({ arbitrary, weight: kind === 'transition' ? 9 : 1 });
  }
  return fc.asyncProperty(fc.oneof(...damages), ({ check }) => check());
}
