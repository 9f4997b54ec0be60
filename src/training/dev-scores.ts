import { type Batch, Layer, wordCount } from '../core/batch/batch.js';
import { textBatch } from '../core/batch/passage.js';
import { badRecordOf, FeatherparseError } from '../core/errors.js';
import { type Model, predictsTags, type StageName, type Stages, traitsOf } from '../core/model/model.js';
import { checkLengths, parsingLimit } from '../core/parser/checks.js';
import { Engine } from '../core/parser/engine.js';
import { evaluateSources } from '../evaluation/evaluate.js';
import type { Metric } from '../evaluation/scores.js';
import { checkTrees } from './data/corpus.js';
import { goldTokens, hasSpacing, passagesOf } from './data/gold-tokens.js';
import type { PreparedData } from './data/prepare.js';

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

/** Runs the stages together, from the rawest input that they and the gold data allow. */
export function answerOf(stages: Stages, gold: Batch) {
  const tags = predictsTags(stages);
  const { segment, parse } = stages;
  const needsTags = !tags && parse !== undefined && (traitsOf(parse).needs & Layer.tags) !== 0;
  const fromText = segment !== undefined && hasSpacing(gold) && !needsTags;
  const system = Engine.using(stages, (engine) =>
    engine.run(fromText ? textBatch(passagesOf(goldTokens(gold)), 'text') : gold, { retag: tags }),
  );
  const metrics = [fromText && METRICS.segment, tags && METRICS.tag, parse && METRICS.parse].flatMap(
    (each) => each || [],
  );
  return {
    system,
    metrics,
    scoredFrom: fromText ? 'text' : tags || (parse && !needsTags) ? 'tokens' : 'tags',
  } as const;
}

/** Below this many words of dev data, scores come with their intervals. */
const AMPLE_WORDS = 10_000;
/** Errors cluster in sentences, so this many words say about as much as one independent word would. */
const WORDS_PER_TRIAL = 3;

/** Wilson's 95% interval for a score in per cent. */
function intervalOf(score: number, trials: number): [number, number] {
  const [share, pull] = [score / 100, 1.96 ** 2 / trials];
  const [middle, reach] = [share + pull / 2, Math.sqrt(pull * share * (1 - share) + pull ** 2 / 4)];
  return [Math.max(0, (100 * (middle - reach)) / (1 + pull)), Math.min(100, (100 * (middle + reach)) / (1 + pull))];
}

/** The scorer refuses some data that trains well, such as a form of only spaces. That must not cost the model. */
export async function devScores(
  stages: Stages,
  { corpora: { dev }, stages: trained }: PreparedData,
  onNote?: (note: string) => void,
): Promise<Pick<Model, 'scores' | 'scoreIntervals' | 'scoredFrom'>> {
  try {
    const parse = trained.includes('parse') || canScoreKeptParser(stages, dev) ? stages.parse : undefined;
    const { system, metrics, scoredFrom } = answerOf({ ...stages, parse }, dev);
    const all = await (parse
      ? evaluateSources([dev], [system])
      : evaluateSources([withFlatTrees(dev)], [withFlatTrees(system)]));
    const scores = Object.fromEntries(metrics.map((metric) => [metric, all[metric].f1]));
    if (wordCount(dev) >= AMPLE_WORDS) return { scores, scoredFrom };
    const trials = (metric: Metric): number => all[metric].gold / (metric === 'Sentences' ? 1 : WORDS_PER_TRIAL);
    const intervals = metrics.map((metric) => [metric, intervalOf(all[metric].f1, trials(metric))]);
    return { scores, scoreIntervals: Object.fromEntries(intervals), scoredFrom };
  } catch (error) {
    if (!(error instanceof FeatherparseError)) throw error;
    onNote?.(`The model has no dev scores: ${error.reason}.`);
    return { scores: {}, scoredFrom: null };
  }
}
