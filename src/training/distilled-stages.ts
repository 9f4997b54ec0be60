// Trains the fast stages from a teacher's labels and the gold data.
import { type Batch, Column, columnText } from '../core/batch/batch.js';
import type { TagStage, TransitionStage } from '../core/model/model.js';
import { batchOf, selectSentences } from './corpus.js';
import type { PreparedData } from './data.js';
import { distillingPlans, LESSONS, type Mix } from './distilling-presets.js';
import { type TrainedStages, trainFeedForwardStages } from './feed-forward-stages.js';
import { countingWatch, type TrainOptions, watchOf } from './options.js';
import { foldPlan, parserPlan, taggerPlan } from './presets.js';
import { trainParser } from './train-parser.js';
import { jackknife, retag, trainTagger } from './train-tagger.js';

/**
 * The tagger and the parser learn from all the data, and then from mostly gold data. Before that the parser learns from
 * gold data alone: one that starts on the teacher's trees ends up worse.
 */
export async function trainDistilledStages(
  options: TrainOptions,
  data: PreparedData,
  lessons: Batch,
): Promise<TrainedStages> {
  const { train: gold, dev } = data.corpora;
  const words = gold.words.length;
  const steps = mixed(gold, lessons, words);
  const mix = describeMix(steps.teaching);
  const early = { ...data, stages: data.stages.filter((stage) => stage === 'segment') };
  const { stages } = await trainFeedForwardStages(options, early, {});
  let tag: TagStage | undefined;
  let parse: TransitionStage | undefined;
  const { ended, ...watch } = countingWatch(options);

  if (data.stages.includes('tag')) {
    const plans = distillingPlans('tag', taggerPlan(options, words), mix, options.epochs);
    for (const step of STEPS) {
      options.onNote?.(`The tagger learns from ${SOURCES[step]}.`);
      tag = await trainTagger({ ...plans[step], start: tag }, { train: steps[step], dev }, watchOf(options, 'tag'));
    }
  }
  if (data.stages.includes('parse')) {
    const folded = tag && (await jackknife(foldPlan(options, words), gold, watchOf(options, 'jackknife')));
    const retaggedGold = tag ? (folded ?? retag(tag, gold)) : gold;
    const retagged = tag ? mixed(retaggedGold, retag(tag, lessons), words) : steps;
    const retaggedDev = tag ? retag(tag, dev) : dev;
    const plan = parserPlan(options, words, tag ? 'behindTagger' : 'alone');
    const plans = distillingPlans('parse', plan, mix, options.epochs);
    options.onNote?.('The parser learns from the gold data.');
    parse = await trainParser(plan, data.corpora, { train: retaggedGold, dev: retaggedDev }, watch);
    for (const step of STEPS) {
      options.onNote?.(`The parser learns from ${SOURCES[step]}.`);
      parse = await trainParser(
        { ...plans[step], start: parse },
        { train: steps[step], dev },
        { train: retagged[step], dev: retaggedDev },
        watch,
      );
    }
  }
  return { stages: { ...stages, ...(tag && { tag }), ...(parse && { parse }) }, ...ended };
}

const STEPS = ['teaching', 'finishing'] as const;
const SOURCES = { teaching: "the teacher's labels and the gold data", finishing: 'mostly gold data' };

/** Each step's data. The last has sentences from all through the lessons. */
function mixed(gold: Batch, lessons: Batch, goldWords: number): Record<(typeof STEPS)[number], Batch> {
  const repeated = Array<Buffer>(LESSONS.goldRepeats).fill(gold.bytes);
  const share = (LESSONS.finishingShare * goldWords) / lessons.words.length;
  const sample = selectSentences(lessons, (i) => Math.floor((i + 1) * share) > Math.floor(i * share));
  return { teaching: batchOf([...repeated, lessons.bytes]), finishing: batchOf([...repeated, sample.bytes]) };
}

function describeMix(batch: Batch): Mix {
  const counts = new Map<string, number>();
  for (let word = 0; word < batch.words.length; word++) {
    const form = columnText(batch, word, Column.form).toLowerCase();
    counts.set(form, (counts.get(form) ?? 0) + 1);
  }
  return { words: batch.words.length, formCounts: Int32Array.from(counts.values()).sort().reverse() };
}
