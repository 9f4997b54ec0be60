import type { BilstmKind, BilstmSettings, Layout, TransitionSettings, Weights } from '../native.js';

export const STAGES = ['segment', 'tag', 'parse'] as const;
export type StageName = (typeof STAGES)[number];

export const PARSERS = ['transition', 'biaffine', 'labelling', 'pointer'] as const;
export type ParserKind = (typeof PARSERS)[number];

interface Stage<Kind, Settings> extends Weights {
  readonly kind: Kind;
  readonly settings: Settings;
}

export type SegmentStage = Stage<'segmenter', Layout>;
export type TagStage = Stage<'tagger', Layout>;
export type TransitionStage = Stage<'transition', TransitionSettings>;
export type BilstmStage = Stage<BilstmKind, BilstmSettings>;
export type ParseStage = TransitionStage | BilstmStage;

export interface Stages {
  readonly segment?: SegmentStage;
  readonly tag?: TagStage;
  readonly parse?: ParseStage;
}

export function isBilstm(stage: ParseStage | undefined): stage is BilstmStage {
  return stage !== undefined && stage.kind !== 'transition';
}

/** Whether the parser is a tagger too, predicting tags and lemmas from the same encoder. */
export function parserTags(stage: ParseStage | undefined): boolean {
  // A file's settings are checked only when its stage is loaded.
  return isBilstm(stage) && Number.isFinite(stage.settings.tagSize) && stage.settings.tagSize > 0;
}

export function predictsTags({ tag, parse }: Stages): boolean {
  return tag !== undefined || parserTags(parse);
}

/** The data that a model was trained on. */
export interface TrainingData {
  readonly name: string;
  readonly licence: string | null;
  /** The people who labelled it. */
  readonly credit: string | null;
  readonly sentences: number;
  readonly words: number;
  /** For a distilled model: the name of its teacher's data, and the files and words that the teacher labelled. */
  readonly teacher?: { readonly data: string; readonly files: readonly string[]; readonly words: number };
}

/** Everything in a model file. */
export interface Model {
  readonly stages: Stages;
  readonly data: TrainingData;
  readonly training: { readonly preset: string; readonly seed: number };
  /** On the dev data, in per cent, by CoNLL 2018 metric. */
  readonly scores: Readonly<Record<string, number>>;
  /** What the model was given for those scores: raw text, gold tokens, or gold tokens and tags. Null without any. */
  readonly scoredFrom: 'text' | 'tokens' | 'tags' | null;
}
