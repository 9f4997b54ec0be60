import { FeatherparseError } from '../errors.js';
import { either, isBoolean, oneOf, type Rule, wholeNumber } from '../options.js';

/** Matching may compare this much at every word of a text. */
export const MAX_WORD_LENGTH = 200;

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

export function checkEngineOptions({ precompute, float }: EngineOptions): void {
  if (!float || precompute === undefined || precompute === 'none') return;
  throw new FeatherparseError('INVALID_ARGUMENT', 'the float network uses no tables, so it cannot go with precompute');
}
