import { setImmediate } from 'node:timers/promises';
import { FeatherparseError, messageOf } from '../core/errors.js';
import { fromHalves, isFiniteHalves, toHalves } from '../core/model/half.js';
import type { Kernel, Tensor, TrainingJob, Weights } from '../core/native.js';
import { secondsLeftSince } from '../measure/time-left.js';
import { addon, kernel } from '../node/addon.js';

/** The functions take the number of epochs done, with its fraction. */
export interface Schedule {
  readonly epochs: number;
  readonly rate: (epoch: number) => number;
  /** The chance of following the network's own choice, right or wrong. */
  readonly exploration: (epoch: number) => number;
  /** The weights kept are a running average over about this many epochs; 0 keeps the last. */
  readonly averagedEpochs: number;
}

export interface EpochProgress {
  /** From 1. */
  readonly epoch: number;
  readonly epochs: number;
  /** How much of this stage is done, from 0 to 1. */
  readonly done: number;
  readonly secondsLeft: number;
  /** True in one report for each epoch, which also has the dev score in per cent, where there is one. */
  readonly endsEpoch: boolean;
  readonly score?: number;
  /** With a score, the best so far, counting the epochs before a checkpoint. */
  readonly best?: number;
}

export interface Watch {
  readonly onProgress?: (progress: EpochProgress) => void;
  readonly onNote?: (note: string) => void;
  readonly signal?: AbortSignal;
}

export interface EpochRun extends Watch {
  readonly job: TrainingJob;
  readonly schedule: Schedule;
  /** Items are what the trainer counts: sentences, or a segmenter's tokens. */
  readonly size: { readonly items: number; readonly words: number };
  /** Without it, the last epoch is kept. */
  readonly score?: (weights: Weights) => number;
}

/** The event loop runs between slices of this many words. The size is fixed because the model depends on it. */
const SLICE_WORDS = 2000;

/** Trains to the end of the schedule, and gives the weights of the epoch that scored best. */
export async function runEpochs({ job, schedule, size, score, ...watch }: EpochRun): Promise<Weights> {
  const { onProgress, onNote, signal } = watch;
  const { epochs } = schedule;
  const slices = Math.min(size.items, Math.ceil(size.words / SLICE_WORDS));
  const itemsBefore = (slice: number): number => Math.floor((slice * size.items) / slices);
  const trainer = newTrainer(addon().Trainer, job);
  const started = performance.now();
  const report = (epoch: number, done: number, ending?: Pick<EpochProgress, 'score' | 'best'>): void => {
    const secondsLeft = secondsLeftSince(started, done);
    onProgress?.({ epoch: epoch + 1, epochs, done, secondsLeft, endsEpoch: ending !== undefined, ...ending });
  };

  let best: Weights | undefined;
  let bestScore = 0;
  try {
    for (let epoch = 0; epoch < epochs; epoch++) {
      for (let slice = 0; slice < slices; slice++) {
        await setImmediate();
        signal?.throwIfAborted();
        const at = epoch + slice / slices;
        // Early on the average forgets faster, or the random start would linger in it.
        const averaging = 1 / Math.max(1, slices * Math.min(schedule.averagedEpochs, at / 4));
        trainer.learn(
          itemsBefore(slice + 1) - itemsBefore(slice),
          schedule.rate(at),
          averaging,
          schedule.exploration(at),
        );
        report(epoch, (epoch + (slice + 1) / slices) / epochs);
      }
      let current: number | undefined;
      if (score || epoch + 1 === epochs) {
        const weights = asStored(trainer.snapshot());
        if (!weights) {
          if (best) onNote?.(divergedIn(epoch));
          break;
        }
        current = score?.(weights);
        if ((current ?? 0) >= bestScore) [best, bestScore] = [weights, current ?? 0];
      }
      report(epoch, (epoch + 1) / epochs, current === undefined ? {} : { score: current, best: bestScore });
    }
  } finally {
    trainer.close();
  }
  if (!best) throw diverged();
  return best;
}

/** Native code refuses what no network can hold, such as over a thousand relations. */
export function newTrainer<Job extends { readonly kind: string }, Trainer>(
  Native: new (job: Job, kernel: Kernel) => Trainer,
  job: Job,
): Trainer {
  const name = kernel();
  try {
    return new Native(job, name);
  } catch (cause) {
    const reason = `the ${job.kind} network cannot be trained: ${messageOf(cause)}`;
    throw new FeatherparseError('INVALID_DATA', reason, {}, { cause });
  }
}

export function divergedIn(epoch: number): string {
  return `Training diverged in epoch ${epoch + 1}; keeping the best epoch before it.`;
}

export function diverged(): FeatherparseError {
  return new FeatherparseError('INVALID_DATA', 'training diverged; try another seed');
}

/** Rounds as the model file does, so that dev scores are the stored model's. Undefined if training has diverged. */
export function asStored({ vocabularies, tensors }: Weights): Weights | undefined {
  const rounded: Record<string, Tensor> = {};
  for (const [name, { shape, values }] of Object.entries(tensors)) {
    const halves = toHalves(values);
    if (!isFiniteHalves(halves)) return undefined;
    rounded[name] = { shape, values: fromHalves(halves) };
  }
  return { vocabularies, tensors: rounded };
}
