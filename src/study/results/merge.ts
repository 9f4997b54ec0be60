// How new results join those that a folder already holds.
import { FeatherparseError, quote } from '../../core/errors.js';
import { DEFAULT_WATTS } from '../../measure/energy.js';
import { machineLabel } from './machine.js';
import { type Cell, type Failure, isParetoCell, type Results, type TreebankRecord } from './schema.js';

function flagsOf({ settings: { seed, epochs } }: Results): string {
  return `--seed ${seed} and ${epochs === null ? 'no --epochs' : `--epochs ${epochs}`}`;
}

/**
 * What stays of earlier results. It throws unless this command's cells can stand beside theirs. `retimed` has treebank
 * names.
 */
export function carryOver(earlier: Results, fresh: Results, retimed: readonly string[], file: string): Results {
  const refusal = (reason: string): FeatherparseError =>
    new FeatherparseError('INVALID_ARGUMENT', `${reason}choose another folder`, { file });
  const madeWith = (given: string): FeatherparseError =>
    refusal(`these results were made with ${given}; give the same, or `);
  const { vectors } = earlier.settings;
  const timedOn = machineLabel(earlier.machine);
  const isMoved = timedOn !== machineLabel(fresh.machine);
  if (earlier.study !== fresh.study) throw refusal(`these are the results of the study ${quote(earlier.study)}; `);
  if (earlier.cells.length > 0) {
    if (flagsOf(earlier) !== flagsOf(fresh)) throw madeWith(flagsOf(earlier));
    if (vectors?.hash !== fresh.settings.vectors?.hash) {
      throw madeWith(vectors ? `the vectors in ${quote(vectors.name)}` : 'no --vectors');
    }
    if (isMoved && !earlier.treebanks.every(({ name }) => retimed.includes(name))) {
      throw refusal(`these results were timed on ${timedOn}; give --retime with all of their treebanks, or `);
    }
  }
  // A folder that could not be read, often a slip of the hand, is forgotten.
  const failures = earlier.failures.filter(({ code }) => code !== 'IO_FAILED');
  const { treebanks, cells } = isMoved ? fresh : earlier;
  const watts =
    fresh.study === 'pareto' ? (fresh.settings.watts ?? earlier.settings.watts ?? DEFAULT_WATTS) : undefined;
  const settings = { ...fresh.settings, watts };
  return { ...earlier, ...fresh, settings, treebanks, failures, cells: estimatedAt(watts, cells) };
}

/** Puts these in place of the treebank's record and cells. */
export function withTreebank(results: Results, treebank: TreebankRecord, cells: Cell[]): Results {
  return {
    ...results,
    treebanks: replacing(results.treebanks, 'name', treebank.name, [treebank]),
    cells: replacing(results.cells, 'treebank', treebank.name, estimatedAt(results.settings.watts, cells)),
  };
}

/** Without a failure, it takes the treebank's away. */
export function withFailure(results: Results, treebank: string, failure?: Failure): Results {
  return { ...results, failures: replacing(results.failures, 'treebank', treebank, failure ? [failure] : []) };
}

function replacing<Key extends string, T extends Record<Key, string>>(
  all: T[],
  key: Key,
  name: string,
  next: T[],
): T[] {
  return [...all.filter((item) => item[key] !== name), ...next].sort((a, b) => a[key].localeCompare(b[key], 'en'));
}

function estimatedAt(watts: number | undefined, cells: Cell[]): Cell[] {
  return cells.map((cell) =>
    watts && isParetoCell(cell) && cell.energySource === 'estimated'
      ? { ...cell, joules: cell.trainCpuSeconds * watts }
      : cell,
  );
}
