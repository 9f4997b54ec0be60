// Real model files, rewritten with a sound checksum. test/native/damaged_models_test.cpp has many more kinds of damage.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { decodeModel, encodeModel } from '../src/core/model/model-file.js';
import { load, type TrainOptions, train } from '../src/index.js';
import { run, scratchFolder } from './support/cli.js';
import { refusal } from './support/conllu.js';
import { inventTreebank } from './support/treebank.js';

interface Stage {
  settings: Record<string, unknown>;
  vocabularies: Record<string, string[]>;
  tensors: Record<string, { shape: number[]; values: Float32Array }>;
}
type Damage = [what: string, stage: string, damage: (stage: Stage) => unknown, reason: RegExp];

const folder = scratchFolder();
const treebank = join(folder, 'train.conllu');
writeFileSync(treebank, inventTreebank(20));

const setting = (name: string, value: unknown) => (stage: Stage) => Object.assign(stage.settings, { [name]: value });
const firstName = (list: string, name: string) => (stage: Stage) => stage.vocabularies[list].splice(0, 1, name);
const values = (tensor: string, value: number) => (stage: Stage) => stage.tensors[tensor].values.fill(value);

const FEED_FORWARD: Damage[] = [
  ['a range of zero', 'segment', values('hidden.0.range', 0), /range is not above zero/],
  ['a template out of reach', 'segment', setting('features', ['7.form']), /unknown feature 7.form/],
  ['a split into no words', 'segment', firstName('split', 'del\nm\t3'), /rule for splitting/],
  ['a negative range', 'tag', values('hidden.0.range', -1), /range is not above zero/],
  ['half an edit script', 'tag', firstName('lemmaRule', 'NOUN\to\n\t'), /rule for lemmas/],
  ['no tags', 'tag', (stage) => stage.vocabularies.tag.splice(0), /classes of upos is 0/],
  ['a weight that is no number', 'parse', values('embedding.form', Number.NaN), /embedding.form.*out of range/],
  ['a second label for the root', 'parse', (stage) => stage.vocabularies.label.fill('root'), /not the root/],
  ['layers of gigabytes', 'parse', setting('hidden', Array(8).fill(4096)), /wrong shape/],
];
const BILSTM: Damage[] = [
  ['layers of gigabytes', 'parse', setting('nodes', 8192), /wrong shape/],
  ['a size that cannot become a number', 'parse', setting('tagSize', { toString: 1 }), /number/],
  ['a character too many', 'parse', (stage) => stage.vocabularies.character.push('é'), /character.*wrong shape/],
  ['an infinite weight', 'parse', values('form', Number.POSITIVE_INFINITY), /form.*out of range/],
  ['a line break in a label', 'parse', firstName('label', 'ro\rot'), /label holds a tab or a line break/],
  ['a tag without its features', 'parse', firstName('tag', 'NOUN\t_'), /tag is malformed/],
];

describe.each<[TrainOptions['parser'], Partial<TrainOptions>, Damage[]]>([
  ['transition', { hidden: 8, embeddingScale: 0.1 }, FEED_FORWARD],
  ['biaffine', { layers: 1, nodes: 16 }, BILSTM],
  [
    'labelling',
    { layers: 1, nodes: 16 },
    [...BILSTM, ['a stray bracket', 'parse', firstName('bracket', '('), /bracket/]],
  ],
  ['pointer', { layers: 1, nodes: 16 }, BILSTM],
])('a %s model', (parser, sizes, damages) => {
  let bytes: Buffer;
  beforeAll(async () => {
    bytes = Buffer.from((await train({ train: treebank, parser, epochs: 1, ...sizes })).model);
  });

  test('with settings that cannot be printed is described or refused, and never crashes', () => {
    const model = decodeModel(bytes);
    for (const name of ['layers', 'nodes', 'tagSize']) setting(name, { toString: 1 })(model.stages.parse as never);
    const file = join(folder, 'unprintable.safetensors');
    writeFileSync(file, encodeModel(model));
    const { stdout, stderr } = run(['info', file]);
    expect(stdout + stderr).toMatch(
      parser === 'transition' ? /transition,/ : /^featherparse: .* the model is damaged: .*\n$/,
    );
  });

  test.each(damages)('with %s is refused, to parse with or to adapt', async (_, name, damage, reason) => {
    const model = decodeModel(bytes);
    damage((model.stages as unknown as Record<string, Stage>)[name]);
    const file = join(folder, 'damaged.safetensors');
    writeFileSync(file, encodeModel(model));
    const expected = { code: 'INVALID_MODEL', file, reason: expect.stringMatching(reason) };
    expect(await refusal(async () => (await load(file)).parse('Balo doras.'))).toMatchObject(expected);
    expect(await refusal(() => train({ train: treebank, init: file, epochs: 1 }))).toMatchObject(expected);
  });
});
