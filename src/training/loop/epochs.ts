// The one loop that trains every kind of stage.
import { setImmediate } from 'node:timers/promises';
import { FeatherparseError, messageOf } from '../../core/errors.js';
import { host } from '../../core/host.js';
import { fromHalves, isFiniteHalves, toHalves } from '../../core/model/half.js';
import type { NativeTrainer, Tensor, Weights } from '../../core/native.js';
import { secondsLeftSince } from '../../measure/time-left.js';
import { type Anchor, pullBack } from './anchor.js';
import type { Checkpoints, Standing } from './checkpoint.js';
import { averagingAt, rateAt, type Schedule } from './schedule.js';

/** Its kind says which other fields it has. */
type Job = { readonly kind: string; readonly settings: object };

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

/** One network's training on one set of data. */
export interface Pass extends Watch {
  readonly job: Job;
  readonly schedule: Schedule;
  /** Items are what the trainer counts: sentences, or a segmenter's tokens. */
  readonly size: { readonly items: number; readonly words: number };
  /** When adapting. */
  readonly anchor?: Anchor;
  /** Without it, the last epoch is kept. */
  readonly score?: (weights: Weights) => number;
  readonly checkpoints?: Checkpoints;
}

/** Trains until the schedule or the patience ends. A pass that the checkpoint has finished is not run again. */
export async function runPass(pass: Pass): Promise<Standing> {
  const finished = pass.checkpoints?.nextPass();
  if (finished) return finished;
  const trainer = newTrainer(pass.job);
  try {
    const standing = await runEpochs(trainer, pass);
    await pass.checkpoints?.endPass(standing);
    return standing;
  } finally {
    trainer.close();
  }
}

async function runEpochs(trainer: NativeTrainer, pass: Pass): Promise<Standing> {
  const { schedule, size, anchor, score, checkpoints, signal, onProgress, onNote } = pass;
  const { epochs, patience = epochs, sliceWords } = schedule;
  const batches = sliceWords ? Math.min(size.items, Math.ceil(size.words / sliceWords)) : trainer.batchCount();
  const itemsBefore = (batch: number): number => Math.floor((batch * size.items) / batches);
  const isOver = (now?: Standing): boolean => !!now && (now.epochs >= epochs || now.staleEpochs >= patience);
  let standing = checkpoints?.restore(trainer);
  if (anchor?.mayStay && score) standing ??= afterEpoch(undefined, 0, anchor.start, score(anchor.start));
  const [first, started] = [standing?.epochs ?? 0, performance.now()];
  const report = (epoch: number, at: number, ending?: Pick<EpochProgress, 'score' | 'best'>): void => {
    const secondsLeft = secondsLeftSince(started, at - first, epochs - first);
    onProgress?.({ epoch: epoch + 1, epochs, done: at / epochs, secondsLeft, endsEpoch: !!ending, ...ending });
  };

  for (let epoch = first; !isOver(standing); epoch++) {
    for (let batch = 0; batch < batches; batch++) {
      await setImmediate();
      signal?.throwIfAborted();
      const step = epoch * batches + batch;
      trainer.learn({
        epoch,
        batch,
        sentences: itemsBefore(batch + 1) - itemsBefore(batch),
        rate: rateAt(schedule, step, batches),
        averaging: averagingAt(schedule, step, batches),
        exploration: epoch > 0 || schedule.turn ? (schedule.exploration ?? 0) : 0,
      });
      report(epoch, epoch + (batch + 1) / batches);
    }
    if (!score && epoch + 1 < epochs) {
      report(epoch, epoch + 1, {});
      continue;
    }
    const snapshot = trainer.snapshot();
    if (anchor) pullBack(snapshot, anchor);
    const weights = asStored(snapshot);
    if (!weights) {
      if (standing) onNote?.(`Training diverged in epoch ${epoch + 1}; keeping the best epoch before it.`);
      break;
    }
    const current = score?.(weights);
    standing = afterEpoch(standing, epoch + 1, weights, current ?? 0);
    if (!sliceWords) await checkpoints?.saveEpoch(standing, trainer);
    report(epoch, isOver(standing) ? epochs : epoch + 1, score ? { score: current, best: standing.bestScore } : {});
  }
  if (!standing) throw new FeatherparseError('INVALID_DATA', 'training diverged; try another seed');
  if (standing.epochs < epochs && standing.staleEpochs >= patience) {
    const lastRise = standing.epochs - standing.staleEpochs;
    onNote?.(`Stopping after epoch ${standing.epochs}: dev LAS has not risen since epoch ${lastRise}.`);
  }
  if (standing.best === anchor?.start) onNote?.('No epoch scored as well as the start, so this stage stays as it was.');
  return standing;
}

/** Of epochs that score the same the later is kept, but it does not renew the patience. */
function afterEpoch(before: Standing | undefined, epochs: number, weights: Weights, score: number): Standing {
  if (!before || score > before.bestScore) return { epochs, best: weights, bestScore: score, staleEpochs: 0 };
  const best = score === before.bestScore ? weights : before.best;
  return { ...before, epochs, best, staleEpochs: before.staleEpochs + 1 };
}

/** Native code refuses what no network can hold, such as over a thousand relations. */
function newTrainer(job: Job): NativeTrainer {
  try {
    return new (host.native().Trainer)({ ...job, kernel: host.kernel() });
  } catch (cause) {
    if (cause instanceof FeatherparseError) throw cause;
    const reason = `the ${job.kind} network cannot be trained: ${messageOf(cause)}`;
    throw new FeatherparseError('INVALID_DATA', reason, {}, { cause });
  }
}

/** Rounds as the model file does, so that dev scores are the stored model's. Undefined if training has diverged. */
function asStored({ vocabularies, tensors }: Weights): Weights | undefined {
  const rounded: Record<string, Tensor> = {};
  for (const [name, { shape, values }] of Object.entries(tensors)) {
    const halves = toHalves(values);
    if (!isFiniteHalves(halves)) return undefined;
    rounded[name] = { shape, values: fromHalves(halves) };
  }
  return { vocabularies, tensors: rounded };
}
