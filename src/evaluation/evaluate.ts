import { checkOptions, isBoolean } from '../core/options.js';
import { readForScoring, type Source } from './corpus.js';
import { pathOrBytesInput } from './inputs.js';
import { Scorer } from './metrics.js';
import type { Scores } from './scores.js';
import { Symbols } from './symbols.js';

export interface EvaluateOptions {
  /** Adds LAS for each relation, under `relations`. Default: false. */
  byRelation?: boolean;
}

/**
 * Scores a system's CoNLL-U against the gold standard, as the CoNLL 2018 shared task does. Each is a file's path or
 * its bytes. Their tokens and sentences may differ, but their text must not.
 *
 * @example
 * const { LAS } = await evaluate('test.conllu', 'parsed.conllu');
 * console.log(LAS.f1);
 */
export async function evaluate(
  gold: string | Uint8Array,
  system: string | Uint8Array,
  options: EvaluateOptions = {},
): Promise<Scores> {
  return evaluateSources(pathOrBytesInput('gold', gold), pathOrBytesInput('system', system), options);
}

/** @internal */
export async function evaluateSources(gold: Source, system: Source, options: EvaluateOptions = {}): Promise<Scores> {
  checkOptions(options, { byRelation: isBoolean });
  const symbols = new Symbols();
  const scorer = new Scorer(await readForScoring(gold, symbols), await readForScoring(system, symbols));
  return options.byRelation ? { ...scorer.scores(), relations: scorer.lasByRelation() } : scorer.scores();
}
