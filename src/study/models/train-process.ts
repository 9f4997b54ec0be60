// A child process that trains one model. Being a process, it has CPU time of its own.
import { rm } from 'node:fs/promises';
import { type Cost, measureEnergy } from '../../measure/energy.js';
import { discardUnfinishedFilesAtEnd } from '../../node/files/temporary-files.js';
import { checkpointPath } from '../../training/loop/checkpoint.js';
import type { TrainOptions, TrainProgress } from '../../training/options.js';
import { type TrainResult, train } from '../../training/train.js';
import { machineLabel, thisMachine } from '../results/machine.js';
import type { Failure } from '../results/schema.js';
import { failureOf } from '../subject.js';
import { continued, readLedger, writeLedger } from './ledger.js';

export interface TrainRequest {
  readonly treebank: string;
  readonly options: TrainOptions & { readonly output: string };
  readonly metered: boolean;
}

export type TrainOutcome = { readonly devLas?: number } | { readonly failure: Failure };
export type TrainMessage = TrainOutcome | { readonly done: number };

const REPORT_MILLISECONDS = 200;
/** Roughly where each stage starts and ends in the training time of a model that has a tagger. */
const SPANS: Record<string, number[]> = { tag: [0, 0.2], jackknife: [0.2, 0.5], parse: [0.5, 1] };

/** Trains, and keeps the model's ledger. */
async function trainMetered(options: TrainRequest['options']): Promise<TrainResult> {
  const { output, watts } = options;
  const earlier = readLedger(output);
  const checkpoint = checkpointPath(output);
  // A checkpoint without a ledger is not used, because what it cost is unknown.
  if (checkpoint && !earlier) await rm(checkpoint, { force: true });
  const trainedOn = machineLabel(thisMachine());
  let firstEpoch: number | undefined;
  const record = (cost: Cost, epochs: number): void =>
    writeLedger(output, continued(earlier, firstEpoch ?? epochs + 1, { cost, epochs, resumes: 0, trainedOn }));

  const trainRecording = (costSoFar: () => Cost): Promise<TrainResult> => {
    const onProgress = (progress: TrainProgress): void => {
      if (progress.stage === 'parse') {
        firstEpoch ??= progress.epoch;
        if (progress.endsEpoch) record(costSoFar(), progress.epoch);
      }
      options.onProgress?.(progress);
    };
    return train({ ...options, onProgress });
  };
  const { result, cost } = await measureEnergy(trainRecording, { watts });
  record(cost, result.epochs);
  return result;
}

function send(message: TrainMessage): void {
  // The callback takes the error of sending to a study that has been killed.
  process.send?.(message, () => {});
}

// Training stops with the study, however that ends.
process.on('disconnect', () => process.exit());
discardUnfinishedFilesAtEnd();

process.once('message', async ({ treebank, options, metered }: TrainRequest) => {
  let reported = performance.now();
  const onProgress = ({ stage, done }: TrainProgress): void => {
    if (performance.now() - reported < REPORT_MILLISECONDS) return;
    reported = performance.now();
    const [start, end] = (options.stages?.includes('tag') && SPANS[stage]) || [0, 1];
    send({ done: start + done * (end - start) });
  };
  try {
    const { info } = await (metered ? trainMetered : train)({ ...options, onProgress });
    send({ devLas: info.scores.LAS });
  } catch (error) {
    send({ failure: failureOf(treebank, error) });
  }
});
