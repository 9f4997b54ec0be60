import { FeatherparseError, quote } from '../core/errors.js';
import { DEFAULT_WATTS } from '../measure/energy.js';
import { machineLabel } from './machine.js';
import { type Results, type StudySettings, withEstimates } from './results.js';

function flagsOf({ seed, epochs }: StudySettings): string {
  return `--seed ${seed} and ${epochs === null ? 'no --epochs' : `--epochs ${epochs}`}`;
}

/** Throws unless this command's cells can stand beside the earlier ones. `retimed` has treebank names. */
export function checkResumable(earlier: Results, fresh: Results, retimed: readonly string[], file: string): void {
  const refusal = (reason: string): FeatherparseError =>
    new FeatherparseError('INVALID_ARGUMENT', `${reason}choose another folder`, { file });
  if (earlier.study !== fresh.study) throw refusal(`these are the results of the study ${quote(earlier.study)}; `);
  if (earlier.cells.length === 0) return;
  if (flagsOf(earlier.settings) !== flagsOf(fresh.settings)) {
    throw refusal(`these results were made with ${flagsOf(earlier.settings)}; give the same, or `);
  }
  const { vectors } = earlier.settings;
  if (vectors?.hash !== fresh.settings.vectors?.hash) {
    const given = vectors ? `the vectors in ${quote(vectors.name)}` : 'no --vectors';
    throw refusal(`these results were made with ${given}; give the same, or `);
  }
  if (!sameSpeeds(earlier, fresh) && !earlier.treebanks.every(({ name }) => retimed.includes(name))) {
    const where = machineLabel(earlier.machine);
    throw refusal(`these results were timed on ${where}; give --retime with all of their treebanks, or `);
  }
}

function sameSpeeds(earlier: Results, fresh: Results): boolean {
  return machineLabel(earlier.machine) === machineLabel(fresh.machine);
}

/** What stays of earlier results. A folder that could not be read, often a slip of the hand, is forgotten. */
export function carryOver(earlier: Results, fresh: Results): Results {
  const failures = earlier.failures.filter(({ code }) => code !== 'IO_FAILED');
  const { treebanks, cells } = sameSpeeds(earlier, fresh) ? earlier : fresh;
  const watts =
    fresh.study === 'pareto' ? (fresh.settings.watts ?? earlier.settings.watts ?? DEFAULT_WATTS) : undefined;
  return withEstimates({ ...earlier, ...fresh, settings: { ...fresh.settings, watts }, treebanks, failures, cells });
}
