import type { Line } from '../../core/batch/passage.js';
import type { DocumentJson } from '../../core/document/json.js';
import { badRecordOf, errorOf, type Fault, FeatherparseError, type Place, quote } from '../../core/errors.js';
import { documentFromJson } from '../../core/formats/documents.js';
import type { DrawingFormat } from '../../core/formats/names.js';
import { assembleDrawing, drawBatch, FIGURES } from '../../core/render/formats.js';
import { detectFormat } from '../files/detect.js';
import type { Input } from '../files/input.js';
import { withoutEndlessRuns } from '../files/input-limits.js';
import { linePieces, readLines } from '../files/lines.js';
import { conlluBatches } from './conllu-stream.js';
import { type Fields, readObject } from './records.js';

const NOTHING = Buffer.alloc(0);

/** One drawing of the trees in some CoNLL-U or JSON Lines inputs. */
export function show(inputs: Iterable<Input>, to: DrawingFormat, fields: Fields = {}): AsyncGenerator<Buffer> {
  return assembleDrawing(to, figures(inputs, to, fields), Buffer.from);
}

async function* figures(inputs: Iterable<Input>, to: DrawingFormat, fields: Fields): AsyncGenerator<Buffer> {
  for (const given of inputs) {
    const { format, input } = await detectFormat(given);
    if (format !== 'jsonl') {
      for await (const batch of conlluBatches(input))
        yield Buffer.concat(drawBatch(batch, to).map((figure) => Buffer.from(figure)));
      continue;
    }
    let line = 0;
    for await (const piece of linePieces(withoutEndlessRuns(input).chunks)) {
      yield Buffer.concat(
        readLines(piece).map((record) => drawRecord(record, to, fields, { file: input.file, line: ++line })),
      );
    }
  }
}

function drawRecord(record: Line | Fault, to: DrawingFormat, fields: Fields, place: Place): Buffer {
  if ('reason' in record) throw errorOf({ ...record, ...place });
  if (record.text.trim() === '') return NOTHING;
  try {
    const { sentences } = documentFromJson(documentIn(record, fields));
    return Buffer.concat(sentences.map((sentence) => Buffer.from(FIGURES[to](sentence))));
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
