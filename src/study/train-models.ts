import { fork } from 'node:child_process';
import { join } from 'node:path';
import type { ModelStore } from './model-store.js';
import type { StudyOptions } from './options.js';
import { ProgressMeter } from './progress.js';
import type { Failure } from './results.js';
import type { Subject } from './subject.js';
import type { TrainMessage, TrainOutcome, TrainRequest } from './train-process.js';
import { isSized, type ModelSettings, modelLabel, sizeLabel } from './variant.js';

export interface TrainingJob {
  readonly subject: Subject;
  readonly model: ModelSettings;
}

export interface TrainingContext extends Pick<StudyOptions, 'vectors' | 'watts' | 'onProgress'> {
  readonly store: ModelStore;
  /** How many models train at once. */
  readonly threads: number;
  readonly onFailure: (failure: Failure) => void;
}

const INPUT_WIDTHS = { standard: 1860, 'no-gd': 1420, 'no-gd-d': 540 } as const;
/** What the output layer and the rest of a step cost, as an input width. */
const FIXED_WIDTH = 300;

/** Roughly proportional to training time. Other presets than the paper's have narrower inputs but more epochs. */
function costOf({ subject: { facts }, model }: TrainingJob): number {
  if (isSized(model) && model.parser !== 'transition') {
    const layers = model.layers + (model.parser === 'pointer' ? 1 : 0);
    return (facts.trainWords * (layers * model.nodes ** 2 + 200_000)) / 20;
  }
  return facts.trainWords * (INPUT_WIDTHS[model.features ?? 'standard'] * model.embeddingScale + FIXED_WIDTH);
}

function requestFor({ subject, model }: TrainingJob, { store, vectors, watts }: TrainingContext): TrainRequest {
  const { facts, folder } = subject;
  const options = {
    stages: ['parse'] as const,
    ...store.choicesFor(facts, model),
    ...(model.parser !== 'transition' && { vectors }),
    ...(isSized(model) && { watts }),
    treebank: folder,
    output: store.pathOf(facts, model),
  };
  return { treebank: facts.name, options, metered: isSized(model) };
}

function trainInProcess(request: TrainRequest, onDone: (done: number) => void): Promise<TrainOutcome> {
  return new Promise((resolve) => {
    const fail = (message: string): void =>
      resolve({ failure: { treebank: request.treebank, code: 'THREAD_FAILED', message } });
    const child = fork(join(__dirname, 'train-process.js'), {
      execArgv: [],
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    let outcome: TrainOutcome | undefined;
    child.on('message', (message: TrainMessage) => {
      if ('done' in message) return onDone(message.done);
      outcome = message;
      child.disconnect();
    });
    child.on('error', (error) => fail(`training could not start: ${(error as NodeJS.ErrnoException).code}`));
    child.on('exit', (status, signal) =>
      outcome ? resolve(outcome) : fail(`training ended with ${signal ?? `status ${status}`}`),
    );
    // The callback takes the error of sending to a process that has already ended.
    child.on('spawn', () => child.send(request, () => {}));
  });
}

/**
 * Trains into the store, the longest jobs first so that the cores finish together. After a failure, the treebank's
 * remaining jobs are dropped.
 */
export async function trainModels(jobs: readonly TrainingJob[], context: TrainingContext): Promise<void> {
  const { threads, onProgress, onFailure } = context;
  const costs = jobs.map((job) => [job, costOf(job)] as const);
  const meter = new ProgressMeter('training', costs, onProgress);
  let queue = jobs.toSorted((a, b) => costOf(b) - costOf(a));

  const runJob = async (job: TrainingJob): Promise<void> => {
    const { subject, model } = job;
    const outcome = await trainInProcess(requestFor(job, context), (done) => meter.advance(job, done));
    if ('failure' in outcome) {
      for (const dropped of [job, ...queue.filter((other) => other.subject === subject)]) meter.drop(dropped);
      queue = queue.filter((other) => other.subject !== subject);
      return onFailure(outcome.failure);
    }
    const name = isSized(model) ? `${model.parser} ${sizeLabel(model)}` : `${model.system} ${modelLabel(model)}`;
    meter.finish(job, `${subject.facts.name} ${name}, dev LAS ${outcome.devLas?.toFixed(2) ?? 'unknown'}`);
  };

  const runJobs = async (): Promise<void> => {
    try {
      for (let job = queue.shift(); job; job = queue.shift()) await runJob(job);
    } finally {
      // After an error, the models in hand are finished and no more are started.
      queue = [];
    }
  };
  const ends = await Promise.allSettled(Array.from({ length: Math.min(threads, jobs.length) }, runJobs));
  for (const end of ends) if (end.status === 'rejected') throw end.reason;
}
