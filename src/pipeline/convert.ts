import type { Batch } from '../document/batch.js';
import { conlluBatches } from '../formats/conllu-stream.js';
import { writeConllu } from '../formats/conllu-writer.js';
import type { Input } from '../formats/input.js';
import { writeJsonl } from '../formats/jsonl-writer.js';
import type { InputFormat, OutputFormat } from '../formats/names.js';

export interface Conversion {
  readonly from?: InputFormat;
  readonly to?: OutputFormat;
}

const WRITERS: Record<OutputFormat, (batch: Batch) => Buffer> = { conllu: writeConllu, jsonl: writeJsonl };

/** Reads, parses and writes each input in turn, a batch at a time. */
export async function* convert(
  engine: { parse(batch: Batch): Batch },
  inputs: Iterable<Input>,
  { to = 'conllu' }: Conversion,
): AsyncGenerator<Buffer> {
  for (const input of inputs) {
    for await (const batch of conlluBatches(input)) yield WRITERS[to](engine.parse(batch));
  }
}
