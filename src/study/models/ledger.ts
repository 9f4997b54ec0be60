// What a model's training has cost. It is kept beside the model and renewed every epoch, so that it survives a kill.
import { existsSync, readFileSync } from 'node:fs';
import * as v from 'valibot';
import { ioError } from '../../core/errors.js';
import { DEFAULT_WATTS, estimated } from '../../measure/energy.js';
import { writeWholeSync } from '../../node/files/output.js';
import { amount, energySource } from '../results/schema.js';

const LEDGER = v.object({
  cost: v.object({
    seconds: amount,
    cpuSeconds: amount,
    joules: amount,
    source: energySource,
    watts: v.optional(amount),
  }),
  /** The parser's epochs that `cost` pays for. */
  epochs: amount,
  resumes: amount,
  trainedOn: v.string(),
});
export type Ledger = v.InferOutput<typeof LEDGER>;

/** Undefined if it is missing or damaged. */
export function readLedger(model: string): Ledger | undefined {
  const file = `${model}.cost.json`;
  if (!existsSync(file)) return undefined;
  try {
    const { success, output } = v.safeParse(v.pipe(v.string(), v.parseJson(), LEDGER), readFileSync(file, 'utf8'));
    return success ? output : undefined;
  } catch (cause) {
    throw ioError('read', file, cause);
  }
}

/** It blocks, so that it is done before the next epoch starts. */
export function writeLedger(model: string, ledger: Ledger): void {
  writeWholeSync(`${model}.cost.json`, `${JSON.stringify(ledger, null, 2)}\n`);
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
