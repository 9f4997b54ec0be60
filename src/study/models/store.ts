import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { FeatherparseError } from '../../core/errors.js';
import { openModel } from '../../node/models.js';
import type { TrainOptions } from '../../training/options.js';
import { parserPlan, taggerPlan } from '../../training/presets/feed-forward.js';
import { isPaperParser } from '../grids.js';
import type { Results, TreebankFacts } from '../results/schema.js';
import { isSized, type ModelSettings } from '../variant.js';
import { readLedger } from './ledger.js';

/** A folder of models, named after all that decides their weights, so that a stale one is never found. */
export class ModelStore {
  constructor(
    readonly folder: string,
    private readonly settings: Results['settings'],
  ) {}

  choicesFor({ trainWords }: TreebankFacts, model: ModelSettings): TrainOptions {
    const { parser, preset, embeddingScale, layers, nodes } = model;
    const [system, features] = [model.system ?? undefined, model.features ?? undefined];
    const { seed } = this.settings;
    const epochs = this.settings.epochs ?? undefined;
    if (!isSized(model)) return { parser, preset, system, features, embeddingScale, seed, epochs };
    if (isPaperParser(model)) return { parser, preset, layers, nodes, seed, epochs };
    // As for the paper's parsers, which stop early, the number of epochs is only a limit.
    const own: TrainOptions = { parser, preset, system, hidden: nodes, stages: ['tag', 'parse'], seed };
    const isLimited = epochs !== undefined && epochs < parserPlan(own, trainWords, 'behindTagger').schedule.epochs;
    return isLimited ? { ...own, epochs } : own;
  }

  nameOf(treebank: TreebankFacts, model: ModelSettings): string {
    const { name, trainHash, trainWords } = treebank;
    const choices = this.choicesFor(treebank, model);
    const hash = createHash('sha256').update(JSON.stringify([trainHash, choices, recipeOf(choices, trainWords)]));
    if (isPaperParser(model)) hash.update(this.settings.vectors?.hash ?? '');
    const safeName = name.replace(/[^A-Za-z0-9-]+/g, '_').slice(0, 60);
    const parts = isSized(model)
      ? [model.parser, `${model.layers}x${model.nodes}`]
      : [model.system, model.features ?? model.preset, Math.round(100 * model.embeddingScale)];
    return `${[safeName, ...parts].join('_')}_${hash.digest('hex').slice(0, 16)}.safetensors`;
  }

  pathOf(treebank: TreebankFacts, model: ModelSettings): string {
    return join(this.folder, this.nameOf(treebank, model));
  }

  /** A damaged model counts as missing, and so does one whose cost is needed but lost. */
  async has(treebank: TreebankFacts, model: ModelSettings): Promise<boolean> {
    try {
      const path = this.pathOf(treebank, model);
      await openModel(path);
      return !isSized(model) || readLedger(path) !== undefined;
    } catch (error) {
      if (error instanceof FeatherparseError && error.code === 'INVALID_MODEL') return false;
      throw error;
    }
  }
}

/** A paper's recipe is fixed; the others may be tuned from release to release. */
function recipeOf(choices: TrainOptions, words: number): unknown {
  if (choices.preset === 'paper') return null;
  if (!choices.stages?.includes('tag')) return parserPlan(choices, words);
  return [taggerPlan(choices, words), parserPlan(choices, words, 'behindTagger')];
}
