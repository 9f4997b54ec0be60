import type { TransitionSettings, Weights } from '../native/types.js';

export interface ParseStage extends Weights {
  readonly kind: 'transition';
  readonly settings: TransitionSettings;
}

export interface Stages {
  readonly parse: ParseStage;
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
}
