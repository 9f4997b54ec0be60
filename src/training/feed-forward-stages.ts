// Trains the segmenter, the tagger and the transition parser.
import { Column } from '../core/batch/batch.js';
import { isBilstm, type StageName, type Stages } from '../core/model/model.js';
import { type Corpora, hasAny } from './corpus.js';
import type { PreparedData } from './data.js';
import { countingWatch, type TrainOptions, watchOf } from './options.js';
import { adapted, foldPlan, parserPlan, segmenterPlan, taggerPlan } from './presets.js';
import { trainParser } from './train-parser.js';
import { trainSegmenter } from './train-segmenter.js';
import { jackknife, retag, trainTagger } from './train-tagger.js';

export interface TrainedStages {
  readonly stages: Stages;
  /** How many the parser ran; 0 if it was not trained. */
  readonly epochs: number;
}

/** Stages of `base` train on from where they are, or are kept if they are not wanted. */
export async function trainFeedForwardStages(
  options: TrainOptions,
  { corpora, stages: wanted }: PreparedData,
  base: Stages,
): Promise<TrainedStages> {
  const words = corpora.train.words.length;
  const wants = (stage: StageName): boolean => wanted.includes(stage);
  let { segment, tag, parse } = base;
  let retagged: Corpora | undefined;
  const { ended, ...watch } = countingWatch(options);

  if (wants('segment')) {
    const plan = adapted(segmenterPlan(options, words), segment);
    segment = await trainSegmenter(plan, corpora, watchOf(options, 'segment'));
  }
  if (wants('tag')) {
    tag = await trainTagger(adapted(taggerPlan(options, words), base.tag), corpora, watchOf(options, 'tag'));
    if (wants('parse')) {
      const plan = adapted(foldPlan(options, words), base.tag);
      const folded = await jackknife(plan, corpora.train, watchOf(options, 'jackknife'));
      retagged = { train: folded ?? retag(tag, corpora.train), dev: retag(tag, corpora.dev) };
    }
  } else if (wants('parse') && tag && !hasAny(corpora.train, Column.upos)) {
    retagged = { train: retag(tag, corpora.train), dev: retag(tag, corpora.dev) };
  }
  if (wants('parse') && !isBilstm(parse)) {
    const plan = adapted(parserPlan(options, words, retagged ? 'behindTagger' : 'alone'), parse);
    parse = await trainParser(plan, corpora, retagged, watch);
  }
  return { stages: { ...(segment && { segment }), ...(tag && { tag }), ...(parse && { parse }) }, ...ended };
}
