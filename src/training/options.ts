import { FeatherparseError } from '../errors.js';
import { STAGES, type StageName } from '../model/model.js';
import { isModelSource, type ModelSource } from '../model/open.js';
import {
  checkOptions,
  either,
  isFunction,
  isName,
  isSignal,
  listOf,
  numberBetween,
  oneOf,
  wholeNumber,
} from '../options.js';
import type { EpochProgress } from './epochs.js';
import { FEATURE_SETS } from './features.js';
import { type Choices, PRESETS, SYSTEMS } from './presets.js';

export interface TrainProgress extends EpochProgress {
  /** `jackknife` trains the taggers that give the parser realistic tags to learn from. */
  readonly stage: StageName | 'jackknife';
  /** What `score` measures, such as `LAS`. */
  readonly metric: string;
}

export interface TrainOptions extends Choices {
  /** A folder with `*-train.conllu` and perhaps `*-dev.conllu`. Give this or `train`. */
  readonly treebank?: string;
  /** CoNLL-U files. */
  readonly train?: string | readonly string[];
  /** Without dev data, a part of the training data is held out. */
  readonly dev?: string;
  /** Where to write the model. It is checked before training starts. */
  readonly output?: string;
  /** The default is all that the data supports. `['parse']` trains the parser alone, on gold tags. */
  readonly stages?: readonly StageName[];
  /** A model to adapt: its stages train on from where they are, and those that are not trained are kept. */
  readonly init?: ModelSource;
  /** What the model records about its data. The defaults come from the treebank's folder and README. */
  readonly dataName?: string;
  readonly dataLicence?: string;
  readonly onProgress?: (progress: TrainProgress) => void;
  /** Hears of decisions made for the user, such as holding data out. */
  readonly onNote?: (note: string) => void;
  readonly signal?: AbortSignal;
}

export function checkTrainOptions(options: TrainOptions): void {
  checkOptions(options, {
    treebank: isName,
    train: either(isName, listOf(isName)),
    dev: isName,
    output: isName,
    stages: listOf(oneOf(STAGES)),
    init: isModelSource,
    preset: oneOf(PRESETS),
    parser: oneOf(['transition']),
    system: oneOf(SYSTEMS),
    features: oneOf(FEATURE_SETS),
    embeddingScale: numberBetween(0.01, 16),
    hidden: wholeNumber(1, 4096),
    epochs: wholeNumber(1, 10_000),
    seed: wholeNumber(0, 2 ** 32 - 1),
    dataName: isName,
    dataLicence: isName,
    onProgress: isFunction,
    onNote: isFunction,
    signal: isSignal,
  });
  if ((options.treebank === undefined) === (options.train === undefined)) {
    throw new FeatherparseError('INVALID_ARGUMENT', 'give either a treebank folder or training files');
  }
  if (options.preset === 'paper' && options.stages?.some((stage) => stage !== 'parse')) {
    throw new FeatherparseError('INVALID_ARGUMENT', 'the paper preset trains the parse stage alone');
  }
  if (options.preset === 'paper' && options.init !== undefined) {
    throw new FeatherparseError(
      'INVALID_ARGUMENT',
      'the paper preset starts from random weights, so it cannot go with init',
    );
  }
  const shaping = (['system', 'features', 'embeddingScale', 'hidden'] as const).find(
    (name) => options[name] !== undefined,
  );
  if (options.init !== undefined && shaping) {
    throw new FeatherparseError(
      'INVALID_ARGUMENT',
      `${shaping} cannot go with init, because an adapted model keeps its shape`,
    );
  }
}
