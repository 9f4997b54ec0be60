// JSON Lines input. A record is parsed only to find its text: its own bytes are what is written back.

import type { Line } from '../../core/batch/passage.js';
import { FeatherparseError, messageOf, printable, quote } from '../../core/errors.js';
import { parseJson } from '../../core/formats/json-text.js';
import { isRecord } from '../../core/options.js';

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

/** The object on a line that is not blank. */
export function readObject({ text, number }: Line): Record<string, unknown> {
  let value: unknown;
  try {
    value = parseJson(text.trim());
  } catch (error) {
    const reason = printable(messageOf(error));
    throw refusalAt(number, error instanceof RangeError ? reason : `the line is not one whole JSON record: ${reason}`);
  }
  if (!isRecord(value)) throw refusalAt(number, 'the line is JSON, but not an object');
  return value;
}

function refusalAt(line: number, reason: string): FeatherparseError {
  return new FeatherparseError('INVALID_DATA', reason, { line });
}

/** Reads a line that is not blank. With `willExtend`, refuses a record that already has the output field. */
export function readRecord(
  line: Line,
  { textField = 'text', outputField = 'sentences' }: Fields,
  willExtend: boolean,
): JsonRecord {
  const refusal = (reason: string): FeatherparseError => refusalAt(line.number, reason);
  const record = readObject(line);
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
  return { json: line.text.trim(), text };
}

/** Each record with one more field, whose JSON is on its line of `values`. */
export function writeRecords(
  records: readonly JsonRecord[],
  values: Buffer,
  { outputField = 'sentences' }: Fields,
): Buffer {
  const name = `,${JSON.stringify(outputField)}:`;
  const heads = records.map(({ json }) => json.slice(0, -1) + name);
  const bytes = Buffer.allocUnsafe(heads.reduce((sum, head) => sum + Buffer.byteLength(head) + 1, values.length));
  let [at, start] = [0, 0];
  for (const head of heads) {
    const end = values.indexOf('\n', start);
    at += bytes.write(head, at);
    at += values.copy(bytes, at, start, end);
    at += bytes.write('}\n', at);
    start = end + 1;
  }
  return bytes;
}
