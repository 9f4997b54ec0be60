import { accessSync, constants, readlinkSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, sep } from 'node:path';
import { FeatherparseError, ioError } from '../../core/errors.js';
import { quietly } from './temporary-files.js';

/** Where `/dev/stdout` and `/dev/fd/N` lead, on Linux and elsewhere. */
const DESCRIPTOR = /^\/(?:proc\/\d+|dev)\/fd\/(\d+)$/;

/** A file that can be made or replaced. */
export interface FileDestination {
  readonly kind: 'file';
  /** With every link followed, so that the links stay. */
  readonly target: string;
  readonly existing: Stats | undefined;
}

/** A `stream` is a device, a pipe or a file that is already open. It cannot be replaced, and is written directly. */
export type Destination = FileDestination | { readonly kind: 'stream' | 'standard output' };

/** What a path to write to stands for. Throws if it cannot be written. */
export function destinationOf(path: string): Destination {
  if (path === '') throw new FeatherparseError('INVALID_ARGUMENT', 'the name of the output is empty');
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory() || /[\\/]$/.test(path)) throw new Error('it is a folder');
    const target = followLinks(path);
    const descriptor = DESCRIPTOR.exec(target)?.[1];
    if (descriptor === '1') return { kind: 'standard output' };
    if (existing) accessSync(path, constants.W_OK);
    return descriptor || existing?.isFile() === false ? { kind: 'stream' } : { kind: 'file', target, existing };
  } catch (cause) {
    throw ioError('write', path, cause);
  }
}

/** Unlike `realpath`, it follows a link to a file that is yet to be made, and stops at a descriptor. */
function followLinks(path: string): string {
  const folder = quietly(() => realpathSync.native(dirname(path)));
  if (folder === undefined) return path;
  const own = join(folder, basename(path));
  const next = DESCRIPTOR.test(own) ? undefined : quietly(() => readlinkSync(own));
  return next === undefined ? own : followLinks(isAbsolute(next) ? next : folder + sep + next);
}
