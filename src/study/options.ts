import { FeatherparseError } from '../core/errors.js';
import { checkArgument, isName, listOf, numberBetween, oneOf, wholeNumber } from '../core/options.js';
import { isWatts } from '../measure/energy.js';
import type { Threads } from '../node/threads/threads.js';
import { isNodes } from '../training/options.js';
import { checkBilstmSize } from '../training/presets/bilstm.js';
import type { Preset } from '../training/presets/plan.js';
import { type ParetoSizes, paretoGrid, STUDIED_PARSERS, type StudyName, type TableNumber } from './grids.js';
import type { StudyProgress } from './progress.js';

/** The arguments and flags of `featherparse study`, whose help describes them. */
export interface StudyOptions extends ParetoSizes {
  readonly study: StudyName;
  readonly treebanks: readonly string[];
  readonly output: string;
  readonly models?: string;
  readonly tables?: readonly TableNumber[];
  readonly preset?: Preset;
  readonly vectors?: string;
  readonly watts?: number;
  readonly epochs?: number;
  readonly seed?: number;
  readonly threads?: Threads;
  readonly retime?: boolean;
  readonly trainOnly?: boolean;
  readonly runSeconds?: number;
  readonly onProgress?: (progress: StudyProgress) => void;
  /** Hears of the plan, and of each treebank that fails. */
  readonly onNote?: (note: string) => void;
}

/** For the values that the command line lets through unchecked. */
const RULES = {
  treebanks: listOf(isName),
  output: isName,
  models: isName,
  tables: listOf(wholeNumber(2, 4)),
  parsers: listOf(oneOf(STUDIED_PARSERS)),
  layers: listOf(wholeNumber(1, 8)),
  nodes: listOf(isNodes),
  hidden: listOf(wholeNumber(1, 4096)),
  vectors: isName,
  watts: isWatts,
  epochs: wholeNumber(1, 10_000),
  seed: wholeNumber(0, 2 ** 32 - 1),
  runSeconds: numberBetween(0.001, 600),
};

export function checkStudyOptions(options: StudyOptions): void {
  for (const [name, value] of Object.entries(options)) {
    if (name in RULES && value !== undefined) checkArgument(name, value, RULES[name as keyof typeof RULES]);
  }
  for (const { parser, preset, layers, nodes } of paretoGrid(options)) {
    if (parser !== 'transition') checkBilstmSize(parser, { preset, layers, nodes });
  }
  if (options.retime && options.trainOnly) {
    throw new FeatherparseError('INVALID_ARGUMENT', 'retiming trains nothing, so it cannot go with training only');
  }
}
