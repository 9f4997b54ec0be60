import { constants } from 'node:fs';
import { open } from 'node:fs/promises';
import { types } from 'node:util';
import { FeatherparseError, ioError } from '../core/errors.js';
import type { Model } from '../core/model/model.js';
import { checkOpening, decodeModel } from '../core/model/model-file.js';
import { OPENING_BYTES } from '../core/model/safetensors.js';
import { either, isName, type Rule } from '../core/options.js';
import { bundledModels, LANGUAGE_CODES, languageName, modelPath, packageOf } from './installed.js';

/** A bundled model's name, a language's code, a file's path, or a file's bytes. */
export type ModelSource = string | Uint8Array;

export const isModelSource: Rule = either(isName, { expected: 'a Uint8Array', accepts: types.isUint8Array });

export const DEFAULT_MODEL = 'en';

function whyMissing(source: string): string {
  if (LANGUAGE_CODES.includes(source))
    return `the ${languageName(source)} model is not installed; run: npm install ${packageOf(source)} (with -g for a global command)`;
  return `no such model file; the bundled models are ${bundledModels().join(', ')}, and there are packages for ${LANGUAGE_CODES.join(', ')}`;
}

export async function openModel(source: ModelSource): Promise<{ model: Model; file?: string }> {
  if (typeof source !== 'string')
    return { model: decodeModel(Buffer.from(source.buffer, source.byteOffset, source.length)) };
  const bytes = await readModelFile(modelPath(source), source).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code !== 'ENOENT') throw ioError('read', source, cause);
    throw new FeatherparseError('INVALID_MODEL', whyMissing(source), { file: source }, { cause });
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
