// Writes files whole or not at all: a failure leaves an earlier file as it was, and a file may replace its own input.
import { once } from 'node:events';
import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { isatty } from 'node:tty';
import { promisify } from 'node:util';
import { ioError, printable } from '../../core/errors.js';
import { destinationOf, type FileDestination } from './destination.js';
import { discard, quietly, temporaryBeside, watchUnfinished } from './temporary-files.js';

type Content = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const STDOUT = 1;
/** More than a file system keeps within a folder's own blocks. */
const PROBE_BYTES = 8192;
/** Not every file system can flush, which is no reason to fail. */
const CANNOT_FLUSH = ['EINVAL', 'ENOTSUP', 'ENOSYS'];

/** A temporary file that takes its target's place once it is whole. */
class Replacement {
  readonly descriptor: number;
  private readonly temporary: string;
  private isOpen = true;

  constructor(private readonly destination: FileDestination) {
    const { target, existing } = destination;
    this.temporary = temporaryBeside(target);
    watchUnfinished(this.temporary);
    this.descriptor = fs.openSync(this.temporary, 'wx', existing && 0o600);
    if (!existing) return;
    // Only root may give a file away, and some file systems have neither owners nor modes.
    quietly(() => fs.fchownSync(this.descriptor, -1, existing.gid));
    quietly(() => fs.fchownSync(this.descriptor, existing.uid, -1));
    quietly(() => fs.fchmodSync(this.descriptor, existing.mode & 0o777));
  }

  commit(): void {
    this.isOpen = false;
    fs.closeSync(this.descriptor);
    fs.renameSync(this.temporary, this.destination.target);
  }

  /** Removes what has not been committed. */
  dispose(): void {
    if (this.isOpen) quietly(() => fs.closeSync(this.descriptor));
    discard(this.temporary);
  }
}

/** A failure of the system gets the file's name. Any other is the content's own. */
function failure(path: string, cause: unknown): unknown {
  return cause instanceof Error && 'syscall' in cause ? ioError('write', path, cause) : cause;
}

function withReplacement(path: string, destination: FileDestination, use: (file: Replacement) => void): void {
  let file: Replacement | undefined;
  try {
    file = new Replacement(destination);
    use(file);
  } catch (cause) {
    throw failure(path, cause);
  } finally {
    file?.dispose();
  }
}

/** Throws now what writing the file would throw later. A pipe is not opened, since closing it would end its reader. */
export function checkWritable(path: string): void {
  const destination = destinationOf(path);
  if (destination.kind !== 'file') return;
  withReplacement(path, destination, (file) => fs.writeFileSync(file.descriptor, Buffer.alloc(PROBE_BYTES)));
}

/** For a small file that must be in place before anything else happens. */
export function writeWholeSync(path: string, text: string): void {
  const destination = destinationOf(path);
  if (destination.kind !== 'file') throw ioError('write', path, 'it is not a file');
  withReplacement(path, destination, (file) => {
    fs.writeFileSync(file.descriptor, text);
    quietly(() => fs.fsyncSync(file.descriptor));
    file.commit();
  });
}

/**
 * Writes all of the content, or leaves the path as it was. A file that replaces another is on the disk before it does
 * so. A `durable` one always is, and its name is too when this returns.
 */
export async function writeWhole(path: string, content: Content, { durable = false } = {}): Promise<void> {
  const destination = destinationOf(path);
  try {
    if (destination.kind === 'file') await replace(destination, content, durable);
    else if (destination.kind === 'stream') await fs.promises.writeFile(path, content, { flag: 'a' });
    else await print(content);
  } catch (cause) {
    throw failure(path, cause);
  }
}

/** The copying is done off this thread, which may have workers to feed. */
async function replace(destination: FileDestination, content: Content, durable: boolean): Promise<void> {
  const file = new Replacement(destination);
  try {
    for await (const bytes of content) await promisify(fs.writeFile)(file.descriptor, bytes);
    if (durable || destination.existing) await flush(file.descriptor);
    file.commit();
  } finally {
    file.dispose();
  }
  // Not every system lets a folder be opened.
  const folder = durable && (await fs.promises.open(dirname(destination.target)).catch(() => undefined));
  if (folder) await Promise.allSettled([folder.sync(), folder.close()]);
}

async function flush(descriptor: number): Promise<void> {
  await promisify(fs.fsync)(descriptor).catch((cause) => CANNOT_FLUSH.includes(cause.code) || Promise.reject(cause));
}

async function print(content: Content): Promise<void> {
  // Into a file, process.stdout drops without a word whatever part of a write did not fit on the disk.
  const isFile = quietly(() => fs.fstatSync(STDOUT).isFile());
  try {
    for await (const bytes of content) {
      if (isFile) fs.writeFileSync(STDOUT, bytes);
      else if (!process.stdout.write(bytes)) await once(process.stdout, 'drain');
    }
  } catch (cause) {
    throw failure('standard output', cause);
  }
}

export function printLine(text: string): Promise<void> {
  return print([Buffer.from(`${text}\n`)]);
}

export function isTerminal(path: string): boolean {
  return path === '-' && isatty(STDOUT);
}

async function* withoutControls(lines: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  for await (const bytes of lines) yield Buffer.from(bytes.toString().replace(/[^\t\n]+/g, printable));
}

/**
 * Writes as on a command line: to standard output for `-`, and gzipped if the name ends in `.gz`. A file gets users' text
 * as it is. A terminal gets nothing that could steer it, unless the content `isEscaped` already and has colours.
 */
export async function writeToArgument(path: string, content: AsyncIterable<Buffer>, isEscaped = false): Promise<void> {
  if (path === '-') return print(isTerminal(path) && !isEscaped ? withoutControls(content) : content);
  // The compressor starts to read at once, so it is made only when the file is open.
  async function* packed(): AsyncGenerator<Buffer> {
    yield* (await import('./gzip.js')).gzip(content);
  }
  return writeWhole(path, /\.gz$/i.test(path) ? packed() : content);
}
