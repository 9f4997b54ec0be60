/** The metrics of the CoNLL 2018 shared task, in the order of its table. */
export const METRICS = [
  'Tokens',
  'Sentences',
  'Words',
  'UPOS',
  'XPOS',
  'UFeats',
  'AllTags',
  'Lemmas',
  'UAS',
  'LAS',
  'CLAS',
  'MLAS',
  'BLEX',
] as const;
export type Metric = (typeof METRICS)[number];

/** Figures are in per cent and not rounded. One that would divide by zero is 0. */
export interface Score {
  /** `correct` out of `system`. */
  precision: number;
  /** `correct` out of `gold`. */
  recall: number;
  f1: number;
  correct: number;
  /** How many tokens, sentences, words or edges the metric counts in each file. */
  gold: number;
  system: number;
  /** `correct` out of the words that both files have. Tokens, Sentences, Words, ELAS and EULAS have none. */
  alignedAccuracy?: number;
}

export interface Scores extends Record<Metric, Score> {
  /** Where the gold file has DEPS: over the enhanced edges, with their whole labels and without subtypes. */
  ELAS?: Score;
  EULAS?: Score;
  /** With `byRelation`: LAS for each relation in either file, without subtypes. */
  relations?: Record<string, Score>;
}

/** @internal */
export function scoreOf(correct: number, gold: number, system: number, aligned?: number): Score {
  const score: Score = {
    precision: percent(correct, system),
    recall: percent(correct, gold),
    f1: percent(2 * correct, gold + system),
    correct,
    gold,
    system,
  };
  if (aligned !== undefined) score.alignedAccuracy = percent(correct, aligned);
  return score;
}

// Dividing first gives the same last bit as the official scorer.
function percent(part: number, whole: number): number {
  return whole === 0 ? 0 : 100 * (part / whole);
}
