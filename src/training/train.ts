import { existsSync, realpathSync } from 'node:fs';
import { basename } from 'node:path';
import { type Batch, sentenceCount } from '../document/batch.js';
import { FeatherparseError } from '../errors.js';
import { checkWritable, writeWhole } from '../formats/output.js';
import { describeModel, type ModelInfo } from '../model/info.js';
import type { Model, TrainingData } from '../model/model.js';
import { encodeModel } from '../model/model-file.js';
import { holdOut, readCorpus } from './corpus.js';
import { checkTrainOptions, type TrainOptions } from './options.js';
import { DEFAULT_SEED, parserPlan } from './presets.js';
import { trainParser } from './train-parser.js';
import { findTreebank } from './treebank.js';

export interface TrainResult {
  /** The model file's bytes, which `load` accepts. */
  readonly model: Uint8Array;
  readonly info: ModelInfo;
}

/**
 * Trains a model. All data is checked before the first epoch, and the epoch that scores best on the dev data is kept.
 * It runs on the calling thread, in slices between which the event loop turns.
 *
 * @example
 * const { info } = await train({ treebank: 'UD_Greek-GDT', output: 'el.safetensors' });
 */
export async function train(options: TrainOptions): Promise<TrainResult> {
  checkTrainOptions(options);
  const { output, preset = 'fast', seed = DEFAULT_SEED, signal } = options;
  if (output) checkWritable(output);
  const { corpora, data } = await readData(options);

  const parser = await trainParser(parserPlan(options, data.words), corpora, {
    signal,
    onProgress: (progress) => options.onProgress?.({ stage: 'parse', metric: 'LAS', ...progress }),
  });

  const model: Model = {
    stages: { parse: parser.stage },
    data,
    training: { preset, seed },
    scores: { LAS: parser.score },
  };
  const bytes = encodeModel(model);
  if (output) await writeWhole(output, [bytes]);
  return { model: bytes, info: describeModel(model) };
}

async function readData(options: TrainOptions): Promise<{ corpora: { train: Batch; dev: Batch }; data: TrainingData }> {
  const treebank = options.treebank === undefined ? undefined : await findTreebank(options.treebank);
  const trainFiles = [options.train ?? treebank?.train ?? []].flat();
  const devFiles = [options.dev ?? treebank?.dev ?? []].flat();
  refuseOverwriting(options.output, [...trainFiles, ...devFiles, ...(treebank?.test ?? [])]);

  const all = await readCorpus(trainFiles);
  const corpora = devFiles.length > 0 ? { train: all, dev: await readCorpus(devFiles) } : holdOut(all);
  if (devFiles.length === 0) {
    const [held, total] = [sentenceCount(corpora.dev), sentenceCount(all)];
    const note = held < total ? `holding out ${held} of ${total} sentences` : 'too few sentences to hold any out';
    options.onNote?.(`No dev data: ${note}.`);
  }
  const data = {
    name: options.dataName ?? treebank?.name ?? trainFiles.map((file) => basename(file)).join(', '),
    licence: options.dataLicence ?? treebank?.licence ?? null,
    credit: treebank?.credit ?? null,
    sentences: sentenceCount(corpora.train),
    words: corpora.train.words.length,
  };
  return { corpora, data };
}

function refuseOverwriting(output: string | undefined, inputs: readonly string[]): void {
  if (output === undefined || !existsSync(output)) return;
  if (inputs.some((input) => existsSync(input) && realpathSync(input) === realpathSync(output))) {
    throw new FeatherparseError('INVALID_ARGUMENT', 'the model would overwrite this data file', { file: output });
  }
}
