import { SingleBar } from 'cli-progress';
import { printable } from '../core/errors.js';
import type { StudyProgress } from '../study/progress.js';
import type { Answer } from '../study/report/report.js';
import { duration } from './text.js';

/** Without a terminal, the time left is repeated this often while a long item is in hand. */
const QUIET_MILLISECONDS = 60_000;

/** Shows a study on standard error: a line for each finished item, and on a terminal a bar below them. */
export class StudyDisplay {
  private bar: SingleBar | undefined;
  private printed = performance.now();

  update({ phase, finished, total, done, secondsLeft, item }: StudyProgress): void {
    const status = `${phase}: ${finished}/${total}, ${duration(secondsLeft)} left`;
    if (item !== undefined) this.print(`${status} (${item})`);
    else if (process.stderr.isTTY) this.showBar(done, status);
    else if (performance.now() - this.printed > QUIET_MILLISECONDS) this.print(status);
  }

  print(line: string): void {
    this.stop();
    console.error(printable(line));
    this.printed = performance.now();
  }

  stop(): void {
    this.bar?.stop();
    this.bar = undefined;
  }

  private showBar(done: number, status: string): void {
    if (!this.bar) {
      const format = '[{bar}] {status}';
      this.bar = new SingleBar({ format, barsize: 15, linewrap: true, gracefulExit: false, clearOnComplete: true });
      this.bar.start(1, done, { status });
    }
    this.bar.update(done, { status });
  }
}

export function formatAnswer({ headline, findings, basis }: Answer): string {
  const lines = findings.map(({ subject, figure, detail }) => `  ${subject}: ${figure}. ${detail}`);
  return [headline, ...lines, basis].map(printable).join('\n');
}
