import { sum } from '../sum.js';
import { type Model, predictsTags, type TrainingData } from './model.js';
import { FORMAT_VERSION } from './model-file.js';

export interface StageInfo {
  /** The kind of network, such as `transition` or `biaffine`. */
  readonly kind: string;
  readonly parameters: number;
  /** The stage's settings as the model file has them. They differ from kind to kind, and are for display. */
  readonly settings: Readonly<Record<string, unknown>>;
}

/** What a model is, and what it was trained on. */
export interface ModelInfo {
  readonly formatVersion: number;
  /** A BCP 47 tag, such as `en` or `pt-BR`. Null if the model records none. */
  readonly language: string | null;
  readonly stages: Readonly<Partial<Record<keyof Model['stages'], StageInfo>>>;
  /** Whether it predicts tags and lemmas: with a tag stage, or with a BiLSTM parser that is a tagger too. */
  readonly predictsTags: boolean;
  /** The relations that it predicts. */
  readonly labels: readonly string[];
  readonly data: TrainingData;
  readonly training: Model['training'];
  /** On the dev data, in per cent, by CoNLL 2018 metric. */
  readonly scores: Model['scores'];
  /** Where the dev data was little: for each score, the ends of its 95% interval. */
  readonly scoreIntervals?: Model['scoreIntervals'];
  readonly scoredFrom: Model['scoredFrom'];
}

export function describeModel(model: Model): ModelInfo {
  const { formatVersion = FORMAT_VERSION, language = null, stages, data, training, scores, scoredFrom } = model;
  const described = Object.entries(stages).map(([name, { kind, settings, tensors }]) => {
    const sizes = Object.values<{ values: Float32Array }>(tensors).map(({ values }) => values.length);
    return [name, { kind, parameters: sum(sizes), settings }];
  });
  return structuredClone({
    formatVersion,
    language,
    stages: Object.fromEntries(described),
    predictsTags: predictsTags(stages),
    // Without the marks of native/stages/transition/lifts.h.
    labels: [...new Set(stages.parse?.vocabularies.label?.map((label) => label.split(':↑')[0]))].sort(),
    data,
    training,
    scores,
    ...(model.scoreIntervals && { scoreIntervals: model.scoreIntervals }),
    scoredFrom,
  });
}
