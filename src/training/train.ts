import { describeModel, type ModelInfo } from '../core/model/info.js';
import type { Model, TrainingData } from '../core/model/model.js';
import { encodeModel } from '../core/model/model-file.js';
import { Engine } from '../core/parser/engine.js';
import { type Cost, measureEnergy } from '../measure/energy.js';
import { checkWritable } from '../node/files/output.js';
import { refuseOverwriting, treebankFiles } from '../node/files/overwrite.js';
import { modelPath } from '../node/installed.js';
import { type ModelSource, openModel } from '../node/models.js';
import { planCourse } from './course.js';
import type { Corpora } from './data/corpus.js';
import { joinData, silveredData, taughtData } from './data/credit.js';
import { prepareData } from './data/prepare.js';
import { readSilver, Silver } from './data/silver.js';
import { addLessons, type Teacher } from './data/teacher.js';
import { devScores } from './dev-scores.js';
import { checkCheckpointPath, checkpointPath } from './loop/checkpoint.js';
import { checkAgainstBase, checkTrainOptions, segmenterFiles, type TrainOptions } from './options.js';
import { chooseParser, limitFor, presetOf } from './presets/parsers.js';
import { DEFAULT_SEED } from './presets/plan.js';
import { saveModel } from './save-model.js';
import { trainStages } from './stages.js';
import { freeBlendIfForeign, provenPlans } from './trial.js';

export interface TrainResult {
  /** The model file's bytes, which `load` accepts. */
  readonly model: Uint8Array;
  readonly info: ModelInfo;
  /** How many epochs the parser ran, with those before a checkpoint; 0 if it was not trained. */
  readonly epochs: number;
  /** The time and energy of this call. The model does not record it. */
  readonly cost: Cost;
}

/**
 * Trains a model. All data is checked before the first epoch, and each stage keeps the epoch that scores best on the
 * dev data. It runs on the calling thread, in slices between which the event loop turns.
 *
 * @example
 * const { info } = await train({ treebank: 'UD_Greek-GDT', output: 'el.safetensors' });
 */
export async function train(options: TrainOptions): Promise<TrainResult> {
  checkTrainOptions(options);
  const { result, cost } = await measureEnergy(() => trainModel(options), { watts: options.watts });
  return { ...result, cost };
}

async function trainModel(options: TrainOptions): Promise<Omit<TrainResult, 'cost'>> {
  const { output, seed = DEFAULT_SEED, resume = false } = options;
  checkOutput(options);
  const base = options.init === undefined ? undefined : await openBase(options.init);
  if (base) checkAgainstBase(options, base.stages);
  const kind = chooseParser(options, base?.stages ?? {});
  const teacher = options.teacher === undefined ? undefined : await openModel(options.teacher);
  const checkpoint = checkpointPath(output);
  if (checkpoint) await checkCheckpointPath(checkpoint, resume);
  const data = await prepareData(options, limitFor(kind));

  const own = base ? joinData(base.data, data.description) : data.description;
  const { silver, description } = await gatherSilver(teacher, data.corpora, own, options);
  const blend = options.blend ?? (base && freeBlendIfForeign(base.stages, data, options));
  const course = await planCourse(kind, { options: { ...options, blend }, data, base, silver });
  const plans = base && blend === undefined ? await provenPlans(course, base.stages) : course.plans;
  const { stages, epochs } = await trainStages({ ...course, plans });
  const model: Model = {
    language: options.language ?? data.language ?? base?.language,
    stages,
    data: description,
    training: { preset: presetOf(stages.parse && kind, options), seed },
    ...(await devScores(stages, data, options.onNote)),
  };
  const bytes = encodeModel(model);
  if (output) await saveModel(output, bytes, course.checkpoints);
  return { model: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), info: describeModel(model), epochs };
}

/** From files and from a teacher, with the description of the data that records them. */
async function gatherSilver(
  teacher: Teacher | undefined,
  corpora: Corpora,
  own: TrainingData,
  options: TrainOptions,
): Promise<{ silver?: Silver; description: TrainingData }> {
  if (!teacher && options.silver === undefined) return { description: own };
  const silver = new Silver(corpora.train);
  await readSilver(silver, corpora.train, options);
  const { words } = silver;
  const description = words > 0 ? silveredData(own, [options.silver ?? []].flat(), words) : own;
  if (!teacher) return { silver, description };
  await addLessons(silver, teacher, corpora, options);
  const files = [options.unlabelled ?? []].flat();
  return { silver, description: taughtData(description, teacher.model.data, files, silver.words - words) };
}

function checkOutput(options: TrainOptions): void {
  const { output, treebank, train, dev, silver, unlabelled, vectors, lexicon, init, teacher } = options;
  const data = [train, dev, silver, unlabelled, vectors, lexicon, segmenterFiles(options)].flat();
  const models = [init, teacher].filter((source) => typeof source === 'string').map(modelPath);
  if (output) checkWritable(output);
  refuseOverwriting([output, checkpointPath(output)], [...data, ...treebankFiles(treebank), ...models]);
}

async function openBase(source: ModelSource): Promise<Model> {
  const { model, file } = await openModel(source);
  // Loading it finds any fault before training does.
  new Engine(model.stages, { precompute: 'none' }, file).loadAll().close();
  return model;
}
