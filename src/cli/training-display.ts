import { SingleBar } from 'cli-progress';
import type { TrainProgress } from '../training/options.js';
import { duration } from './text.js';

/** Shows training on standard error: a bar on a terminal, and elsewhere a line for each epoch. */
export class TrainingDisplay {
  private bar: SingleBar | undefined;
  private scores = '';

  update({ stage, metric, epoch, epochs, done, secondsLeft, endsEpoch, score, best }: TrainProgress): void {
    if (score !== undefined) this.scores = `dev ${metric} ${score.toFixed(2)} (best ${(best ?? score).toFixed(2)}), `;
    const status = `epoch ${epoch}/${epochs}, ${this.scores}${duration(secondsLeft)} left`;
    if (process.stderr.isTTY) {
      if (!this.bar) {
        this.bar = new SingleBar({
          format: `${stage} [{bar}] {status}`,
          barsize: 15,
          linewrap: true,
          gracefulExit: false,
        });
        this.bar.start(1, done, { status });
      }
      this.bar.update(done, { status });
    } else if (endsEpoch) {
      console.error(`${stage}: ${status}`);
    }
    if (endsEpoch && done === 1) this.stop();
  }

  stop(): void {
    this.bar?.stop();
    this.bar = undefined;
    this.scores = '';
  }
}
