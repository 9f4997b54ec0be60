// What a model's training has cost. It is kept beside the model and renewed every epoch, so that it survives a kill.
import { readFileSync } from 'node:fs';
import { ioError } from '../core/errors.js';
import { isString, oneOf } from '../core/options.js';
import { type Cost, DEFAULT_WATTS, estimated } from '../measure/energy.js';
import { writeWholeSync } from '../node/files/output.js';
import { isAmount, jsonOrNothing, shape } from './results-file.js';

export interface Ledger {
  readonly cost: Cost;
  /** The parser's epochs that `cost` pays for. */
  readonly epochs: number;
  readonly resumes: number;
  readonly trainedOn: string;
}

const isLedger = shape({
  cost: shape({ seconds: isAmount, cpuSeconds: isAmount, joules: isAmount, source: oneOf(['rapl', 'estimated']) }),
  epochs: isAmount,
  resumes: isAmount,
  trainedOn: isString,
});

function ledgerPath(model: string): string {
  return `${model}.cost.json`;
}

/** Undefined if it is missing or damaged. */
export function readLedger(model: string): Ledger | undefined {
  try {
    const content = jsonOrNothing(readFileSync(ledgerPath(model), 'utf8'));
    return isLedger.accepts(content) ? (content as Ledger) : undefined;
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw ioError('read', ledgerPath(model), cause);
  }
}

/** It blocks, so that it is done before the next epoch starts. */
export function writeLedger(model: string, ledger: Ledger): void {
  writeWholeSync(ledgerPath(model), `${JSON.stringify(ledger, null, 2)}\n`);
}

/**
 * The ledger of a run that took up the `earlier` one's checkpoint at `firstEpoch`. A kill between writing the two can
 * leave them an epoch apart; the earlier cost is then scaled to the epochs that the checkpoint holds.
 */
export function continued(earlier: Ledger | undefined, firstEpoch: number, own: Ledger): Ledger {
  if (!earlier || firstEpoch <= 1) return own;
  const scale = (firstEpoch - 1) / Math.max(1, earlier.epochs);
  const total = (name: 'seconds' | 'cpuSeconds' | 'joules'): number => scale * earlier.cost[name] + own.cost[name];
  const times = { seconds: total('seconds'), cpuSeconds: total('cpuSeconds') };
  const isMeasured = earlier.cost.source === 'rapl' && own.cost.source === 'rapl';
  return {
    cost: isMeasured
      ? { ...times, joules: total('joules'), source: 'rapl' }
      : estimated(times, own.cost.watts ?? earlier.cost.watts ?? DEFAULT_WATTS),
    epochs: own.epochs,
    resumes: earlier.resumes + 1,
    trainedOn: [...new Set([...earlier.trainedOn.split('; '), own.trainedOn])].join('; '),
  };
}
