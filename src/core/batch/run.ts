// The one way from a batch into native code and back.
import { host } from '../host.js';
import type { NativeStage, Outcome, RunOptions } from '../native.js';
import type { Batch } from './batch.js';

export function runStages(batch: Batch, options: Partial<RunOptions>, stages: readonly NativeStage[] = []): Outcome {
  return host.native().run(batch, { layers: 0, result: 'layers', firstId: 1, ...options }, ...stages);
}

/** Views need them. */
export function withOffsets(batch: Batch): Batch {
  return batch.documentStarts.length > 0 ? batch : { ...batch, ...runStages(batch, { result: 'offsets' }).layers };
}

/** Clean CoNLL-U. A batch that was read from CoNLL-U keeps every byte that was not predicted. */
export function writeConllu(batch: Batch): Uint8Array {
  return runStages(batch, { result: 'conllu' }).bytes as Uint8Array;
}
