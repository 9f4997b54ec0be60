// Trains a model around a BiLSTM parser.
import { type Batch, Column, columnText } from '../core/batch/batch.js';
import { readHeads } from '../core/batch/trees.js';
import { isBilstm, type Model, parserTags, type Stages } from '../core/model/model.js';
import { encodeModel } from '../core/model/model-file.js';
import type { BilstmJob, BilstmKind } from '../core/native.js';
import { threadCount } from '../node/threads/threads.js';
import { ADAPTING_RATE_FACTOR, type BilstmPlan, bilstmPlan, DEFAULT_VECTOR_WORDS } from './bilstm-presets.js';
import { Checkpoints, checkpointPath, digestOf, type Fingerprint } from './checkpoint.js';
import type { PreparedData } from './data.js';
import { type TrainedStages, trainFeedForwardStages } from './feed-forward-stages.js';
import { type TrainOptions, watchOf } from './options.js';
import { withOwnTags } from './own-tags.js';
import { trainBilstm } from './train-bilstm.js';
import { readVectors } from './vectors/vectors.js';

export async function trainBilstmStages(
  kind: BilstmKind,
  options: TrainOptions,
  data: PreparedData,
  base: Model | undefined,
): Promise<TrainedStages & { checkpoints?: Checkpoints }> {
  const { train, dev } = data.corpora;
  const start = isBilstm(base?.stages.parse) ? base.stages.parse : undefined;
  let plan = bilstmPlan(kind, options, train.words.length, data.stages.includes('tag'));
  if (start) {
    const schedule = { ...plan.schedule, rate: plan.schedule.rate * ADAPTING_RATE_FACTOR };
    plan = { ...plan, settings: start.settings, schedule };
  }
  const { settings, recipe, schedule } = plan;
  const vectors = await vectorsFor(options, train, settings.wordSize);
  const checkpoints = await openCheckpoints(options, () => fingerprintOf(plan, data, vectors, base));

  const stages = await stagesBeforeParser(options, data, base?.stages ?? {}, settings.tagSize > 0, checkpoints);
  const gold = start && parserTags(start) ? withOwnTags(train, start) : train;
  const threads = await threadCount(options.threads);
  const { best, epochs } = await trainBilstm({
    job: { kind, settings, recipe, gold, heads: readHeads(train), threads, start, vectors },
    schedule,
    dev,
    checkpoints,
    ...watchOf(options, 'parse'),
  });
  return { stages: { ...stages, parse: best }, epochs, checkpoints };
}

/** The segmenter, and a tagger unless the parser is one. */
async function stagesBeforeParser(
  options: TrainOptions,
  data: PreparedData,
  { segment, tag }: Stages,
  tagsFromParser: boolean,
  checkpoints: Checkpoints | undefined,
): Promise<Stages> {
  if (checkpoints && Object.keys(checkpoints.finished).length > 0) return checkpoints.finished;
  const wanted = data.stages.filter((stage) => stage === 'segment' || (stage === 'tag' && !tagsFromParser));
  const kept = tagsFromParser ? { segment } : { segment, tag };
  const { stages } = await trainFeedForwardStages(options, { ...data, stages: wanted }, kept);
  if (wanted.length > 0) await checkpoints?.saveStages(stages);
  return stages;
}

async function vectorsFor(options: TrainOptions, train: Batch, size: number): Promise<BilstmJob['vectors']> {
  const { vectors: file, vectorWords: first = DEFAULT_VECTOR_WORDS, signal } = options;
  if (file === undefined) return undefined;
  const also = new Set(Array.from(train.words, (_, word) => columnText(train, word, Column.form).toLowerCase()));
  const vectors = await readVectors(file, { size, first, also, signal });
  const covered = new Set(vectors.words.map((word) => word.toLowerCase()).filter((word) => also.has(word))).size;
  options.onNote?.(`Read ${vectors.words.length} vectors, for ${covered} of the data's ${also.size} forms.`);
  return vectors;
}

async function openCheckpoints(
  { output, resume, onNote }: TrainOptions,
  fingerprint: () => Fingerprint,
): Promise<Checkpoints | undefined> {
  const path = checkpointPath(output);
  const checkpoints = path === undefined ? undefined : new Checkpoints(path, fingerprint(), onNote);
  if (resume) {
    const epochs = await checkpoints?.read();
    onNote?.(
      epochs === undefined ? 'No checkpoint to resume from: starting afresh.' : `Resuming at epoch ${epochs + 1}.`,
    );
  }
  return checkpoints;
}

function fingerprintOf(
  { kind, settings, recipe, schedule }: BilstmPlan,
  { corpora, stages }: PreparedData,
  vectors: BilstmJob['vectors'],
  base: Model | undefined,
): Fingerprint {
  // What only says when to stop may change: the patience, and the epochs if nothing else follows them.
  const { epochs, patience: _, ...steps } = schedule;
  return {
    'its training data': digestOf(corpora.train.bytes).toString('hex'),
    'its dev data': digestOf(corpora.dev.bytes).toString('hex'),
    'the model that it adapts': base ? digestOf(encodeModel(base)).toString('hex') : '',
    'its stages': stages.join(),
    'its parser': kind,
    'its seed': String(recipe.seed),
    'its preset': JSON.stringify([{ ...recipe, seed: 0 }, steps]),
    'its layers or nodes': JSON.stringify(settings),
    'its epochs': schedule.decay === 'linear' ? String(epochs) : '',
    'its vectors': vectors ? digestOf(vectors.words.join('\n'), vectors.values).toString('hex') : '',
  };
}
