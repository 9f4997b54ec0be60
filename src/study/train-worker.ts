// A worker thread that trains one model for each message.
import { parentPort } from 'node:worker_threads';
import type { Choices } from '../training/presets.js';
import { train } from '../training/train.js';
import type { Failure } from './results.js';
import { failureOf, type Subject } from './subject.js';

export interface TrainRequest {
  readonly subject: Subject;
  readonly choices: Choices;
}

export type TrainOutcome = { readonly model: Uint8Array; readonly devLas: number } | { readonly failure: Failure };
export type TrainMessage = TrainOutcome | { readonly done: number };

const REPORT_MILLISECONDS = 200;

function send(message: TrainMessage): void {
  parentPort?.postMessage(message);
}

parentPort?.on('message', async ({ subject, choices }: TrainRequest) => {
  let reported = performance.now();
  const onProgress = ({ done }: { done: number }): void => {
    if (performance.now() - reported < REPORT_MILLISECONDS) return;
    reported = performance.now();
    send({ done });
  };
  try {
    const { model, info } = await train({ ...choices, treebank: subject.folder, stages: ['parse'], onProgress });
    send({ model, devLas: info.scores.LAS });
  } catch (error) {
    send({ failure: failureOf(subject.facts.name, error) });
  }
});
