import { type Batch, sentenceCount } from '../document/batch.js';
import { readHeads } from '../document/trees.js';
import { GoldArcs } from '../evaluation/attachment.js';
import type { ParseStage } from '../model/model.js';
import { addon, kernel } from '../native/addon.js';
import type { Weights } from '../native/types.js';
import { Engine } from '../pipeline/engine.js';
import { type EpochRun, runEpochs } from './epochs.js';
import type { ParserPlan } from './presets.js';

export async function trainParser(
  { settings, recipe, schedule }: ParserPlan,
  { train, dev }: { train: Batch; dev: Batch },
  watch: Pick<EpochRun, 'onProgress' | 'signal'> = {},
): Promise<{ stage: ParseStage; epoch: number; score: number }> {
  const gold = new GoldArcs(dev);
  const stageOf = (weights: Weights): ParseStage => ({ kind: 'transition', settings, ...weights });
  const { weights, epoch, score } = await runEpochs({
    trainer: new (addon().TransitionTrainer)(settings, recipe, train, readHeads(train), kernel()),
    schedule,
    size: { sentences: sentenceCount(train), words: train.words.length },
    score: (current) => {
      const engine = new Engine({ parse: stageOf(current) }, { precompute: 100 });
      const { arcs } = engine.parse(dev);
      engine.close();
      return gold.las(arcs);
    },
    ...watch,
  });
  return { stage: stageOf(weights), epoch, score };
}
