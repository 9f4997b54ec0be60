import { setImmediate } from 'node:timers/promises';
import type { Batch } from '../core/batch/batch.js';
import type { BilstmStage } from '../core/model/model.js';
import type { BilstmJob } from '../core/native.js';
import { Engine } from '../core/parser/engine.js';
import { GoldArcs } from '../evaluation/attachment.js';
import { secondsLeftSince } from '../measure/time-left.js';
import { addon } from '../node/addon.js';
import type { BilstmSchedule } from './bilstm-presets.js';
import type { Checkpoints, Standing } from './checkpoint.js';
import { asStored, diverged, divergedIn, type EpochProgress, newTrainer, type Watch } from './epochs.js';

export interface BilstmRun extends Watch {
  readonly job: BilstmJob;
  readonly schedule: BilstmSchedule;
  readonly dev: Batch;
  /** Where to start, if not at the beginning, and where to record each epoch. */
  readonly checkpoints?: Checkpoints;
}

/** Moving the average costs a pass over all the weights, so it is done once in this many batches. */
const AVERAGING_PERIOD = 8;

/** For an update, counted from 0 through all epochs. */
export function rateAt({ epochs, rate, warmUp, decay }: BilstmSchedule, step: number, batches: number): number {
  if (decay !== 'linear') return rate * Math.min(1, (step + 1) / warmUp) * decay ** Math.max(0, step - warmUp);
  const steps = epochs * batches;
  return rate * Math.min(1, (step + 1) / Math.min(warmUp, steps / 10)) * (1 - step / steps);
}

function averagingAt({ averagedEpochs }: BilstmSchedule, step: number, batches: number): number {
  const batch = step % batches;
  const waited = (batch % AVERAGING_PERIOD) + 1;
  const isDue = batch + 1 === batches || (averagedEpochs > 0 && waited === AVERAGING_PERIOD);
  // Early on the average forgets faster, or the random start would linger in it.
  return isDue ? Math.min(1, waited / Math.min(averagedEpochs * batches, step / 4)) : 0;
}

/** Of epochs that score the same the later is kept, but it does not renew the patience. */
function afterEpoch(before: Standing | undefined, stage: BilstmStage, score: number): Standing {
  const epochs = (before?.epochs ?? 0) + 1;
  if (!before || score > before.bestScore) return { epochs, best: stage, bestScore: score, staleEpochs: 0 };
  const best = score === before.bestScore ? stage : before.best;
  return { ...before, epochs, best, staleEpochs: before.staleEpochs + 1 };
}

/** Trains until the schedule or the patience ends. */
export async function trainBilstm(run: BilstmRun): Promise<Standing> {
  const { job, schedule, dev, checkpoints, signal, onProgress, onNote } = run;
  const { epochs, patience } = schedule;
  const isOver = (now?: Standing): boolean => !!now && (now.epochs >= epochs || now.staleEpochs >= patience);
  const gold = new GoldArcs(dev);
  const trainer = newTrainer(addon().BilstmTrainer, job);
  try {
    const batches = trainer.batchCount();
    let standing = checkpoints?.restore(trainer);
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
        trainer.learn(epoch, batch, rateAt(schedule, step, batches), averagingAt(schedule, step, batches));
        report(epoch, epoch + (batch + 1) / batches);
      }
      const weights = asStored(trainer.snapshot());
      if (!weights) {
        if (standing) onNote?.(divergedIn(epoch));
        break;
      }
      const parse: BilstmStage = { kind: job.kind, settings: job.settings, ...weights };
      const score = gold.las(Engine.using({ parse }, (engine) => engine.parse(dev).arcs));
      standing = afterEpoch(standing, parse, score);
      await checkpoints?.saveEpoch(standing, trainer);
      report(epoch, isOver(standing) ? epochs : epoch + 1, { score, best: standing.bestScore });
    }
    if (!standing) throw diverged();
    if (standing.epochs < epochs && standing.staleEpochs >= patience)
      onNote?.(
        `Stopping after epoch ${standing.epochs}: dev LAS has not risen since epoch ${standing.epochs - standing.staleEpochs}.`,
      );
    return standing;
  } finally {
    trainer.close();
  }
}
