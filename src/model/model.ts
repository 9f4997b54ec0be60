import type { Layout, TransitionSettings, Weights } from '../native/types.js';

export const STAGES = ['segment', 'tag', 'parse'] as const;
export type StageName = (typeof STAGES)[number];

interface Stage<Kind, Settings> extends Weights {
  readonly kind: Kind;
  readonly settings: Settings;
}

export type SegmentStage = Stage<'segmenter', Layout>;
export type TagStage = Stage<'tagger', Layout>;
export type ParseStage = Stage<'transition', TransitionSettings>;

export interface Stages {
  readonly segment?: SegmentStage;
  readonly tag?: TagStage;
  readonly parse?: ParseStage;
}

/** The data that a model was trained on. */
export interface TrainingData {
  readonly name: string;
  readonly licence: string | null;
  /** The people who labelled it. */
  readonly credit: string | null;
  readonly sentences: number;
  readonly words: number;
}

/** Everything in a model file. */
export interface Model {
  readonly stages: Stages;
  readonly data: TrainingData;
  readonly training: { readonly preset: string; readonly seed: number };
  /** On the dev data, in per cent, by CoNLL 2018 metric. */
  readonly scores: Readonly<Record<string, number>>;
  /** What the model was given for those scores: raw text, gold tokens, or gold tokens and tags. */
  readonly scoredFrom: 'text' | 'tokens' | 'tags';
}
