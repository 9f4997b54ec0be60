import { sentenceCount } from '../core/batch/batch.js';
import { readHeads } from '../core/batch/trees.js';
import type { TransitionStage } from '../core/model/model.js';
import type { Weights } from '../core/native.js';
import { Engine } from '../core/parser/engine.js';
import { GoldArcs } from '../evaluation/attachment.js';
import type { Corpora } from './corpus.js';
import { runEpochs, type Watch } from './epochs.js';
import type { ParserPlan } from './presets.js';

/** `retagged` has the same words with predicted tags, which the parser learns from too and is scored on. */
export async function trainParser(
  plan: ParserPlan,
  { train, dev }: Corpora,
  retagged: Corpora = { train, dev },
  watch: Watch = {},
): Promise<TransitionStage> {
  const { settings, recipe, schedule, start } = plan;
  const gold = new GoldArcs(dev);
  const stageOf = (weights: Weights): TransitionStage => ({ kind: 'transition', settings, ...weights });
  const weights = await runEpochs({
    job: {
      kind: 'transition',
      settings,
      recipe,
      start,
      gold: train,
      retagged: retagged.train,
      heads: readHeads(train),
    },
    schedule,
    size: { items: sentenceCount(train), words: train.words.length },
    score: (current) =>
      gold.las(Engine.using({ parse: stageOf(current) }, (engine) => engine.parse(retagged.dev).arcs)),
    ...watch,
  });
  return stageOf(weights);
}
