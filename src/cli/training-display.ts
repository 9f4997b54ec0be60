import type { TrainProgress } from '../training/options.js';
import { StatusLine } from './status-line.js';
import { duration } from './text.js';

/** Shows training on standard error: a bar on a terminal, and elsewhere a line for each epoch. */
export class TrainingDisplay {
  private readonly line = new StatusLine({ format: '{stage} [{bar}] {status}' });
  private scores = '';

  update({ stage, metric, epoch, epochs, done, secondsLeft, endsEpoch, score, best }: TrainProgress): void {
    if (score !== undefined) this.scores = `dev ${metric} ${score.toFixed(2)} (best ${(best ?? score).toFixed(2)}), `;
    const status = `epoch ${epoch}/${epochs}, ${this.scores}${duration(secondsLeft)} left`;
    if (process.stderr.isTTY) this.line.show(done, { stage, status });
    else if (endsEpoch) this.line.print(`${stage}: ${status}`);
    if (endsEpoch && done === 1) this.stop();
  }

  stop(): void {
    this.line.stop();
    this.scores = '';
  }
}
