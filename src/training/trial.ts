// Finds how far a model should be adapted, where the user has not said.
import { type Batch, sentenceCount, wordCount } from '../core/batch/batch.js';
import { Column, columnText } from '../core/batch/columns.js';
import { FeatherparseError } from '../core/errors.js';
import { predictsTags, STAGES, type Stages } from '../core/model/model.js';
import { Engine } from '../core/parser/engine.js';
import { GoldArcs } from '../evaluation/attachment.js';
import { evaluateSources } from '../evaluation/evaluate.js';
import type { Metric, Scores } from '../evaluation/scores.js';
import type { Course } from './course.js';
import { selectSentences } from './data/corpus.js';
import type { PreparedData } from './data/prepare.js';
import { answerOf } from './dev-scores.js';
import { addsLists, inParts, type TrainOptions, type TrainProgress, watchOf } from './options.js';
import { FREE_BLEND, leastGain, OTHER_LANGUAGE, OTHER_SCHEME } from './presets/adapting.js';
import { trainStages } from './stages.js';

/** A model that stays near its start cannot learn another language or scheme. */
export function freeBlendIfForeign(start: Stages, data: PreparedData, { onNote }: TrainOptions): number | undefined {
  const sign = signOfOtherScheme(start, data) ?? signOfOtherLanguage(start, data);
  if (sign) onNote?.(`${sign}, so it moves freely, and will forget some of what it knew. A --blend holds it back.`);
  return sign ? FREE_BLEND : undefined;
}

function signOfOtherScheme({ tag, parse }: Stages, { corpora: { train }, stages }: PreparedData): string | undefined {
  const inventories = [
    { stage: 'tag', column: Column.upos, known: (tag ?? parse)?.vocabularies.tag },
    { stage: 'parse', column: Column.deprel, known: parse?.vocabularies.label },
  ] as const;
  // Without XPOS, features and subtypes, in which treebanks of one scheme differ.
  const coreOf = (name: string): string => name.split(/[\t:]/)[0];
  const strangers = inventories.flatMap(({ stage, column, known }) => {
    if (!known || !stages.includes(stage)) return [];
    const cores = new Set(['_', ...known.map(coreOf)]);
    const names = Array.from({ length: wordCount(train) }, (_, word) => coreOf(columnText(train, word, column)));
    return names.filter((name) => !cores.has(name));
  });
  if (strangers.length < Math.max(OTHER_SCHEME.leastWords, OTHER_SCHEME.share * wordCount(train))) return undefined;
  return `The model lacks tags or relations that are common in this data, such as ${strangers[0]}`;
}

function signOfOtherLanguage(start: Stages, { corpora: { train }, stages }: PreparedData): string | undefined {
  if (!start.parse || !stages.includes('parse') || wordCount(train) < OTHER_LANGUAGE.leastWords) return undefined;
  const parsed = Engine.using(start, (engine) => engine.run(train, { retag: predictsTags(start) }));
  const las = new GoldArcs(train).las(parsed);
  return las < OTHER_LANGUAGE.las ? `The model's LAS on this data is only ${las.toFixed(2)}` : undefined;
}

/**
 * The plans that are shown to help: the model is adapted on each half of the data and scored on the other. Data that is
 * like the model's own only adds noise, and the dev data is too little to tell. A course that leaves the parser alone,
 * or adds a stage or the user's lists, has no trial.
 */
export async function provenPlans(course: Course, start: Stages): Promise<Course['plans']> {
  const { options, plans } = course;
  if (!plans.parse || addsLists(options) || STAGES.some((stage) => plans[stage] && !start[stage])) return plans;
  const scores = await trialScores(course, start);
  const { segment, ...others } = plans;
  const ofSegmenter = scores && segment && sureGain(['Sentences', 'Words'], scores);
  const keepsLas = scores && scores.after.LAS.f1 >= scores.before.LAS.f1;
  const ofOthers = keepsLas && sureGain(['LAS', 'UPOS', 'XPOS', 'UFeats', 'Lemmas'], scores);
  const gains = [ofSegmenter, ofOthers].filter(Boolean).join(' and ');
  options.onNote?.(
    gains
      ? `A trial of adapting raised ${gains}. The model stays near its start; a larger --blend learns and forgets more.`
      : 'A trial of adapting found no sure gain, so the model stays as it was. Give more data, or --blend to adapt it anyway.',
  );
  return { ...(ofSegmenter && { segment }), ...(ofOthers && others) };
}

interface Trial {
  readonly before: Scores;
  readonly after: Scores;
}

/** Undefined if the data is one sentence, or the scorer refuses it. */
async function trialScores(course: Course, start: Stages): Promise<Trial | undefined> {
  const { options, data, plans } = course;
  const count = sentenceCount(data.corpora.train);
  if (count < 2) return undefined;
  const halves = [true, false].map((isFirst) => selectSentences(data.corpora.train, (i) => i < count / 2 === isFirst));
  const stages: readonly string[] = STAGES.filter((stage) => plans[stage]);
  const report = inParts(watchOf(options, 'trial'), 2 * stages.length);
  const [before, after]: Batch[][] = [[], []];
  for (const [half, held] of halves.entries()) {
    const onProgress = ({ stage, ...progress }: TrainProgress): void =>
      report(half * stages.length + stages.indexOf(stage), progress);
    const quiet = { ...course, checkpoints: undefined, options: { ...options, onNote: undefined, onProgress } };
    before.push(answerOf(start, held).system);
    after.push(answerOf((await trainStages(quiet, { train: halves[1 - half] })).stages, held).system);
  }
  try {
    return { before: await evaluateSources(halves, before), after: await evaluateSources(halves, after) };
  } catch (error) {
    if (error instanceof FeatherparseError) return undefined;
    throw error;
  }
}

/** Describes the first of the metrics that rose by more than noise would raise it. */
function sureGain(metrics: readonly Metric[], { before, after }: Trial): string | undefined {
  const risen = metrics.find((metric) => after[metric].f1 - before[metric].f1 >= leastGain(before[metric].gold));
  return risen && `${risen} from ${before[risen].f1.toFixed(2)} to ${after[risen].f1.toFixed(2)}`;
}
