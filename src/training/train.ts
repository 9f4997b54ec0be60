import { Column } from '../document/batch.js';
import { FeatherparseError } from '../errors.js';
import { checkWritable, writeWhole } from '../formats/output.js';
import { describeModel, type ModelInfo } from '../model/info.js';
import type { Model, StageName, Stages, TrainingData } from '../model/model.js';
import { encodeModel } from '../model/model-file.js';
import { type ModelSource, openModel } from '../model/open.js';
import { Engine } from '../pipeline/engine.js';
import { type Corpora, hasAny } from './corpus.js';
import { type PreparedData, prepareData } from './data.js';
import { devScores } from './dev-scores.js';
import type { Watch } from './epochs.js';
import { checkTrainOptions, type TrainOptions, type TrainProgress } from './options.js';
import { adapted, DEFAULT_SEED, foldPlan, parserPlan, segmenterPlan, taggerPlan } from './presets.js';
import { trainParser } from './train-parser.js';
import { trainSegmenter } from './train-segmenter.js';
import { jackknife, retag, trainTagger } from './train-tagger.js';

export interface TrainResult {
  /** The model file's bytes, which `load` accepts. */
  readonly model: Uint8Array;
  readonly info: ModelInfo;
}

const METRICS: Record<TrainProgress['stage'], string> = {
  segment: 'words and sentences',
  tag: 'tags',
  jackknife: 'tags',
  parse: 'LAS',
};

/**
 * Trains a model. All data is checked before the first epoch, and each stage keeps the epoch that scores best on the
 * dev data. It runs on the calling thread, in slices between which the event loop turns.
 *
 * @example
 * const { info } = await train({ treebank: 'UD_Greek-GDT', output: 'el.safetensors' });
 */
export async function train(options: TrainOptions): Promise<TrainResult> {
  checkTrainOptions(options);
  const { output, preset = 'fast', seed = DEFAULT_SEED } = options;
  if (output) checkWritable(output);
  const base = options.init === undefined ? undefined : await openBase(options.init);
  const data = await prepareData(options);

  const stages = await trainStages(options, data, base?.stages ?? {});
  const model: Model = {
    stages,
    data: base ? joinData(base.data, data.description) : data.description,
    training: { preset, seed },
    ...(await scoresOrNone(stages, data, options)),
  };
  const bytes = encodeModel(model);
  if (output) await writeWhole(output, [bytes]);
  return { model: bytes, info: describeModel(model) };
}

async function openBase(source: ModelSource): Promise<Model> {
  const { model, file } = await openModel(source);
  // Loading it finds any fault before training does.
  new Engine(model.stages, { precompute: 'none' }, file).loadAll().close();
  return model;
}

async function trainStages(
  options: TrainOptions,
  { corpora, stages: wanted }: PreparedData,
  base: Stages,
): Promise<Stages> {
  const words = corpora.train.words.length;
  const watch = (stage: TrainProgress['stage']): Watch => ({
    signal: options.signal,
    onProgress: (progress) => options.onProgress?.({ stage, metric: METRICS[stage], ...progress }),
  });
  const wants = (stage: StageName): boolean => wanted.includes(stage);
  let { segment, tag, parse } = base;
  let retagged: Corpora | undefined;

  if (wants('segment'))
    segment = await trainSegmenter(adapted(segmenterPlan(options, words), segment), corpora, watch('segment'));
  if (wants('tag')) {
    tag = await trainTagger(adapted(taggerPlan(options, words), base.tag), corpora, watch('tag'));
    if (wants('parse')) {
      const folded = await jackknife(adapted(foldPlan(options, words), base.tag), corpora.train, watch('jackknife'));
      retagged = { train: folded ?? retag(tag, corpora.train), dev: retag(tag, corpora.dev) };
    }
  } else if (wants('parse') && tag && !hasAny(corpora.train, Column.upos)) {
    retagged = { train: retag(tag, corpora.train), dev: retag(tag, corpora.dev) };
  }
  if (wants('parse'))
    parse = await trainParser(
      adapted(parserPlan(options, words, retagged ? 'behindTagger' : 'alone'), parse),
      corpora,
      retagged,
      watch('parse'),
    );
  return { ...(segment && { segment }), ...(tag && { tag }), ...(parse && { parse }) };
}

/** The scorer refuses some data that trains well, such as a form of only spaces. That must not cost the model. */
async function scoresOrNone(
  stages: Stages,
  data: PreparedData,
  { onNote }: TrainOptions,
): Promise<Pick<Model, 'scores' | 'scoredFrom'>> {
  try {
    return await devScores(stages, data.corpora.dev, data.stages.includes('parse'));
  } catch (error) {
    if (!(error instanceof FeatherparseError)) throw error;
    onNote?.(`The model has no dev scores: ${error.reason}.`);
    return { scores: {}, scoredFrom: 'tags' };
  }
}

/** An adapted model owes its credit and licence to both sets of data. */
function joinData(base: TrainingData, own: TrainingData): TrainingData {
  const both = (a: string | null, b: string | null): string | null =>
    [...new Set([a, b])].filter(Boolean).join(' + ') || null;
  return {
    name: `${base.name} + ${own.name}`,
    licence: both(base.licence, own.licence),
    credit: both(base.credit, own.credit),
    sentences: base.sentences + own.sentences,
    words: base.words + own.words,
  };
}
