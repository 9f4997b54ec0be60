import type { Batch } from '../../core/batch/batch.js';
import { documentsOf } from '../../core/document/document.js';
import { writeConllu } from '../../core/formats/conllu-writer.js';
import { writeJsonl } from '../../core/formats/jsonl-writer.js';
import type { OutputFormat } from '../../core/formats/names.js';

/** Batches are written on any thread and in any order, so `write` must keep no state and return new bytes. */
export interface Writer {
  readonly write: (batch: Batch) => Buffer;
}

export function writerFor(format: OutputFormat): Writer {
  if (format === 'conllu' || format === 'jsonl') return { write: format === 'conllu' ? writeConllu : writeJsonl };
  // Loaded only when it is needed, because start-up time counts.
  const { FIGURES } = require('../../core/render/formats.js') as typeof import('../../core/render/formats.js');
  const sentencesOf = (batch: Batch) => documentsOf(batch).flatMap(({ sentences }) => sentences);
  return { write: (batch) => Buffer.concat(sentencesOf(batch).map((each) => Buffer.from(FIGURES[format](each)))) };
}

/** The longest sentence that the format can hold. */
export function maxWordsIn(format: OutputFormat): number {
  if (format === 'conllu' || format === 'jsonl') return Number.POSITIVE_INFINITY;
  return (require('../../core/render/nodes.js') as typeof import('../../core/render/nodes.js')).MAX_DRAWN_WORDS;
}

/** One file from what the writer gave, in order. A drawing needs a header and a footer. */
export async function* assemble(format: OutputFormat, parts: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  if (format === 'conllu' || format === 'jsonl') yield* parts;
  else yield* (await import('../../core/render/formats.js')).assembleDrawing(format, parts, Buffer.from);
}
