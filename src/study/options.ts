import {
  checkOptions,
  either,
  isBoolean,
  isFunction,
  isName,
  listOf,
  numberBetween,
  oneOf,
  wholeNumber,
} from '../options.js';
import { PRESETS, type Preset } from '../training/presets.js';
import { STUDIES, type StudyName, type TableNumber } from './grids.js';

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

export interface StudyOptions extends StudyWatch {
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
  readonly epochs?: number;
  readonly seed?: number;
  /** How many models train at once. The default is `auto`, one for each core. */
  readonly threads?: number | 'auto';
  /** Measures the kept models again, and trains none. */
  readonly retime?: boolean;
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
    epochs: wholeNumber(1, 10_000),
    seed: wholeNumber(0, 2 ** 32 - 1),
    threads: either(oneOf(['auto']), wholeNumber(1, 1024)),
    retime: isBoolean,
    runSeconds: numberBetween(0.001, 600),
    onProgress: isFunction,
    onNote: isFunction,
  });
}
