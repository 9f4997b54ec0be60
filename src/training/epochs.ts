import { setImmediate } from 'node:timers/promises';
import { FeatherparseError } from '../errors.js';
import { fromHalves, toHalves } from '../model/half.js';
import type { NativeTrainer, Weights } from '../native/types.js';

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
  /** The dev score in per cent, in the one report that ends each epoch. */
  readonly score?: number;
}

export interface EpochRun {
  readonly trainer: NativeTrainer;
  readonly schedule: Schedule;
  readonly size: { readonly sentences: number; readonly words: number };
  readonly score: (weights: Weights) => number;
  readonly onProgress?: (progress: EpochProgress) => void;
  readonly signal?: AbortSignal;
}

export interface BestEpoch {
  readonly weights: Weights;
  readonly epoch: number;
  readonly score: number;
}

/** The event loop runs between slices of this many words. The size is fixed because the model depends on it. */
const SLICE_WORDS = 2000;

/** Trains to the end of the schedule, closes the trainer, and gives the epoch that scored best. */
export async function runEpochs({ trainer, schedule, size, score, onProgress, signal }: EpochRun): Promise<BestEpoch> {
  const { epochs } = schedule;
  const slices = Math.min(size.sentences, Math.ceil(size.words / SLICE_WORDS));
  const sentencesBefore = (slice: number): number => Math.floor((slice * size.sentences) / slices);
  const started = performance.now();
  const report = (epoch: number, done: number, devScore?: number): void => {
    const secondsLeft = (((performance.now() - started) / 1000) * (1 - done)) / done;
    onProgress?.({ epoch: epoch + 1, epochs, done, secondsLeft, score: devScore });
  };

  let best: BestEpoch | undefined;
  try {
    for (let epoch = 0; epoch < epochs; epoch++) {
      for (let slice = 0; slice < slices; slice++) {
        await setImmediate();
        signal?.throwIfAborted();
        const at = epoch + slice / slices;
        // Early on the average forgets faster, or the random start would linger in it.
        const averaging = 1 / Math.max(1, slices * Math.min(schedule.averagedEpochs, at / 4));
        const sentences = sentencesBefore(slice + 1) - sentencesBefore(slice);
        trainer.learn(sentences, schedule.rate(at), averaging, schedule.exploration(at));
        report(epoch, (at + 1 / slices) / epochs);
      }
      const weights = asStored(trainer.snapshot());
      if (!weights) break;
      const current = { weights, epoch: epoch + 1, score: score(weights) };
      if (!best || current.score >= best.score) best = current;
      report(epoch, (epoch + 1) / epochs, current.score);
    }
  } finally {
    trainer.close();
  }
  if (!best) throw new FeatherparseError('INVALID_DATA', 'training diverged in its first epoch; try another seed');
  return best;
}

/** Rounds as the model file does, so that dev scores are the stored model's. Undefined if training has diverged. */
function asStored({ vocabularies, tensors }: Weights): Weights | undefined {
  const rounded = Object.entries(tensors).map(([name, { shape, values }]) => {
    return [name, { shape, values: fromHalves(toHalves(values)) }] as const;
  });
  const sound = rounded.every(([, { values }]) => values.every(Number.isFinite));
  return sound ? { vocabularies, tensors: Object.fromEntries(rounded) } : undefined;
}
