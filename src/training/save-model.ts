import { mkdtemp, rmdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { FeatherparseError } from '../core/errors.js';
import { writeWhole } from '../node/files/output.js';
import type { Checkpoints } from './loop/checkpoint.js';

/** Writes the model and drops its checkpoint. If it cannot be written, the error says where the work is kept. */
export async function saveModel(output: string, bytes: Uint8Array, checkpoints?: Checkpoints): Promise<void> {
  try {
    await writeWhole(output, [bytes], { durable: true });
  } catch (error) {
    if (!(error instanceof FeatherparseError)) throw error;
    const kept = (await keepElsewhere(output, bytes)) ?? (checkpoints?.exists && 'its checkpoint stays, for --resume');
    throw kept ? new FeatherparseError(error.code, `${error.reason}; ${kept}`, error, { cause: error.cause }) : error;
  }
  await checkpoints?.remove();
}

async function keepElsewhere(output: string, bytes: Uint8Array): Promise<string | undefined> {
  let folder: string | undefined;
  try {
    folder = await mkdtemp(join(tmpdir(), 'featherparse-'));
    const path = join(folder, basename(output));
    await writeWhole(path, [bytes], { durable: true });
    return `the model was saved as ${path} instead`;
  } catch {
    if (folder) await rmdir(folder).catch(() => {});
    return undefined;
  }
}
