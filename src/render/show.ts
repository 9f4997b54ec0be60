import type { DocumentJson } from '../document/json.js';
import { badRecordOf, errorOf, type Fault, FeatherparseError, type Place, quote } from '../errors.js';
import { conlluBatches } from '../formats/conllu-stream.js';
import { detectFormat } from '../formats/detect.js';
import { documentFromJson } from '../formats/documents.js';
import type { Input } from '../formats/input.js';
import { withoutEndlessRuns } from '../formats/input-limits.js';
import { type Line, linePieces, readLines } from '../formats/lines.js';
import type { DrawingFormat } from '../formats/names.js';
import { type Fields, readObject } from '../formats/records.js';
import { assembleDrawing, type DrawingWriter, drawingWriter } from './formats.js';

const NOTHING = Buffer.alloc(0);

/** One drawing of the trees in some CoNLL-U or JSON Lines inputs. */
export function show(inputs: Iterable<Input>, to: DrawingFormat, fields: Fields = {}): AsyncGenerator<Buffer> {
  return assembleDrawing(to, figures(inputs, drawingWriter(to), fields));
}

async function* figures(inputs: Iterable<Input>, writer: DrawingWriter, fields: Fields): AsyncGenerator<Buffer> {
  for (const given of inputs) {
    const { format, input } = await detectFormat(given);
    if (format !== 'jsonl') {
      for await (const batch of conlluBatches(input)) yield writer.write(batch);
      continue;
    }
    let line = 0;
    for await (const piece of linePieces(withoutEndlessRuns(input).chunks)) {
      yield Buffer.concat(
        readLines(piece).map((record) => drawRecord(record, writer, fields, { file: input.file, line: ++line })),
      );
    }
  }
}

function drawRecord(record: Line | Fault, writer: DrawingWriter, fields: Fields, place: Place): Buffer {
  if ('reason' in record) throw errorOf({ ...record, ...place });
  if (record.text.trim() === '') return NOTHING;
  try {
    return writer.writeSentences(documentFromJson(documentIn(record, fields)).sentences);
  } catch (error) {
    const fault = badRecordOf(error);
    throw errorOf({ ...fault, reason: `cannot draw this record: ${fault.reason}`, ...place });
  }
}

function documentIn(line: Line, { textField = 'text', outputField = 'sentences' }: Fields): DocumentJson {
  const record = readObject(line);
  const field = (name: string, flag: string): unknown => {
    if (Object.hasOwn(record, name)) return record[name];
    throw new FeatherparseError('INVALID_DATA', `it has no field ${quote(name)}; name one with ${flag}`);
  };
  return { text: field(textField, '--text-field'), sentences: field(outputField, '--output-field') } as DocumentJson;
}
