import { FeatherparseError } from '../core/errors.js';
import {
  checkOptions,
  isBoolean,
  isFunction,
  isName,
  listOf,
  numberBetween,
  oneOf,
  wholeNumber,
} from '../core/options.js';
import { isWatts } from '../measure/energy.js';
import { isThreads, type Threads } from '../node/threads/threads.js';
import { isNodes } from '../training/options.js';
import { checkBilstmSize } from '../training/presets/bilstm.js';
import { PRESETS, type Preset } from '../training/presets/plan.js';
import { type ParetoSizes, paretoGrid, STUDIES, type StudyName, type TableNumber } from './grids.js';
import { STUDIED_PARSERS } from './variant.js';

export interface StudyProgress {
  readonly phase: 'training' | 'timing';
  /** Models while training, treebanks while timing. */
  readonly finished: number;
  readonly total: number;
  /** How much of the phase is done, from 0 to 1. */
  readonly done: number;
  readonly secondsLeft: number;
  /** What has just been finished, in the one report that ends it. */
  readonly item?: string;
}

export interface StudyWatch {
  readonly onProgress?: (progress: StudyProgress) => void;
  /** Hears of the plan, and of each treebank that fails. */
  readonly onNote?: (note: string) => void;
}

export interface StudyOptions extends StudyWatch, ParetoSizes {
  readonly study: StudyName;
  /** Folders with training and test data. */
  readonly treebanks: readonly string[];
  /** The folder for results. What it already holds is added to. */
  readonly output: string;
  /** The folder for models. The default is `models` in `output`. */
  readonly models?: string;
  /** For `lighter`: the paper's tables to fill. */
  readonly tables?: readonly TableNumber[];
  /** For `precompute`: a preset whose model joins the paper's. */
  readonly preset?: Preset;
  /** For `pareto`: a file of word vectors for the BiLSTM parsers. */
  readonly vectors?: string;
  /** For `pareto`: the power of one busy core, where energy must be estimated. */
  readonly watts?: number;
  readonly epochs?: number;
  readonly seed?: number;
  /** How many models train at once. The default is `auto`, one for each core. */
  readonly threads?: Threads;
  /** Measures the kept models again, and trains none. */
  readonly retime?: boolean;
  /** Trains the missing models, and leaves measuring them to a later call. */
  readonly trainOnly?: boolean;
  /** The least length of a timed run. */
  readonly runSeconds?: number;
}

export function checkStudyOptions(options: StudyOptions): void {
  checkOptions(options, {
    study: oneOf(STUDIES),
    treebanks: listOf(isName),
    output: isName,
    models: isName,
    tables: listOf(wholeNumber(2, 4)),
    preset: oneOf(PRESETS),
    parsers: listOf(oneOf(STUDIED_PARSERS)),
    layers: listOf(wholeNumber(1, 8)),
    nodes: listOf(isNodes),
    hidden: listOf(wholeNumber(1, 4096)),
    vectors: isName,
    watts: isWatts,
    epochs: wholeNumber(1, 10_000),
    seed: wholeNumber(0, 2 ** 32 - 1),
    threads: isThreads,
    retime: isBoolean,
    trainOnly: isBoolean,
    runSeconds: numberBetween(0.001, 600),
    onProgress: isFunction,
    onNote: isFunction,
  });
  for (const { parser, preset, layers, nodes } of paretoGrid(options)) {
    if (parser !== 'transition') checkBilstmSize(parser, { preset, layers, nodes });
  }
  if (options.retime && options.trainOnly) {
    throw new FeatherparseError('INVALID_ARGUMENT', 'retiming trains nothing, so it cannot go with training only');
  }
}
