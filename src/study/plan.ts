import { FeatherparseError } from '../core/errors.js';
import type { ModelStore } from './models/store.js';
import type { Results, Variant } from './results/schema.js';
import type { Subject } from './subject.js';
import { baselineOf, distinctVariants, type ModelSettings, sameVariant } from './variant.js';

/** What is left to do for one treebank. */
export interface Work {
  readonly subject: Subject;
  readonly toTrain: readonly ModelSettings[];
  /** All of the treebank's cells or none, because speeds compare fairly only when they are timed together. */
  readonly toMeasure: readonly Variant[];
  /** Its earlier cells came from other data. */
  readonly stale: boolean;
}

export async function planWork(
  subject: Subject,
  { grid, earlier, store, retime }: { grid: Variant[]; earlier: Results; store: ModelStore; retime?: boolean },
): Promise<Work> {
  const { facts } = subject;
  const record = earlier.treebanks.find(({ name }) => name === facts.name);
  const stale = record !== undefined && (record.trainHash !== facts.trainHash || record.testHash !== facts.testHash);
  const recorded = earlier.cells.filter(({ treebank }) => treebank === facts.name);
  const isFinished = (variant: Variant): boolean =>
    recorded.some((cell) => sameVariant(cell, variant) && cell.model === store.nameOf(facts, variant));
  if (!retime && !stale && grid.every(isFinished)) return { subject, toTrain: [], toMeasure: [], stale };

  const wanted = distinctVariants([...grid, ...recorded]);
  const missing = new Map(wanted.map((variant) => [store.nameOf(facts, variant), variant]));
  for (const [name, model] of missing) {
    if (await store.has(facts, model)) missing.delete(name);
  }
  if (!retime) return { subject, toTrain: [...missing.values()], toMeasure: wanted, stale };

  const isKept = (variant: Variant): boolean => !missing.has(store.nameOf(facts, variant));
  const kept = wanted.filter((variant) => isKept(variant) && isKept(baselineOf(variant)));
  if (kept.length === 0 || !recorded.every(isKept)) {
    throw new FeatherparseError(
      'INVALID_MODEL',
      'models for this data and these sizes are missing or damaged, and --retime trains none',
    );
  }
  return { subject, toTrain: [], toMeasure: kept, stale };
}
