import { kernel } from '../../node/addon.js';
import { MAX_WORD_LENGTH } from '../../node/files/word-list.js';
import { FeatherparseError } from '../errors.js';
import type { StageName } from '../model/model.js';
import type { Inference } from '../native.js';
import { either, isBoolean, oneOf, type Rule, wholeNumber } from '../options.js';

/** No tables, tables for this many of the commonest forms (and for all tags and labels), or for all forms. */
export type Precompute = 'none' | 'all' | number;

export interface EngineOptions {
  /** The default is `all`, short of what would take the tables past 128 MB. It never changes the result. */
  readonly precompute?: Precompute;
  /** Runs the literal float networks in place of the quantised ones. They are slower, and use no tables. */
  readonly float?: boolean;
  /** Gives each word a `confidence` in its head and relation. */
  readonly confidence?: boolean;
  /** Words that the segmenter must keep whole, such as `C++` or `New York`. */
  readonly wholeWords?: readonly string[];
  /** Words that stay whole and end no sentence, with their full stops, such as `approx.` */
  readonly abbreviations?: readonly string[];
}

const isWordList: Rule = {
  expected: `an array of words, each of at most ${MAX_WORD_LENGTH} characters`,
  accepts: (value) =>
    Array.isArray(value) &&
    value.every((word) => typeof word === 'string' && word.trim() !== '' && word.length <= MAX_WORD_LENGTH),
};

export const ENGINE_RULES: Record<keyof EngineOptions, Rule> = {
  precompute: either(oneOf(['none', 'all']), wholeNumber(0, 2 ** 31)),
  float: isBoolean,
  confidence: isBoolean,
  wholeWords: isWordList,
  abbreviations: isWordList,
};

const DEFAULT_TABLE_MEGABYTES: Record<StageName, number> = { segment: 16, tag: 32, parse: 80 };

export function inferenceFor(stage: StageName, { precompute, float = false }: EngineOptions): Inference {
  if (float && precompute !== undefined && precompute !== 'none') {
    throw new FeatherparseError(
      'INVALID_ARGUMENT',
      'the float network uses no tables, so it cannot go with precompute',
    );
  }
  return {
    kernel: kernel(),
    float,
    tables: precompute !== 'none',
    tabledForms: typeof precompute === 'number' ? precompute : undefined,
    maxTableBytes: precompute === undefined ? DEFAULT_TABLE_MEGABYTES[stage] << 20 : undefined,
  };
}
