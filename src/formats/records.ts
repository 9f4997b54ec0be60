// JSON Lines input. A record is parsed only to find its text: its own bytes are what is written back.
import { FeatherparseError, messageOf, printable, quote } from '../errors.js';
import { isRecord } from '../options.js';
import type { Line } from './lines.js';

export interface Fields {
  /** The field that holds a record's text. The default is `text`. */
  readonly textField?: string;
  /** The field that its sentences are added as. The default is `sentences`. */
  readonly outputField?: string;
}

export interface JsonRecord {
  readonly json: string;
  readonly text: string;
}

/** Reads a line that is not blank. With `willExtend`, refuses a record that already has the output field. */
export function readRecord(
  line: Line,
  { textField = 'text', outputField = 'sentences' }: Fields,
  willExtend: boolean,
): JsonRecord {
  const json = line.text.trim();
  const refusal = (reason: string): FeatherparseError =>
    new FeatherparseError('INVALID_DATA', reason, { line: line.number });
  let record: unknown;
  try {
    record = JSON.parse(json);
  } catch (error) {
    throw refusal(`the line is not one whole JSON record: ${printable(messageOf(error))}`);
  }
  if (!isRecord(record)) throw refusal('the line is JSON, but not an object');
  if (!Object.hasOwn(record, textField)) {
    const fields = Object.keys(record).slice(0, 8).map(quote).join(', ') || 'none';
    throw refusal(
      `the record has no field ${quote(textField)} (its fields: ${fields}); name one with --text-field or textField`,
    );
  }
  const text = record[textField];
  if (typeof text !== 'string') throw refusal(`the field ${quote(textField)} is not a string`);
  if (willExtend && Object.hasOwn(record, outputField)) {
    throw refusal(
      `the record already has a field ${quote(outputField)}; name another with --output-field or outputField`,
    );
  }
  return { json, text };
}

/** Each record with one more field, whose JSON is in `values`. */
export function writeRecords(
  records: readonly JsonRecord[],
  values: readonly Buffer[],
  { outputField = 'sentences' }: Fields,
): Buffer {
  const name = `,${JSON.stringify(outputField)}:`;
  const heads = records.map(({ json }) => json.slice(0, -1) + name);
  const size = heads.reduce((sum, head, i) => sum + Buffer.byteLength(head) + values[i].length + 2, 0);
  const bytes = Buffer.allocUnsafe(size);
  let at = 0;
  for (const [i, head] of heads.entries()) {
    at += bytes.write(head, at);
    at += values[i].copy(bytes, at);
    at += bytes.write('}\n', at);
  }
  return bytes;
}
