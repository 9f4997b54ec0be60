// A child process that trains one model. Being a process, it has CPU time of its own.
import { discardUnfinishedFilesAtEnd } from '../node/files/temporary-files.js';
import type { TrainOptions, TrainProgress } from '../training/options.js';
import { train } from '../training/train.js';
import type { Failure } from './results.js';
import { failureOf } from './subject.js';
import { trainMetered } from './train-metered.js';

export interface TrainRequest {
  readonly treebank: string;
  readonly options: TrainOptions & { readonly output: string };
  readonly metered: boolean;
}

export type TrainOutcome = { readonly devLas?: number } | { readonly failure: Failure };
export type TrainMessage = TrainOutcome | { readonly done: number };

const REPORT_MILLISECONDS = 200;
/** Roughly where each stage starts and ends in the training time of a model that has a tagger. */
const SPANS: Partial<Record<TrainProgress['stage'], readonly [number, number]>> = {
  tag: [0, 0.2],
  jackknife: [0.2, 0.5],
  parse: [0.5, 1],
};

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
