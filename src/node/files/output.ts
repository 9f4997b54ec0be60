// Writes files whole or not at all: a failure leaves an earlier file as it was, and a file may replace its own input.
import { once } from 'node:events';
import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { ioError } from '../../core/errors.js';
import { release } from '../memory.js';
import { destinationOf, type FileDestination } from './destination.js';
import { discard, quietly, temporaryBeside, watchUnfinished } from './temporary-files.js';

type Content = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const STDOUT = 1;
/** More than a file system keeps within a folder's own blocks. */
const PROBE_BYTES = 8192;

function attempt<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (cause) {
    throw ioError('write', path, cause);
  }
}

function failure(path: string): (cause: unknown) => Promise<never> {
  return (cause) => Promise.reject(ioError('write', path, cause));
}

/** The copying is done off this thread, which may have workers to feed. */
async function copy(path: string, content: Content, descriptor: number, frees = false): Promise<void> {
  for await (const bytes of content) {
    for (let start = 0; start < bytes.length; ) {
      const writing = promisify(fs.write)(descriptor, bytes, start, bytes.length - start, null);
      start += (await writing.catch(failure(path))).bytesWritten;
    }
    if (frees) release({ bytes });
  }
}

/** A temporary file that takes its target's place once it is whole. */
class Replacement {
  readonly descriptor: number;
  private readonly temporary: string;
  private isOpen = true;

  constructor(
    private readonly path: string,
    private readonly destination: FileDestination,
  ) {
    const { target, existing } = destination;
    this.temporary = temporaryBeside(target);
    watchUnfinished(this.temporary);
    try {
      this.descriptor = fs.openSync(this.temporary, 'wx', existing && 0o600);
    } catch (cause) {
      discard(this.temporary);
      throw ioError('write', path, cause);
    }
    if (!existing) return;
    // Only root may give a file away, and some file systems have neither owners nor modes.
    quietly(() => fs.fchownSync(this.descriptor, -1, existing.gid));
    quietly(() => fs.fchownSync(this.descriptor, existing.uid, -1));
    quietly(() => fs.fchmodSync(this.descriptor, existing.mode & 0o777));
  }

  commit(): void {
    this.isOpen = false;
    attempt(this.path, () => {
      fs.closeSync(this.descriptor);
      fs.renameSync(this.temporary, this.destination.target);
    });
  }

  /** Removes what has not been committed. */
  dispose(): void {
    if (this.isOpen) quietly(() => fs.closeSync(this.descriptor));
    discard(this.temporary);
  }
}

/** Not every file system can flush, which is no reason to fail. */
function isUnsupported(error: unknown): boolean {
  return ['EINVAL', 'ENOTSUP', 'ENOSYS'].includes(String((error as NodeJS.ErrnoException).code));
}

/** Puts a rename on the disk, where the system allows it. */
function flushFolderOf(file: string): void {
  quietly(() => {
    const descriptor = fs.openSync(dirname(file), 'r');
    quietly(() => fs.fsyncSync(descriptor));
    fs.closeSync(descriptor);
  });
}

/** Throws now what writing the file would throw later. A pipe is not opened, since closing it would end its reader. */
export function checkWritable(path: string): void {
  const destination = destinationOf(path);
  if (destination.kind !== 'file') return;
  const probe = temporaryBeside(destination.target);
  try {
    attempt(path, () => fs.writeFileSync(probe, Buffer.alloc(PROBE_BYTES), { flag: 'wx' }));
  } finally {
    discard(probe);
  }
}

/**
 * Writes all of the content, or leaves the path as it was. A file that replaces another is on the disk before it does
 * so. A `durable` one always is, and its name is too when this returns. With `frees`, the content cannot be used again.
 */
export async function writeWhole(
  path: string,
  content: Content,
  { durable = false, frees = false } = {},
): Promise<void> {
  const destination = destinationOf(path);
  if (destination.kind !== 'file') return destination.kind === 'stream' ? append(path, content) : print(content);
  const file = new Replacement(path, destination);
  try {
    await copy(path, content, file.descriptor, frees);
    if (durable || destination.existing)
      await promisify(fs.fsync)(file.descriptor).catch((cause) => isUnsupported(cause) || failure(path)(cause));
    file.commit();
    if (durable) flushFolderOf(destination.target);
  } finally {
    file.dispose();
  }
}

/** For a small file that must be in place before anything else happens. */
export function writeWholeSync(path: string, text: string): void {
  const destination = destinationOf(path);
  if (destination.kind !== 'file') throw ioError('write', path, 'it is not a file');
  const file = new Replacement(path, destination);
  try {
    attempt(path, () => fs.writeFileSync(file.descriptor, text));
    quietly(() => fs.fsyncSync(file.descriptor));
    file.commit();
  } finally {
    file.dispose();
  }
}

/** Opening a pipe waits for its reader, so that too is done off this thread. */
async function append(path: string, content: Content): Promise<void> {
  const file = await fs.promises.open(path, 'a').catch(failure(path));
  try {
    await copy(path, content, file.fd);
  } finally {
    await file.close().catch(failure(path));
  }
}

async function print(content: Content): Promise<void> {
  // Into a file, process.stdout drops without a word whatever part of a write did not fit on the disk.
  const isFile = quietly(() => fs.fstatSync(STDOUT).isFile());
  for await (const bytes of content) {
    if (isFile) attempt('standard output', () => fs.writeFileSync(STDOUT, bytes));
    else if (!process.stdout.write(bytes)) await once(process.stdout, 'drain');
  }
}

export function printLine(text: string): Promise<void> {
  return print([Buffer.from(`${text}\n`)]);
}

/** Writes to a file, or to standard output for `-`, as on a command line. The content cannot be used again. */
export function writeToArgument(path: string, content: Content): Promise<void> {
  return path === '-' ? print(content) : writeWhole(path, content, { frees: true });
}
