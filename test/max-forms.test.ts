import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { decodeModel } from '../src/core/model/model-file.js';
import { type TrainOptions, train } from '../src/index.js';
import { scratchFolder } from './support/cli.js';
import { refusal } from './support/conllu.js';
import { inventTreebank } from './support/treebank.js';

const data = join(scratchFolder(), 'train.conllu');
writeFileSync(data, inventTreebank(60));
const tiny = { train: data, dev: data, epochs: 1 };

/** For each stage, its whole words. A name that starts with a tab is a suffix. */
async function formsOf(options: TrainOptions): Promise<Record<string, string[]>> {
  const { stages } = decodeModel((await train({ ...tiny, ...options })).model);
  const forms = Object.entries(stages).map(([stage, { vocabularies }]) => [
    stage,
    vocabularies.form.filter((name: string) => !name.startsWith('\t')).sort(),
  ]);
  return Object.fromEntries(forms);
}

test.each<TrainOptions>([{}, { silver: data }])(
  'the tagger keeps the commonest forms, and the parser half as many (%#)',
  async (options) => {
    const forms = await formsOf({ stages: ['tag', 'parse'], maxForms: 4, ...options });
    expect(forms).toEqual({ tag: ['.', 'de', 'la', 'su'], parse: ['.', 'la'] });
  },
);

test('a BiLSTM parser keeps half as many too', async () => {
  const forms = await formsOf({ stages: ['parse'], parser: 'labelling', layers: 1, nodes: 16, maxForms: 4 });
  expect(forms).toEqual({ parse: ['.', 'la'] });
});

test('a model that is only a segmenter leaves the limit free', async () => {
  const { model: init } = await train({ ...tiny, stages: ['segment'] });
  expect((await formsOf({ init, stages: ['tag'], maxForms: 2 })).tag).toEqual(['.', 'la']);
});

test.each<[TrainOptions, RegExp]>([
  [{ init: 'test/compatibility/models/pipeline.safetensors' }, /^maxForms cannot go with init/],
  [{ parser: 'biaffine', vectors: data }, /^maxForms cannot go with vectors/],
  [{ stages: ['segment'] }, /^maxForms needs the tag or parse stage/],
])('it is refused where it could not bound the model (%#)', async (options, reason) => {
  const error = await refusal(() => train({ ...tiny, maxForms: 4, ...options }));
  expect(error).toMatchObject({ code: 'INVALID_ARGUMENT', reason: expect.stringMatching(reason) });
});
