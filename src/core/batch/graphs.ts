import { type Batch, Layer } from './batch.js';
import { runStages } from './run.js';
import { withGivenTrees } from './trees.js';

/** Asks for enhanced dependencies. */
export interface Enhancing {
  /** Such as `en`. Without it, the words tell. */
  readonly language?: string;
}

/** With the enhanced graphs of its trees, predicted or given. */
export function withGraphs(batch: Batch, { language = batch.language }: Enhancing = {}): Batch {
  return { ...batch, ...runStages(withGivenTrees(batch), { layers: Layer.graphs, language }).layers };
}
