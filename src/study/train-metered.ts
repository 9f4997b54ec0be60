import { rm } from 'node:fs/promises';
import { type Cost, EnergyMeter } from '../measure/energy.js';
import { checkpointPath } from '../training/loop/checkpoint.js';
import type { TrainOptions, TrainProgress } from '../training/options.js';
import { type TrainResult, train } from '../training/train.js';
import { continued, readLedger, writeLedger } from './ledger.js';
import { machineLabel, thisMachine } from './machine.js';

/** Trains into `output`, going on from a checkpoint where there is one, and keeps the model's ledger. */
export async function trainMetered(options: TrainOptions & { output: string }): Promise<TrainResult> {
  const { output, parser, watts } = options;
  const earlier = readLedger(output);
  const checkpoint = checkpointPath(output);
  // A checkpoint without a ledger is not used, because what it cost is unknown.
  if (checkpoint && !earlier) await rm(checkpoint, { force: true });
  const trainedOn = machineLabel(thisMachine());
  let firstEpoch: number | undefined;
  let epochs = earlier?.epochs ?? 0;
  const record = (cost: Cost): void =>
    writeLedger(output, continued(earlier, firstEpoch ?? epochs + 1, { cost, epochs, resumes: 0, trainedOn }));

  const meter = await EnergyMeter.start({ watts });
  const onProgress = (progress: TrainProgress): void => {
    if (progress.stage === 'parse') {
      firstEpoch ??= progress.epoch;
      epochs = progress.epoch;
      if (progress.endsEpoch) record(meter.read());
    }
    options.onProgress?.(progress);
  };
  try {
    const result = await train({ ...options, ...(parser !== 'transition' && { resume: true }), onProgress });
    epochs = result.epochs;
    record(await meter.stop());
    return result;
  } finally {
    meter.cancel();
  }
}
