// All native code trusts a batch that has passed its check, so every number of every layer is spoilt in turn.
// A fault ends the test's process, most surely with a sanitized addon.
import { expect, test } from 'vitest';
import { type Batch, EMPTY_BATCH, Layer } from '../src/core/batch/batch.js';
import { withGivenTrees } from '../src/core/batch/trees.js';
import { conlluBatch } from '../src/core/formats/conllu-reader.js';
import { classOf, givenBatch, objectOf, rawBatch, run, STAGES, STEP, TRAINERS } from './support/native-calls.js';
import { inventTreebank } from './support/treebank.js';

const LAYERS = Object.keys(EMPTY_BATCH).filter((name) => name !== 'origin') as (keyof Batch)[];
const SPAN_LAYERS = ['forms', 'lemmas', 'tags', 'labels', 'deps', 'documents', 'names', 'wholes', 'blocks', 'lines'];
const RESULTS = ['layers', 'offsets', 'conllu', 'jsonl', 'sentences'];
const PARSING = Layer.tags | Layer.trees | Layer.confidences;

const [segmenter, tagger, transition, , bilstm] = STAGES.map(objectOf);

function parsed(batch: Batch, layers: number): Batch {
  return { ...batch, ...run(batch, { layers, result: 'offsets', firstId: 1 }, segmenter, tagger, transition).layers };
}

const BATCHES = {
  given: givenBatch,
  'given and parsed': parsed(givenBatch, PARSING),
  'given and enhanced': parsed(givenBatch, PARSING | Layer.graphs),
  raw: rawBatch('text'),
  'raw and parsed': parsed(rawBatch('text'), Layer.words | PARSING),
  tokens: rawBatch('tokens'),
};

/** Each with one change. `isOutside` says that a span now ends outside the bytes. */
function* spoilt(batch: Batch): Generator<{ batch: Batch; isOutside?: boolean }> {
  const size = batch.bytes.length;
  for (const name of LAYERS) {
    const layer = batch[name] as Int32Array;
    const others = Object.values(BATCHES).map((other) => other[name]);
    for (const other of [layer.slice(0, -1), layer.slice(4), layer.toReversed(), ...others]) {
      yield { batch: { ...batch, [name]: other } };
    }
    for (const [i, was] of layer.entries()) {
      const numbers = [0, was - 1, was + 1, layer[i - 2] ?? 2, size, size + 1, -1];
      for (const value of name === 'bytes' ? [[0x09, 0x0a, 0x23, 0xf4][i % 4]] : numbers) {
        const isOutside = SPAN_LAYERS.includes(name) && (value < 0 || value > size);
        yield { batch: { ...batch, [name]: layer.with(i, value) }, isOutside };
      }
    }
  }
}

/** Undefined if it is refused. */
function attempt<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    if (!(error instanceof Error)) throw error;
  }
}

test('the batches have something in every layer', () => {
  const isFilled = (name: keyof Batch) => Object.values(BATCHES).some((batch) => (batch[name] as Int32Array).length);
  expect(LAYERS.filter((name) => !isFilled(name))).toEqual([]);
  expect(BATCHES['raw and parsed'].multiwords.length).toBeGreaterThan(0);
});

test.each(Object.entries(BATCHES))('a spoilt batch, %s, is refused, or else run and written', (name, sound) => {
  const words = name === 'raw' ? Layer.words : 0;
  const outcomes = new Set<boolean>();
  let turn = 0;
  for (const { batch, isOutside } of spoilt(sound)) {
    const isAccepted = !!attempt(() => run(batch, { layers: 0, result: 'layers', firstId: 1 }));
    outcomes.add(isAccepted);
    if (isOutside) expect(isAccepted).toBe(false);
    if (!isAccepted) continue;
    const stages = [segmenter, ...(turn++ % 4 ? [tagger, transition] : [bilstm])];
    const options = { layers: words | PARSING, retag: turn % 3 === 0, result: 'layers', firstId: 1 };
    // Stages leave a batch that passes the check, or the second call would throw.
    const after = { ...batch, ...run(batch, options, ...stages).layers };
    run(after, { ...options, layers: 0 });
    for (const each of [batch, after]) {
      attempt(() => run(each, { layers: Layer.graphs, result: 'conllu', firstId: 1 }));
      for (const result of RESULTS) attempt(() => run(each, { layers: 0, result, firstId: 1 }));
    }
  }
  expect(outcomes.size).toBe(2);
});

const LEARNERS = ['tagger', 'transition', 'biaffine'].map((kind) => TRAINERS.filter((each) => each.kind === kind)[0]);

test.each(LEARNERS)('a spoilt batch is refused, or else trains a $kind', (subject) => {
  const outcomes = new Set<boolean>();
  const gold = withGivenTrees(conlluBatch(inventTreebank(1)));
  for (const { batch } of spoilt(gold)) {
    const job = { ...(subject.loading[0] as object), gold: batch, retagged: gold };
    const trainer = attempt(() => new (classOf(subject))(job));
    outcomes.add(!!trainer);
    trainer?.learn(STEP);
    trainer?.close();
  }
  expect(outcomes.size).toBe(2);
});
