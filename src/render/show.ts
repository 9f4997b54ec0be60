import type { DocumentJson } from '../document/json.js';
import { errorOf, type Fault, FeatherparseError, messageOf, type Place } from '../errors.js';
import { conlluBatches } from '../formats/conllu-stream.js';
import { detectFormat } from '../formats/detect.js';
import { documentFromJson } from '../formats/documents.js';
import type { Input } from '../formats/input.js';
import { type Line, linePieces, readLines } from '../formats/lines.js';
import type { DrawingFormat } from '../formats/names.js';
import { assembleDrawing, type DrawingWriter, drawingWriter } from './formats.js';

/** One drawing of the trees in some CoNLL-U or JSON Lines inputs. */
export function show(inputs: Iterable<Input>, to: DrawingFormat): AsyncGenerator<Buffer> {
  return assembleDrawing(to, figures(inputs, drawingWriter(to)));
}

async function* figures(inputs: Iterable<Input>, writer: DrawingWriter): AsyncGenerator<Buffer> {
  for (const given of inputs) {
    const { format, input } = await detectFormat(given);
    if (format !== 'jsonl') {
      for await (const batch of conlluBatches(input)) yield writer.write(batch);
      continue;
    }
    let line = 0;
    for await (const piece of linePieces(input.chunks)) {
      yield Buffer.concat(
        readLines(piece).map((record) => drawRecord(record, writer, { file: input.file, line: ++line })),
      );
    }
  }
}

function drawRecord(record: Line | Fault, writer: DrawingWriter, place: Place): Buffer {
  if ('reason' in record) throw errorOf({ ...record, ...place });
  const { text } = record;
  if (text.trim() === '') return Buffer.alloc(0);
  try {
    return writer.writeSentences(documentFromJson(JSON.parse(text) as DocumentJson).sentences);
  } catch (cause) {
    const reason = `cannot draw this record: ${messageOf(cause)}`;
    throw new FeatherparseError('INVALID_DATA', reason, place, { cause });
  }
}
