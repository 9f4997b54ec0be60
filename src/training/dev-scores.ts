import { type Batch, Layer, wordCount } from '../core/batch/batch.js';
import { textBatch } from '../core/batch/passage.js';
import { badRecordOf } from '../core/errors.js';
import { type Model, predictsTags, type StageName, type Stages, traitsOf } from '../core/model/model.js';
import { checkLengths, parsingLimit } from '../core/parser/checks.js';
import { Engine } from '../core/parser/engine.js';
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
  const heads = new Int32Array(wordCount(batch)).fill(1);
  for (const first of batch.sentenceStarts.subarray(0, -1)) heads[first] = 0;
  return { ...batch, heads, labels: batch.forms };
}

/** Data for the other stages need not have trees. A parser that reads gold tags would hide the segmenter's scores. */
function canScoreKeptParser({ tag, parse }: Stages, dev: Batch): boolean {
  if (!parse || (!tag && traitsOf(parse).needs & Layer.tags)) return false;
  try {
    checkLengths(dev, parsingLimit(traitsOf(parse).maxWords));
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
  const needsNoTags = tags || (parse !== undefined && !(traitsOf(parse).needs & Layer.tags));
  const fromText = segment !== undefined && hasSpacing(dev) && (needsNoTags || parse === undefined);
  const system = Engine.using({ segment, tag, parse }, (engine) =>
    engine.run(fromText ? textBatch(passagesOf(goldTokens(dev)), 'text') : dev, { retag: tags }),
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
