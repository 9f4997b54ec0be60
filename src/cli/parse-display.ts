import { statSync } from 'node:fs';
import { isatty } from 'node:tty';
import type { FeatherparseError } from '../core/errors.js';
import type { Usage } from '../core/parser/engine.js';
import { secondsLeftSince } from '../measure/time-left.js';
import type { Input } from '../node/files/input.js';
import { isTerminal } from '../node/files/output.js';
import { StatusLine } from './status-line.js';
import { count, duration } from './text.js';

const REDRAW_MILLISECONDS = 250;
const [STDIN, STDERR] = [0, 2];

/** Shows a run of `parse` on standard error: warnings, skipped records, and on a terminal a line of progress. */
export class ParseDisplay {
  private readonly started = performance.now();
  private readonly timer: NodeJS.Timeout | undefined;
  private readonly line = new StatusLine({ format: '{status}', clearOnComplete: true });
  private skipped = 0;

  constructor(
    files: readonly string[],
    private readonly inputs: readonly Input[],
    private readonly usage: Readonly<Usage>,
    output: string,
  ) {
    const sharesTerminal = isTerminal(output) || (files.includes('-') && isatty(STDIN));
    if (!isatty(STDERR) || sharesTerminal || process.env.TERM === 'dumb') return;
    const totalBytes = files.reduce((sum, file) => sum + sizeOf(file), 0);
    this.timer = setInterval(() => this.draw(totalBytes), REDRAW_MILLISECONDS).unref();
  }

  readonly warn = (warning: string): void => this.say(`warning: ${warning}`);

  readonly skip = (error: FeatherparseError): void => {
    this.skipped++;
    this.say(`skipped: ${error.message}`);
  };

  stop(): void {
    clearInterval(this.timer);
    this.line.stop();
    if (this.skipped > 0) this.say(`skipped ${count(this.skipped)} bad ${this.skipped === 1 ? 'record' : 'records'}`);
  }

  private say(message: string): void {
    this.line.print(`featherparse: ${message}`);
  }

  private draw(totalBytes: number): void {
    const { words } = this.usage;
    const seconds = (performance.now() - this.started) / 1000;
    const read = this.inputs.map((input) => input.bytesRead?.() ?? 0);
    const share = Math.min(1, read.reduce((sum, bytes) => sum + bytes, 0) / totalBytes);
    const parts = [
      share > 0 && `${Math.floor(100 * share)}%`,
      read.length > 1 && `file ${Math.max(0, read.findLastIndex(Boolean)) + 1}/${read.length}`,
      `${count(words)} words`,
      `${count(words / seconds)} a second`,
      share > 0 && `${duration(secondsLeftSince(this.started, share))} left`,
    ];
    this.line.show(0, { status: parts.filter(Boolean).join(', ') });
  }
}

/** NaN where the size is not known. */
function sizeOf(file: string): number {
  const stats = file === '-' ? undefined : statSync(file, { throwIfNoEntry: false });
  return stats?.isFile() ? stats.size : Number.NaN;
}
