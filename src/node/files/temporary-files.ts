// Names temporary files after their process, so that those of one that was killed can be told from those in use.
import { createHash, randomBytes } from 'node:crypto';
import { readdirSync, readlinkSync, rmSync, statSync, unlinkSync } from 'node:fs';
import { constants, hostname } from 'node:os';
import { basename, dirname, join } from 'node:path';

const TEMPORARY_NAME = /^\..*\.featherparse-([0-9a-f]{8})-(\d+)-[0-9a-f]{8}\.tmp$/s;
/** A process of another machine or container cannot be asked after, so its file goes only when it has lain this long. */
const ABANDONED_MILLISECONDS = 7 * 24 * 3600 * 1000;

const unfinished = new Set<string>();
let beforeNextFile: (() => void) | undefined;
let knownPlace: string | undefined;

/** Tidying is never worth failing for, nor worth hiding the failure that called for it. */
export function quietly<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Stands for the machine or container within which a process id means something. */
function place(): string {
  knownPlace ??= createHash('sha256')
    .update(`${quietly(hostname)} ${quietly(() => readlinkSync('/proc/self/ns/pid'))}`)
    .digest('hex')
    .slice(0, 8);
  return knownPlace;
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

function removeAbandoned(folder: string): void {
  for (const name of quietly(() => readdirSync(folder)) ?? []) {
    const [, where, pid] = TEMPORARY_NAME.exec(name) ?? [];
    if (pid === undefined) continue;
    const path = join(folder, name);
    quietly(() => {
      if (where === place() ? hasEnded(Number(pid)) : Date.now() - statSync(path).mtimeMs > ABANDONED_MILLISECONDS)
        unlinkSync(path);
    });
  }
}

/** A new name beside `target`, in a folder that is first cleared of what killed processes have left. */
export function temporaryBeside(target: string): string {
  removeAbandoned(dirname(target));
  const owner = `${place()}-${process.pid}-${randomBytes(4).toString('hex')}`;
  return join(dirname(target), `.${basename(target).slice(0, 40)}.featherparse-${owner}.tmp`);
}

/** Has the file or folder removed if the process is told to end before `discard` is called. */
export function watchUnfinished(path: string): void {
  beforeNextFile?.();
  unfinished.add(path);
}

export function discard(path: string): void {
  quietly(() => rmSync(path, { recursive: true }));
  unfinished.delete(path);
}

/**
 * Only for featherparse's own processes: as a library it leaves signals to its host. A listener has to wait for the
 * event loop, so there is none until a file needs it, and until then a signal acts at once.
 */
export function discardUnfinishedFilesAtEnd(): void {
  const discardAll = (): void => unfinished.forEach(discard);
  process.on('exit', discardAll);
  beforeNextFile = () => {
    beforeNextFile = undefined;
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
      process.once(signal, () => {
        discardAll();
        quietly(() => process.kill(process.pid, signal));
        process.exit(128 + constants.signals[signal]);
      });
    }
  };
  // A container's first process is deaf to signals that it has no listener for, even its own.
  if (process.pid === 1) beforeNextFile();
}
