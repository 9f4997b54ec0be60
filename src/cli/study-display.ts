import { printable } from '../core/errors.js';
import type { StudyProgress } from '../study/progress.js';
import type { Answer } from '../study/report/report.js';
import { StatusLine } from './status-line.js';
import { duration } from './text.js';

/** Without a terminal, the time left is repeated this often while a long item is in hand. */
const QUIET_MILLISECONDS = 60_000;

/** Shows a study on standard error: a line for each finished item, and on a terminal a bar below them. */
export class StudyDisplay extends StatusLine {
  private printed = performance.now();

  constructor() {
    super({ format: '[{bar}] {status}', clearOnComplete: true });
  }

  update({ phase, finished, total, done, secondsLeft, item }: StudyProgress): void {
    const status = `${phase}: ${finished}/${total}, ${duration(secondsLeft)} left`;
    if (item !== undefined) this.print(`${status} (${item})`);
    else if (process.stderr.isTTY) this.show(done, { status });
    else if (performance.now() - this.printed > QUIET_MILLISECONDS) this.print(status);
  }

  override print(line: string): void {
    super.print(line);
    this.printed = performance.now();
  }
}

export function formatAnswer({ headline, findings, basis }: Answer): string {
  const lines = findings.map(({ subject, figure, detail }) => `  ${subject}: ${figure}. ${detail}`);
  return [headline, ...lines, basis].map(printable).join('\n');
}
