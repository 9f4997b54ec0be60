// Finds how far a model should be adapted, where the user has not said.
import { type Batch, sentenceCount, wordCount } from '../core/batch/batch.js';
import { Column, columnText } from '../core/batch/columns.js';
import { FeatherparseError } from '../core/errors.js';
import { predictsTags, STAGES, type Stages } from '../core/model/model.js';
import { Engine } from '../core/parser/engine.js';
import { GoldArcs } from '../evaluation/attachment.js';
import { compareSources } from '../evaluation/compare.js';
import { evaluateSources } from '../evaluation/evaluate.js';
import type { Course } from './course.js';
import { selectSentences } from './data/corpus.js';
import type { PreparedData } from './data/prepare.js';
import { answerOf } from './dev-scores.js';
import { addsLists, inParts, type TrainOptions, type TrainProgress, watchOf } from './options.js';
import { FREE_BLEND, OTHER_LANGUAGE, OTHER_SCHEME, TRIAL } from './presets/adapting.js';
import { trainStages } from './stages.js';

const OTHER_METRICS = ['Words', 'UPOS', 'XPOS', 'UFeats', 'Lemmas'] as const;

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
 * Whether adapting is shown to help: the model is adapted on each half of the data and scored on the other. A little
 * data that is like the model's own only adds noise, and the dev data is too little to tell. A course that leaves the
 * parser alone, or adds a stage or the user's lists, needs no trial.
 */
export async function passesTrial(course: Course, start: Stages): Promise<boolean> {
  const { options, data, plans } = course;
  if (!plans.parse || addsLists(options) || STAGES.some((stage) => plans[stage] && !start[stage])) return true;
  const { train } = data.corpora;
  const count = sentenceCount(train);
  const halves = [true, false].map((isFirst) => selectSentences(train, (i) => i < count / 2 === isFirst));
  const stages: readonly string[] = STAGES.filter((stage) => plans[stage]);
  const report = inParts(watchOf(options, 'trial'), 2 * stages.length);
  const answers: Batch[] = [];
  for (const [half, held] of count < 2 ? [] : halves.entries()) {
    const onProgress = ({ stage, ...progress }: TrainProgress): void =>
      report(half * stages.length + stages.indexOf(stage), progress);
    const quiet = { ...course, checkpoints: undefined, options: { ...options, onNote: undefined, onProgress } };
    answers.push(answerOf((await trainStages(quiet, { train: halves[1 - half] })).stages, held).system);
  }
  const [helps, finding] = count < 2 ? [false, 'is too small to try'] : await judge(halves, start, answers);
  options.onNote?.(
    helps
      ? `A trial of adapting ${finding}. The model stays near its start; a larger --blend learns and forgets more.`
      : `A trial of adapting ${finding}, so the model stays as it was. Give more data, or --blend to adapt it anyway.`,
  );
  return helps;
}

async function judge(gold: Batch[], start: Stages, adapted: Batch[]): Promise<[helps: boolean, finding: string]> {
  const unadapted = gold.map((half) => answerOf(start, half).system);
  try {
    const { a, b, p } = await compareSources(gold, unadapted, adapted);
    const [before, after] = [await evaluateSources(gold, unadapted), await evaluateSources(gold, adapted)];
    const other = OTHER_METRICS.find((metric) => after[metric].f1 - before[metric].f1 >= TRIAL.otherGain);
    const metric = b > a && p < TRIAL.chance ? 'LAS' : b >= a ? other : undefined;
    const name = metric ?? 'LAS';
    const change = `${name} from ${before[name].f1.toFixed(2)} to ${after[name].f1.toFixed(2)}`;
    return metric ? [true, `raised ${change}`] : [false, `found no sure gain (${change})`];
  } catch (error) {
    if (!(error instanceof FeatherparseError)) throw error;
    return [false, `could not be scored (${error.reason})`];
  }
}
