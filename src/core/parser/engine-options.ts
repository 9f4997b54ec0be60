import { FeatherparseError } from '../errors.js';
import { either, isBoolean, isRecord, oneOf, type Rule, wholeNumber } from '../options.js';
import { UNIVERSAL_TAGS } from './checks.js';

/** Matching may compare this much at every word of a text. */
export const MAX_WORD_LENGTH = 200;

/** No tables, tables for this many of the commonest forms (and for all tags and labels), or for all forms. */
export type Precompute = 'none' | 'all' | number;

/** A form in lower case stands for its other spellings too. Without `upos`, it holds for any. */
export interface LemmaOverride {
  readonly form: string;
  readonly lemma: string;
  readonly upos?: string;
}

export interface EngineOptions {
  /** The default is `all`, short of what would take the tables past 128 MB. It never changes the result. */
  readonly precompute?: Precompute;
  /** Runs the literal float networks in place of the quantised ones. They are slower, and use no tables. */
  readonly float?: boolean;
  /** Gives each word a `confidence` in its head and relation. */
  readonly confidence?: boolean;
  /** Fills DEPS with enhanced dependencies. */
  readonly enhanced?: boolean;
  /** Words that the segmenter must keep whole, such as `C++` or `New York`. */
  readonly wholeWords?: readonly string[];
  /** Words that stay whole and end no sentence, with their full stops, such as `approx.` */
  readonly abbreviations?: readonly string[];
  /** Lemmas that take the place of predicted ones. */
  readonly lemmas?: readonly LemmaOverride[];
}

/** `auto` is one for each core that this process may use. */
export type Threads = number | 'auto';

export const MAX_THREADS = 256;
export const isThreads: Rule = either(wholeNumber(1, MAX_THREADS), oneOf(['auto']));

const isWordList: Rule = {
  expected: `an array of words, each of at most ${MAX_WORD_LENGTH} characters`,
  accepts: (value) =>
    Array.isArray(value) &&
    value.every((word) => typeof word === 'string' && word.trim() !== '' && word.length <= MAX_WORD_LENGTH),
};

function isOverride(value: unknown): boolean {
  if (!isRecord(value)) return false;
  const { form, lemma, upos, ...others } = value;
  const isSound = isWordList.accepts([form, lemma]) && !/[\t\r\n]/.test(`${form}${lemma}`);
  return isSound && Object.keys(others).length === 0 && (upos === undefined || UNIVERSAL_TAGS.includes(upos as string));
}

export const ENGINE_RULES: Record<keyof EngineOptions, Rule> = {
  precompute: either(oneOf(['none', 'all']), wholeNumber(0, 2 ** 31)),
  float: isBoolean,
  confidence: isBoolean,
  enhanced: isBoolean,
  wholeWords: isWordList,
  abbreviations: isWordList,
  lemmas: {
    expected: `an array of { form, lemma, upos? }, with words of at most ${MAX_WORD_LENGTH} characters and a universal tag`,
    accepts: (value) => Array.isArray(value) && Array.from(value).every(isOverride),
  },
};

export function checkEngineOptions({ precompute, float }: EngineOptions): void {
  if (!float || precompute === undefined || precompute === 'none') return;
  throw new FeatherparseError('INVALID_ARGUMENT', 'the float network uses no tables, so it cannot go with precompute');
}
