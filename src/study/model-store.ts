import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { FeatherparseError } from '../errors.js';
import { openModel } from '../model/open.js';
import { type Choices, parserPlan } from '../training/presets.js';
import type { StudySettings, TreebankFacts } from './results.js';
import { type ModelSettings, modelSettingsOf } from './variant.js';

/** A folder of models, named after all that decides their weights, so that a stale one is never found. */
export class ModelStore {
  constructor(
    readonly folder: string,
    private readonly settings: StudySettings,
  ) {}

  choicesFor(model: ModelSettings): Choices {
    const { seed, epochs } = this.settings;
    return { ...modelSettingsOf(model), features: model.features ?? undefined, seed, epochs: epochs ?? undefined };
  }

  nameOf({ name, trainHash, trainWords }: TreebankFacts, model: ModelSettings): string {
    const choices = this.choicesFor(model);
    // The paper's recipe is fixed; the others may be tuned from release to release.
    const recipe = model.preset === 'paper' ? null : parserPlan(choices, trainWords);
    const hash = createHash('sha256').update(JSON.stringify([trainHash, choices, recipe]));
    const safeName = name.replace(/[^A-Za-z0-9-]+/g, '_').slice(0, 60);
    const parts = [safeName, model.system, model.features ?? model.preset, Math.round(100 * model.embeddingScale)];
    return `${parts.join('_')}_${hash.digest('hex').slice(0, 16)}.safetensors`;
  }

  pathOf(treebank: TreebankFacts, model: ModelSettings): string {
    return join(this.folder, this.nameOf(treebank, model));
  }

  /** A damaged model counts as missing. */
  async has(treebank: TreebankFacts, model: ModelSettings): Promise<boolean> {
    try {
      await openModel(this.pathOf(treebank, model));
      return true;
    } catch (error) {
      if (error instanceof FeatherparseError && error.code === 'INVALID_MODEL') return false;
      throw error;
    }
  }
}
