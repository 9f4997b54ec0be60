// A short run of the properties that fuzz/readers/run.mjs runs for long.
import fc from 'fast-check';
import { test } from 'vitest';
import { conlluProperty } from '../fuzz/readers/conllu.mjs';
import { jsonlProperty } from '../fuzz/readers/jsonl.mjs';
import { lexiconProperty } from '../fuzz/readers/lexicon.mjs';
import { modelProperty } from '../fuzz/readers/model.mjs';
import { patternsProperty } from '../fuzz/readers/patterns.mjs';
import { vectorsProperty } from '../fuzz/readers/vectors.mjs';
import { scratchFolder } from './support/cli.js';

test.each([
  ['CoNLL-U', conlluProperty, 200],
  ['JSON Lines', jsonlProperty, 100],
  ['word vectors', vectorsProperty, 200],
  ['lexicons', lexiconProperty, 100],
  ['patterns', patternsProperty, 300],
  ['model files', (folder: string) => modelProperty(folder, ['transition']), 100],
])('mutated %s: a right result or a right refusal', async (_, property, numRuns) => {
  await fc.assert(await property(scratchFolder()), { numRuns });
});
