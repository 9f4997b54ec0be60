import type { Batch } from '../core/batch/batch.js';
import { badRecordOf } from '../core/errors.js';
import { type Model, predictsTags, type StageName, type Stages } from '../core/model/model.js';
import { Engine, traitsOf } from '../core/parser/engine.js';
import { checkLengths, maxWordsFor } from '../core/parser/length-limit.js';
import { evaluateSources } from '../evaluation/evaluate.js';
import type { Metric } from '../evaluation/scores.js';
import { checkTrees } from './data/corpus.js';
import { goldTokens, hasSpacing, passagesOf } from './data/gold-tokens.js';

const METRICS: Record<StageName, readonly Metric[]> = {
  segment: ['Tokens', 'Sentences', 'Words'],
  tag: ['UPOS', 'XPOS', 'UFeats', 'Lemmas'],
  parse: ['UAS', 'LAS'],
};

/** The scorer needs trees on both sides, even to score tags. These hang every word on the first. */
function withFlatTrees(batch: Batch): Batch {
  const heads = new Int32Array(batch.words.length).fill(1);
  for (const first of batch.sentenceStarts.subarray(0, -1)) heads[first] = 0;
  return { ...batch, arcs: { heads, labels: new Int32Array(heads.length), labelNames: ['dep'] } };
}

/** Data for the other stages need not have trees. A parser that reads gold tags would hide the segmenter's scores. */
function canScoreKeptParser({ tag, parse }: Stages, dev: Batch): boolean {
  if (!parse || (!tag && traitsOf(parse).readsTags)) return false;
  try {
    checkLengths(dev, maxWordsFor(parse.kind));
    checkTrees(dev);
    return true;
  } catch (error) {
    badRecordOf(error);
    return false;
  }
}

/** Scores the stages together, from the rawest input that they and the dev data allow. */
export async function devScores(
  stages: Stages,
  dev: Batch,
  parserIsNew: boolean,
): Promise<Pick<Model, 'scores' | 'scoredFrom'>> {
  const { segment, tag } = stages;
  const parse = parserIsNew || canScoreKeptParser(stages, dev) ? stages.parse : undefined;
  const tags = predictsTags({ tag, parse });
  const needsNoTags = tags || (parse !== undefined && !traitsOf(parse).readsTags);
  const fromText = segment !== undefined && hasSpacing(dev) && (needsNoTags || parse === undefined);
  const system = Engine.using({ segment, tag, parse }, (engine) =>
    engine.annotate(fromText ? engine.segment(passagesOf(goldTokens(dev)), 'text') : dev, tags),
  );
  const all = await (parse
    ? evaluateSources([dev], [system])
    : evaluateSources([withFlatTrees(dev)], [withFlatTrees(system)]));
  const metrics = [fromText && METRICS.segment, tags && METRICS.tag, parse && METRICS.parse].flatMap(
    (each) => each || [],
  );
  return {
    scores: Object.fromEntries(metrics.map((metric) => [metric, all[metric].f1])),
    scoredFrom: fromText ? 'text' : needsNoTags ? 'tokens' : 'tags',
  };
}
