// Reading trees that already exist, from CoNLL-U or the JSON Lines that `parse` writes. No model is needed.
import { sentenceCount } from '../../core/batch/batch.js';
import { type Enhancing, withGraphs } from '../../core/batch/graphs.js';
import type { Line } from '../../core/batch/passage.js';
import type { Source } from '../../core/batch/source.js';
import { type Document, documentsOf } from '../../core/document/document.js';
import type { DocumentJson } from '../../core/document/json.js';
import { acyclicHeads } from '../../core/document/shape.js';
import { badRecordOf, errorOf } from '../../core/errors.js';
import { documentAt, sourceIn } from '../../core/formats/documents.js';
import { checkArgument, checkOptions, either, isName, isRecord } from '../../core/options.js';
import { type Fields, fieldAt, idOf, type RecordText, readObject } from '../../core/readers/records.js';
import { checkTakesStrings, decode, isEncoding, splitOpenPair } from '../files/decode.js';
import { detectFormat } from '../files/detect.js';
import { CHUNK_BYTES, fileInput, type Input, STANDARD_INPUT } from '../files/input.js';
import { withoutEndlessRuns } from '../files/input-limits.js';
import { linePieces, readLines } from '../files/lines.js';
import { conlluBatches, sentenceTraces } from './conllu-stream.js';
import { spareSourceField } from './json-lines.js';

export interface ReadOptions extends Fields {
  /** Of bytes without a byte order mark, such as `windows-1252`. The default is UTF-8. */
  readonly encoding?: string;
}

/** The documents of a piece of an input. Those from JSON Lines come one at a time, with their line. */
export interface Trees {
  readonly documents: readonly Document[];
  readonly line?: Line;
}

/**
 * Yields a document for each sentence of CoNLL-U, or each line of JSON Lines, in bounded memory.
 *
 * @example
 * for await (const document of readDocuments('trees.conllu.gz')) console.log(document.source, document.text);
 */
export function readDocuments(
  source: string | AsyncIterable<Uint8Array | string>,
  options: ReadOptions = {},
): AsyncGenerator<Document, void, undefined> {
  const isStream = (value: unknown): boolean =>
    typeof value === 'object' && value !== null && Symbol.asyncIterator in value;
  checkArgument('source', source, either(isName, { expected: 'a stream of bytes or strings', accepts: isStream }));
  checkOptions(options, { encoding: isEncoding, textField: isName, idField: isName, outputField: isName });
  const { encoding, ...fields } = options;
  const input =
    typeof source === 'string'
      ? fileInput(source, CHUNK_BYTES, encoding)
      : { chunks: decode(copies(source, encoding), undefined, encoding) };
  return (async function* () {
    for await (const { documents } of treesIn(input, fields)) yield* documents;
  })();
}

/** Documents keep the bytes that they were read from, and a source may use its own again. */
async function* copies(source: AsyncIterable<Uint8Array | string>, encoding?: string): AsyncGenerator<Buffer> {
  let [text, held] = ['', ''];
  for await (const chunk of source) {
    checkArgument('each chunk', chunk, {
      expected: 'bytes or a string',
      accepts: (value) => typeof value === 'string' || value instanceof Uint8Array,
    });
    if (typeof chunk === 'string') {
      checkTakesStrings(encoding);
      [text, held] = splitOpenPair(held + chunk);
      yield Buffer.from(text);
    } else yield Buffer.from(chunk);
  }
}

export async function* treesIn(given: Input, fields: Fields, enhancing?: Enhancing): AsyncGenerator<Trees> {
  const { format, input } = await detectFormat(given);
  const file = input.file === STANDARD_INPUT ? undefined : input.file;
  if (format !== 'jsonl' && format !== 'json') {
    for await (const batch of conlluBatches(input)) {
      for (let sentence = 0; sentence < sentenceCount(batch); sentence++) acyclicHeads(batch, sentence);
      const own = enhancing ? withGraphs(batch, enhancing) : batch;
      yield { documents: documentsOf({ ...own, traces: sentenceTraces(batch, file) }) };
    }
    return;
  }
  let firstLine = 1;
  for await (const piece of linePieces(withoutEndlessRuns(input).chunks)) {
    const lines = readLines(piece, firstLine);
    firstLine += lines.length;
    for (const line of lines) {
      if ('reason' in line) throw errorOf({ ...line, file: input.file });
      if (line.text.trim() === '') continue;
      let document: Document;
      try {
        document = documentIn(line, readObject(line), fields, file, enhancing);
      } catch (error) {
        throw unreadable(error, line.number, input.file);
      }
      yield { documents: [document], line };
    }
  }
}

/** Undefined if the record's field for sentences holds something of its own, such as a count. */
export function treesOfRecord({ json, line }: RecordText, fields: Fields, file?: string): Document | undefined {
  const own = { text: json, number: line, after: '' };
  const record = readObject(own);
  const sentences = record[fields.outputField ?? 'sentences'];
  if (!Array.isArray(sentences) || !isRecord(sentences[0]) || !Array.isArray(sentences[0].words)) return undefined;
  try {
    return documentIn(own, record, fields, file);
  } catch (error) {
    throw unreadable(error, line);
  }
}

function unreadable(error: unknown, line: number, file?: string): Error {
  const fault = badRecordOf(error);
  return errorOf({ ...fault, reason: `cannot read the trees of this record: ${fault.reason}`, file, line });
}

function documentIn(
  line: Line,
  record: Record<string, unknown>,
  fields: Fields,
  file?: string,
  enhancing?: Enhancing,
): Document {
  const { textField = 'text', outputField = 'sentences', idField } = fields;
  const text = fieldAt(record, textField, 'text', line.number) ?? '';
  const sentences = fieldAt(record, outputField, 'output', line.number);
  const source: Source = sourceIn(record[spareSourceField(outputField)]) ??
    sourceIn(record.source) ?? { file, line: line.number };
  const id = idOf(record, line, idField);
  return documentAt({ text, sentences } as DocumentJson, id === undefined ? source : { ...source, id }, enhancing);
}
