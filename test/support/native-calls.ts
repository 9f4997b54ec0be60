// Sound arguments for every entry point of the addon, for tests to spoil.
import { readFileSync } from 'node:fs';
import { encodePassages } from '../../src/core/batch/passage.js';
import { readHeads } from '../../src/core/batch/trees.js';
import type { BilstmStage, Stages } from '../../src/core/model/model.js';
import { decodeModel } from '../../src/core/model/model-file.js';
import type { BilstmJob, NativeBatch, TrainingJob } from '../../src/core/native.js';
import { addon, kernel } from '../../src/node/addon.js';
import { conlluBatch } from '../../src/node/streams/conllu-stream.js';
import { goldTokens } from '../../src/training/data/gold-tokens.js';
import { bilstmPlan } from '../../src/training/presets/bilstm.js';
import { parserPlan } from '../../src/training/presets/feed-forward.js';
import { inventTreebank } from './treebank.js';

export const storedModel = (name: string): string => `test/compatibility/models/${name}.safetensors`;
const stagesOf = (name: string) => decodeModel(readFileSync(storedModel(name))).stages as Required<Stages>;

const gold = conlluBatch(inventTreebank(3));
const heads = readHeads(gold);
const { segment, tag, parse } = stagesOf('pipeline');
const inference = { kernel: kernel(), float: false, tables: true, tabledForms: 10 };
const text = encodePassages([
  { text: 'La balo doras del lumo. Zoë 🦩 www.example.org', heading: 1, before: ' ', after: '\n\n' },
  { text: 'Feno gimas.', heading: 2 },
]);

export const batch: NativeBatch = {
  bytes: gold.bytes,
  bounds: gold.bounds,
  words: gold.words,
  sentenceStarts: gold.sentenceStarts,
};

/** A class of the addon, its constructor's arguments, and those of each method. */
export interface Subject {
  readonly type: string;
  readonly loading: readonly unknown[];
  readonly methods: Readonly<Record<string, readonly unknown[]>>;
}

const stage = (type: string, loading: unknown[], methods: Subject['methods']): Subject => ({
  type,
  loading,
  methods: { ...methods, tableBytes: [], share: [], close: [] },
});

function trainer(job: TrainingJob): Subject {
  return {
    type: 'Trainer',
    loading: [job, kernel()],
    methods: { learn: [2, 0.01, 0.5, 0.5], snapshot: [], close: [] },
  };
}

function bilstmTrainer({ kind, settings }: BilstmStage): Subject {
  const { recipe } = bilstmPlan(kind, {}, 100);
  const vectors = { words: ['balo'], values: new Float32Array(settings.wordSize).fill(1) };
  const job: BilstmJob = { kind, settings, recipe, gold: batch, heads, threads: 1, vectors };
  const sample = new (addon().BilstmTrainer)(job, kernel());
  const methods = { batchCount: [], learn: [0, 0, 0.01, 0.5], snapshot: [], save: [], close: [] };
  return { type: 'BilstmTrainer', loading: [job, kernel()], methods: { ...methods, restore: [sample.save()] } };
}

const bilstms = ['tagging-biaffine', 'labelling', 'pointer'].map((name) => stagesOf(name).parse as BilstmStage);
const { recipe } = parserPlan({}, 100);
const transitions = [parse, stagesOf('swap').parse];

export const SUBJECTS: readonly Subject[] = [
  stage('Segmenter', [segment, inference, ['C++'], ['approx.']], { segment: [text.bytes, text.ranges, 1, false] }),
  stage('Tagger', [tag, inference], { tag: [batch, true] }),
  ...transitions.map((each) =>
    stage('TransitionParser', [each, inference], { parse: [batch, true], profile: [batch] }),
  ),
  ...bilstms.map((each) => stage('BilstmParser', [each, inference], { parse: [batch, true, 'all'] })),
  trainer({ kind: 'segmenter', settings: segment.settings, recipe, tokens: goldTokens(gold) }),
  trainer({ kind: 'tagger', settings: tag.settings, recipe, gold: batch }),
  ...transitions.map(({ settings }) =>
    trainer({ kind: 'transition', settings, recipe, gold: batch, retagged: batch, heads } as TrainingJob),
  ),
  ...bilstms.map(bilstmTrainer),
];

const labelNames = { bytes: Buffer.from('rootdep'), ends: Int32Array.of(4, 7) };

export const FUNCTIONS: Subject['methods'] = {
  findDelimiters: [gold.bytes, kernel()],
  indexLines: [gold.bytes, kernel()],
  spliceArcs: [batch, heads, heads.map((head) => head % 2), labelNames, Int32Array.of(0, 2)],
  spliceTags: [batch, { bytes: Buffer.alloc(2 * heads.length, 'x'), ends: heads.map((_, word) => 2 * word) }],
  countLineEnds: [gold.bytes],
  widenHalves: [gold.bytes],
  gather: [gold.bytes, text.bytes, Int32Array.of(0, 200, ~3, 10, 5, 1)],
  segmentAtSpaces: [text.bytes, text.ranges, 1],
};

export type Methods = Record<string, (...given: unknown[]) => unknown>;

export function classOf({ type }: Subject): new (...given: unknown[]) => Methods {
  return Reflect.get(addon(), type);
}

export function objectOf(subject: Subject): Methods {
  return new (classOf(subject))(...subject.loading);
}
