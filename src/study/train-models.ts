import { on } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { writeWhole } from '../formats/output.js';
import type { ModelStore } from './model-store.js';
import type { StudyWatch } from './options.js';
import { ProgressMeter } from './progress.js';
import type { Failure } from './results.js';
import type { Subject } from './subject.js';
import type { TrainMessage, TrainOutcome, TrainRequest } from './train-worker.js';
import { type ModelSettings, modelLabel } from './variant.js';

export interface TrainingJob {
  readonly subject: Subject;
  readonly model: ModelSettings;
}

export interface TrainingContext {
  readonly store: ModelStore;
  readonly threads: number;
  readonly onProgress: StudyWatch['onProgress'];
  readonly onFailure: (failure: Failure) => void;
}

const INPUT_WIDTHS = { standard: 1860, 'no-gd': 1420, 'no-gd-d': 540 } as const;
/** What the output layer and the rest of a step cost, as an input width. */
const FIXED_WIDTH = 300;

/** Roughly proportional to training time. Other presets than the paper's have narrower inputs but more epochs. */
function costOf({ subject, model }: TrainingJob): number {
  return subject.facts.trainWords * (INPUT_WIDTHS[model.features ?? 'standard'] * model.embeddingScale + FIXED_WIDTH);
}

async function trainOn(worker: Worker, request: TrainRequest, onDone: (done: number) => void): Promise<TrainOutcome> {
  const messages = on(worker, 'message') as AsyncIterable<[TrainMessage]>;
  worker.postMessage(request);
  for await (const [message] of messages) {
    if (!('done' in message)) return message;
    onDone(message.done);
  }
  throw new Error('a training thread fell silent');
}

/**
 * Trains into the store, the longest jobs first so that the threads finish together. Threads, unlike processes,
 * cannot outlive a killed study. After a failure, the treebank's remaining jobs are dropped.
 */
export async function trainModels(jobs: readonly TrainingJob[], context: TrainingContext): Promise<void> {
  const { store, threads, onProgress, onFailure } = context;
  const costs = jobs.map((job) => [job, costOf(job)] as const);
  const meter = new ProgressMeter('training', costs, onProgress);
  let queue = jobs.toSorted((a, b) => costOf(b) - costOf(a));

  const runJob = async (worker: Worker, job: TrainingJob): Promise<void> => {
    const { subject, model } = job;
    const request = { subject, choices: store.choicesFor(model) };
    const outcome = await trainOn(worker, request, (done) => meter.advance(job, done));
    if ('failure' in outcome) {
      for (const dropped of [job, ...queue.filter((other) => other.subject === subject)]) meter.drop(dropped);
      queue = queue.filter((other) => other.subject !== subject);
      return onFailure(outcome.failure);
    }
    await writeWhole(store.pathOf(subject.facts, model), [outcome.model]);
    const name = `${subject.facts.name} ${model.system} ${modelLabel(model)}`;
    meter.finish(job, `${name}, dev LAS ${outcome.devLas.toFixed(2)}`);
  };

  const runThread = async (): Promise<void> => {
    const worker = new Worker(join(__dirname, 'train-worker.js'));
    try {
      for (let job = queue.shift(); job; job = queue.shift()) await runJob(worker, job);
    } finally {
      // After an error such as a full disk, the other threads finish their models and start no more.
      queue = [];
      await worker.terminate();
    }
  };
  const ends = await Promise.allSettled(Array.from({ length: Math.min(threads, jobs.length) }, runThread));
  for (const end of ends) if (end.status === 'rejected') throw end.reason;
}
