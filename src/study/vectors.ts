import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { ioError } from '../core/errors.js';
import type { StudySettings } from './results.js';

/** Tells a file of vectors from others by its content. Results get shared, so it is named without its folders. */
export async function describeVectors(file: string): Promise<StudySettings['vectors']> {
  const hash = createHash('sha256');
  try {
    for await (const bytes of createReadStream(file)) hash.update(bytes as Buffer);
  } catch (cause) {
    throw ioError('read', file, cause);
  }
  return { name: basename(file), hash: hash.digest('hex') };
}
