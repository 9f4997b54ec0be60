import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { isPaperParser, sizeLabel } from '../grids.js';
import type { StudyOptions } from '../options.js';
import { ProgressMeter } from '../progress.js';
import type { Failure } from '../results/schema.js';
import type { Subject } from '../subject.js';
import { isSized, type ModelSettings, modelLabel } from '../variant.js';
import type { ModelStore } from './store.js';
import type { TrainMessage, TrainOutcome, TrainRequest } from './train-process.js';

interface Job {
  readonly subject: Subject;
  readonly model: ModelSettings;
}

interface Context extends Pick<StudyOptions, 'vectors' | 'watts' | 'onProgress'> {
  readonly store: ModelStore;
  /** How many models train at once. */
  readonly threads: number;
  readonly onFailure: (failure: Failure) => void;
}

const INPUT_WIDTHS = { standard: 1860, 'no-gd': 1420, 'no-gd-d': 540 } as const;
/** What the output layer and the rest of a step cost, as an input width. */
const FIXED_WIDTH = 300;

/** Roughly proportional to training time. Other presets than the paper's have narrower inputs but more epochs. */
function costOf({ subject: { facts }, model }: Job): number {
  if (isSized(model) && isPaperParser(model)) {
    const layers = model.layers + (model.parser === 'pointer' ? 1 : 0);
    return (facts.trainWords * (layers * model.nodes ** 2 + 200_000)) / 20;
  }
  return facts.trainWords * (INPUT_WIDTHS[model.features ?? 'standard'] * model.embeddingScale + FIXED_WIDTH);
}

function requestFor({ subject: { facts, folder }, model }: Job, { store, vectors, watts }: Context): TrainRequest {
  const options = {
    stages: ['parse'] as const,
    ...store.choicesFor(facts, model),
    ...(isPaperParser(model) && { vectors, resume: true }),
    watts,
    treebank: folder,
    output: store.pathOf(facts, model),
  };
  return { treebank: facts.name, options, metered: isSized(model) };
}

async function trainInProcess(request: TrainRequest, onDone: (done: number) => void): Promise<TrainOutcome> {
  const script = join(__dirname, 'train-process.js');
  const child = fork(script, { execArgv: [], stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
  let outcome: TrainOutcome | undefined;
  child.on('message', (message: TrainMessage) => {
    if ('done' in message) return onDone(message.done);
    outcome = message;
    child.disconnect();
  });
  // The callback takes the error of sending to a process that has already ended.
  child.on('spawn', () => child.send(request, () => {}));
  const message = await once(child, 'exit').then(
    ([status, signal]) => `training ended with ${signal ?? `status ${status}`}`,
    (error: NodeJS.ErrnoException) => `training could not start: ${error.code}`,
  );
  return outcome ?? { failure: { treebank: request.treebank, code: 'THREAD_FAILED', message } };
}

/**
 * Trains into the store, the longest jobs first so that the cores finish together. After a failure, the treebank's
 * remaining jobs are dropped.
 */
export async function trainModels(jobs: readonly Job[], context: Context): Promise<void> {
  const meter = new ProgressMeter('training', jobs, costOf, context.onProgress);
  const queue = new Set(jobs.toSorted((a, b) => costOf(b) - costOf(a)));
  const runJobs = async (): Promise<void> => {
    for (const job of queue) {
      queue.delete(job);
      const { subject, model } = job;
      const outcome = await trainInProcess(requestFor(job, context), (done) => meter.advance(job, done));
      if ('failure' in outcome) {
        meter.drop(job);
        for (const other of queue) if (other.subject === subject && queue.delete(other)) meter.drop(other);
        context.onFailure(outcome.failure);
      } else {
        const name = isSized(model) ? `${model.parser} ${sizeLabel(model)}` : `${model.system} ${modelLabel(model)}`;
        meter.advance(job, 1, `${subject.facts.name} ${name}, dev LAS ${outcome.devLas?.toFixed(2) ?? 'unknown'}`);
      }
    }
  };
  // After an error, no more models are started.
  await Promise.all(Array.from({ length: context.threads }, runJobs)).finally(() => queue.clear());
}
