// The addon's two classes of trainer behind one interface.
import type { BilstmJob, TrainingJob, Weights } from '../../core/native.js';
import { addon, kernel } from '../../node/addon.js';

export type Job = { readonly kind: string; readonly settings: object };

export interface Trainer {
  batchCount(): number;
  learn(step: Record<'epoch' | 'batch' | 'sentences' | 'rate' | 'averaging' | 'exploration', number>): void;
  snapshot(): Weights;
  save(): Float32Array;
  restore(state: Float32Array): void;
  close(): void;
}

export function openTrainer(job: Job): Trainer {
  if ('layers' in job.settings) {
    const trainer = new (addon().BilstmTrainer)(job as BilstmJob, kernel());
    return {
      batchCount: () => trainer.batchCount(),
      learn: (step) => trainer.learn(step.epoch, step.batch, step.rate, step.averaging),
      snapshot: () => trainer.snapshot(),
      save: () => trainer.save(),
      restore: (state) => trainer.restore(state),
      close: () => trainer.close(),
    };
  }
  const trainer = new (addon().Trainer)(job as TrainingJob, kernel());
  return {
    learn: (step) => trainer.learn(step.sentences, step.rate, step.averaging, step.exploration),
    snapshot: () => trainer.snapshot(),
    close: () => trainer.close(),
  } as Trainer;
}
