import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { FeatherparseError, ioError } from '../errors.js';

type Content = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const unfinished = new Set<string>();

/** Removes the temporary files of writes in progress, for a process that is about to end. */
export function discardUnfinishedFiles(): void {
  for (const path of unfinished) fs.rmSync(path, { force: true });
}

/** Only for featherparse's own processes: as a library it leaves signals to its host. */
export function discardUnfinishedFilesOnSignals(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.once(signal, () => {
      discardUnfinishedFiles();
      process.kill(process.pid, signal);
    });
  }
}

/**
 * A file that takes its place only once it is whole, so a failure leaves an earlier file of that name as it was,
 * and the file may replace its own input. A device or a named pipe cannot be replaced, and is written directly.
 */
class PendingFile {
  private readonly target: string;
  private readonly temporary: string | undefined;
  private descriptor: number | undefined;

  constructor(private readonly path: string) {
    const existing = this.attempt(() => fs.statSync(path, { throwIfNoEntry: false }));
    if (existing?.isDirectory() || /[\\/]$/.test(path)) {
      throw new FeatherparseError('IO_FAILED', 'cannot write: it is a folder', { file: path });
    }
    if (existing && !existing.isFile()) {
      this.target = path;
      this.descriptor = this.attempt(() => fs.openSync(path, 'w'));
      return;
    }
    if (existing) this.attempt(() => fs.accessSync(path, fs.constants.W_OK));
    this.target = existing ? fs.realpathSync(path) : resolve(path);
    const name = `.${basename(this.target).slice(0, 40)}.${randomBytes(4).toString('hex')}.tmp`;
    const temporary = join(dirname(this.target), name);
    this.descriptor = this.attempt(() => fs.openSync(temporary, 'wx', existing?.mode));
    this.temporary = temporary;
    unfinished.add(temporary);
  }

  /** The copying is done off this thread, which may have workers to feed. */
  write(bytes: Uint8Array): Promise<void> {
    return new Promise((done, fail) => {
      const from = (start: number): void =>
        fs.write(this.descriptor as number, bytes, start, bytes.length - start, null, (cause, written) => {
          if (cause) fail(ioError('write', this.path, cause));
          else if (start + written < bytes.length) from(start + written);
          else done();
        });
      from(0);
    });
  }

  commit(): void {
    this.attempt(() => {
      this.close();
      if (this.temporary) fs.renameSync(this.temporary, this.target);
    });
  }

  /** Removes what has not been committed. */
  dispose(): void {
    this.close();
    if (!this.temporary) return;
    fs.rmSync(this.temporary, { force: true });
    unfinished.delete(this.temporary);
  }

  private close(): void {
    const { descriptor } = this;
    this.descriptor = undefined;
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }

  private attempt<T>(action: () => T): T {
    try {
      return action();
    } catch (cause) {
      throw ioError('write', this.path, cause);
    }
  }
}

/** Throws now what writing the file would throw later. */
export function checkWritable(path: string): void {
  new PendingFile(path).dispose();
}

/** Writes all of the content, or leaves the path as it was. */
export async function writeWhole(path: string, content: Content): Promise<void> {
  const file = new PendingFile(path);
  try {
    for await (const bytes of content) await file.write(bytes);
    file.commit();
  } finally {
    file.dispose();
  }
}

/** Writes to a file, or to standard output for `-`, as on a command line. */
export async function writeToArgument(path: string, content: Content): Promise<void> {
  if (path !== '-') return writeWhole(path, content);
  for await (const bytes of content) {
    if (!process.stdout.write(bytes)) await once(process.stdout, 'drain');
  }
}
