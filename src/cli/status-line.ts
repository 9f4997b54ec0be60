import type { Options, SingleBar } from 'cli-progress';
import { printable } from '../core/errors.js';

/** A line of progress that is redrawn on standard error. It shows only on a terminal. */
export class StatusLine {
  private bar: SingleBar | undefined;

  constructor(private readonly options: Options) {}

  /** `done` runs from 0 to 1, and `fields` fill the format. */
  show(done: number, fields: Record<string, string>): void {
    // Loaded on first use, because start-up time counts.
    const { SingleBar } = require('cli-progress') as typeof import('cli-progress');
    this.bar ??= new SingleBar({ barsize: 15, linewrap: true, gracefulExit: false, ...this.options });
    if (this.bar.isActive) this.bar.update(done, fields);
    else this.bar.start(1, done, fields);
  }

  /** Prints a line that stays, on a terminal or not. */
  print(line: string): void {
    this.stop();
    console.error(printable(line));
  }

  stop(): void {
    this.bar?.stop();
  }
}
