import { Layer } from '../batch/batch.js';
import { host } from '../host.js';
import type { Traits, Weights } from '../native.js';

export const STAGES = ['segment', 'tag', 'parse'] as const;
export type StageName = (typeof STAGES)[number];

/** A stage as a model file has it. Only its kind, in native/pipeline/registry.cpp, knows what its settings mean. */
export interface Stage extends Weights {
  readonly kind: string;
  readonly settings: object;
}

export type Stages = { readonly [Name in StageName]?: Stage };

/** It may be a stage that is yet to be trained. */
export function traitsOf({
  kind,
  settings,
  vocabularies = {},
}: Pick<Stage, 'kind' | 'settings'> & Partial<Weights>): Traits {
  return host.native().describe({ kind, settings, vocabularies, tensors: {} });
}

export function addsTags(stage: Pick<Stage, 'kind' | 'settings'> | undefined): boolean {
  return stage !== undefined && (traitsOf(stage).adds & Layer.tags) !== 0;
}

/** In the order in which they run. */
export function stagesInOrder(stages: Stages): [StageName, Stage][] {
  const names = new Set(Object.values(host.native().roles));
  return [...names].flatMap((name) => (stages[name] ? [[name, stages[name]]] : []));
}

export function predictsTags(stages: Stages): boolean {
  return Object.values(stages).some(addsTags);
}

/** A model that does not say may still have been trained on a treebank that does. */
export function languageOf({ language, data }: Model): string | undefined {
  return language ?? (/^UD_English\b/.test(data.name) ? 'en' : /^UD_Portuguese\b/.test(data.name) ? 'pt' : undefined);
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
  /** The files that another parser had labelled, and how many of their words it learned from. */
  readonly silver?: { readonly files: readonly string[]; readonly words: number };
  /** The names of the lexicon files that it holds. */
  readonly lexicons?: readonly string[];
}

/** Everything in a model file. */
export interface Model {
  /** Of the file that it was read from. */
  readonly formatVersion?: number;
  /** A BCP 47 tag, such as `en` or `pt-BR`. */
  readonly language?: string;
  readonly stages: Stages;
  readonly data: TrainingData;
  readonly training: { readonly preset: string; readonly seed: number };
  /** On the dev data, in per cent, by CoNLL 2018 metric. */
  readonly scores: Readonly<Record<string, number>>;
  /** Where the dev data was little: for each score, the ends of its 95% interval. */
  readonly scoreIntervals?: Readonly<Record<string, readonly [number, number]>>;
  /** What the model was given for those scores: raw text, gold tokens, or gold tokens and tags. Null without any. */
  readonly scoredFrom: 'text' | 'tokens' | 'tags' | null;
}
