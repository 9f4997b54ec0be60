// Sound arguments for every entry point of the addon, for tests to spoil.
import { readFileSync } from 'node:fs';
import { type Batch, Layer } from '../../src/core/batch/batch.js';
import { Heading, type Segmenting, textBatch } from '../../src/core/batch/passage.js';
import { withGivenTrees } from '../../src/core/batch/trees.js';
import { conlluBatch } from '../../src/core/formats/conllu-reader.js';
import type { Stage, Stages } from '../../src/core/model/model.js';
import { decodeModel } from '../../src/core/model/model-file.js';
import type { Outcome, RunOptions } from '../../src/core/native.js';
import { addon, kernel } from '../../src/node/addon.js';
import { goldTokens } from '../../src/training/data/gold-tokens.js';
import type { BilstmKind, BilstmSettings } from '../../src/training/jobs.js';
import { bilstmPlan } from '../../src/training/presets/bilstm.js';
import { parserPlan } from '../../src/training/presets/feed-forward.js';
import { inventTreebank } from './treebank.js';

export const storedModel = (name: string): string => `test/compatibility/models/${name}.safetensors`;
const stagesOf = (name: string) => decodeModel(readFileSync(storedModel(name))).stages as Required<Stages>;

const gold = withGivenTrees(conlluBatch(inventTreebank(3)));
const { segment, tag, parse } = stagesOf('pipeline');
const transitions = [parse, stagesOf('swap').parse];
const bilstms = ['tagging-biaffine', 'labelling', 'pointer'].map((name) => stagesOf(name).parse);

/** With each sort of line, and something in each layer that CoNLL-U fills. */
export const givenBatch: Batch = conlluBatch(
  [
    '# text = Zoë del 🦩',
    '1 Zoë _ _ _ _ 0 root 0:root _',
    '2-3 del _ _ _ _ _ _ _ SpacesAfter=\\n',
    '2 de de ADP _ _ 4 case 4:case _',
    '3 el el DET _ A=B 4 det 4:det _',
    '3.1 balo _ _ _ _ _ _ 1:conj _',
    '4 🦩 _ _ X _ _ _ 1:obl SpaceAfter=No',
    '',
    '1 Feno feno NOUN _ _ 0 root _ _',
  ]
    .map((line) => (line.startsWith('#') ? line : line.replaceAll(' ', '\t')))
    .join('\n'),
);

export const rawBatch = (how: Segmenting): Batch =>
  textBatch(
    [
      {
        text: 'La balo del lumo. Zoë 🦩 www.example.org',
        heading: Heading.document,
        before: ' ',
        after: '\n\n',
        name: 'a',
      },
      { text: 'Feno gimas.', heading: Heading.paragraph, name: 'b', wholes: [0, 10] },
    ],
    how,
  );

/** A class of the addon, its constructor's arguments, and those of each method. */
export interface Subject {
  readonly type: 'Stage' | 'Trainer';
  readonly kind: string;
  readonly loading: readonly unknown[];
  readonly methods: Readonly<Record<string, readonly unknown[]>>;
}

/** With the arguments of `run` that come before the stage. */
export interface StageSubject extends Subject {
  readonly running: readonly [Batch, RunOptions];
}

function stage(stored: Stage): StageSubject {
  const options = { kernel: kernel(), float: false, precompute: 10, wholeWords: ['C++'], abbreviations: ['approx.'] };
  const layers = addon().describe(stored).adds;
  const batch = layers & Layer.words ? rawBatch('text') : givenBatch;
  return {
    type: 'Stage',
    kind: stored.kind,
    loading: [stored, options],
    methods: { tableBytes: [], share: [], close: [] },
    running: [batch, { layers, retag: true, profiles: true, result: 'offsets', firstId: 1 }],
  };
}

export const STEP = { epoch: 0, batch: 0, sentences: 2, rate: 0.01, averaging: 0.5, exploration: 0.5 };

function trainer({ kind, settings }: Stage, fields: object): Subject {
  return {
    type: 'Trainer',
    kind,
    loading: [{ kind, settings, kernel: kernel(), ...fields }],
    methods: { batchCount: [], learn: [STEP], snapshot: [], save: [], restore: [new Float32Array(4)], close: [] },
  };
}

function bilstmTrainer(stored: Stage): Subject {
  const { recipe } = bilstmPlan(stored.kind as BilstmKind, {}, 100);
  const vectors = { words: ['balo'], values: new Float32Array((stored.settings as BilstmSettings).wordSize).fill(1) };
  const subject = trainer(stored, { recipe, gold, threads: 1, vectors });
  return { ...subject, methods: { ...subject.methods, restore: [objectOf(subject).save()] } };
}

const { recipe } = parserPlan({}, 100);

export const STAGES: readonly StageSubject[] = [segment, tag, ...transitions, ...bilstms].map(stage);

export const TRAINERS: readonly Subject[] = [
  trainer(segment, { recipe, tokens: goldTokens(gold) }),
  trainer(tag, { recipe, gold }),
  trainer(tag, { recipe, gold, start: tag }),
  ...transitions.map((each) => trainer(each, { recipe, gold, retagged: gold })),
  ...bilstms.map(bilstmTrainer),
];

export const FUNCTIONS: Subject['methods'] = {
  describe: [parse],
  run: [gold, { layers: 0, result: 'jsonl', firstId: 1 }],
  findRules: [gold, { vocabularies: parse.vocabularies, tensors: {} }],
  mayHaveLemmas: [gold, ['balo'], objectOf(stage(tag))],
  findRows: [gold.bytes, kernel()],
  countLineEnds: [gold.bytes],
  widenHalves: [gold.bytes],
};

export type Methods = Record<string, (...given: unknown[]) => unknown>;

export function classOf({ type }: Subject): new (...given: unknown[]) => Methods {
  return Reflect.get(addon(), type as string);
}

export function objectOf(subject: Subject): Methods {
  return new (classOf(subject))(...subject.loading);
}

/** The addon's `run`, for any arguments. */
export const run = (...given: unknown[]) => Reflect.apply(addon().run, undefined, given) as Outcome;
