import { constants, readdirSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { types } from 'node:util';
import { FeatherparseError, ioError } from '../core/errors.js';
import type { Model } from '../core/model/model.js';
import { checkOpening, decodeModel } from '../core/model/model-file.js';
import { OPENING_BYTES } from '../core/model/safetensors.js';
import { either, isName, type Rule } from '../core/options.js';
import { checkNotBundled, packageRoot } from './addon.js';

/** A bundled model's name, a file's path, or a file's bytes. */
export type ModelSource = string | Uint8Array;

export const isModelSource: Rule = either(isName, { expected: 'a Uint8Array', accepts: types.isUint8Array });

export const DEFAULT_MODEL = 'en';
const EXTENSION = '.safetensors';

export function bundledModels(): string[] {
  checkNotBundled();
  const files = readdirSync(join(packageRoot, 'models')).filter((file) => file.endsWith(EXTENSION));
  return files.map((file) => basename(file, EXTENSION)).sort();
}

/** A bundled name wins over a file of that name in the current folder, which is `./en`. */
export function modelPath(source: string): string {
  return bundledModels().includes(source) ? join(packageRoot, 'models', source + EXTENSION) : source;
}

export async function openModel(source: ModelSource): Promise<{ model: Model; file?: string }> {
  if (typeof source !== 'string')
    return { model: decodeModel(Buffer.from(source.buffer, source.byteOffset, source.length)) };
  const bytes = await readModelFile(modelPath(source), source).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code !== 'ENOENT') throw ioError('read', source, cause);
    const reason = `no such model file; the bundled models are ${bundledModels().join(', ')}`;
    throw new FeatherparseError('INVALID_MODEL', reason, { file: source }, { cause });
  });
  return { model: decodeModel(bytes, source), file: source };
}

/** Reads no more than a few bytes of what cannot be a model. */
async function readModelFile(path: string, file: string): Promise<Buffer> {
  // Without the flag, opening a pipe would wait for a writer.
  const handle = await open(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = await handle.stat();
    if (!stats.isFile()) {
      const kind = stats.isDirectory() ? 'a folder' : 'a pipe or a device';
      throw new FeatherparseError('INVALID_MODEL', `this is ${kind}, not a model file`, { file });
    }
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(OPENING_BYTES), 0, OPENING_BYTES, 0);
    checkOpening(buffer.subarray(0, bytesRead), stats.size, file);
    return await handle.readFile();
  } finally {
    await handle.close();
  }
}
