// JSON records. One is parsed only to find its text and id: its own characters are what is written back.
import type { Line } from '../batch/passage.js';
import { messageOf, printable, quote } from '../errors.js';
import { parseJson } from '../formats/json-text.js';
import { isRecord } from '../options.js';
import { refusalAt } from './reader.js';

export interface Fields {
  /** The column, or the field or path such as `review.body`, that holds a record's text. The default is `text`. */
  readonly textField?: string;
  /** The same for a record's own id, which then names its document. */
  readonly idField?: string;
  /** The field that its sentences are added as. The default is `sentences`. */
  readonly outputField?: string;
}

/** What is needed of a record, whatever its format. */
export interface RecordText {
  readonly text: string;
  readonly line: number;
  readonly item?: number;
  readonly id?: string;
  /** All its fields, as a JSON object on one line, and their names. */
  readonly json: string;
  readonly keys: readonly string[];
}

type JsonText = Pick<Line, 'text' | 'number'> & { readonly item?: number };

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

function valueIn({ text, number, item }: JsonText): unknown {
  try {
    return parseJson(text.trim());
  } catch (error) {
    const reason = printable(messageOf(error));
    const what = item ? `item ${item} is not valid JSON` : 'the line is not one whole JSON record';
    throw refusalAt(number, error instanceof RangeError ? reason : `${what}: ${reason}`);
  }
}

/** The object on a line that is not blank. */
export function readObject(line: JsonText): Record<string, unknown> {
  const value = valueIn(line);
  if (!isRecord(value)) throw refusalAt(line.number, 'the line is JSON, but not an object');
  return value;
}

/** A name with dots in it wins over a path. */
export function valueAt(record: object, path: string): unknown {
  let value: unknown = record;
  for (const name of Object.hasOwn(record, path) ? [path] : path.replace(/\[(\d+)\]/g, '.$1').split('.')) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, name)) return undefined;
    value = (value as Record<string, unknown>)[name];
  }
  return value;
}

/** Throws if there is none. `option` is `text`, `id` or `output`. */
export function fieldAt(record: object, path: string, option: string, line: number): unknown {
  const value = valueAt(record, path);
  if (value !== undefined) return value;
  // A column of CSV is found in any case, and keeps its own in JSON.
  const alike = Object.entries(record).find(([name]) => name.toLowerCase() === path.toLowerCase());
  if (alike) return alike[1];
  const fields = pathsIn(record, 2).slice(0, 24).map(quote).join(', ') || 'none';
  const [list, [first] = []] =
    Object.entries(record).find(([, each]) => Array.isArray(each) && isRecord(each[0])) ?? [];
  const inner = list && option === 'text' ? pathsIn(first, 2).slice(0, 24).map(quote).join(', ') : '';
  const also = list && inner ? `; the records in ${quote(list)} have ${inner}` : '';
  const advice = `name one with --${option}-field or ${option}Field`;
  throw refusalAt(line, `the record has no field ${quote(path)} (its fields: ${fields}${also}); ${advice}`);
}

function pathsIn(record: object, depth: number): string[] {
  return Object.entries(record).flatMap(([name, value]) => {
    const inner = depth > 0 && isRecord(value) ? pathsIn(value, depth - 1) : [];
    return inner.length > 0 ? inner.map((path) => `${name}.${path}`) : name;
  });
}

export function idOf(record: object, { text, number }: JsonText, idField: string | undefined): string | undefined {
  if (idField === undefined) return undefined;
  let id = fieldAt(record, idField, 'id', number);
  if (typeof id === 'number' && !Number.isSafeInteger(id)) {
    // A double would round it.
    const quoted = text.trim().replace(STRING_OR_NUMBER, (token) => (token[0] === '"' ? token : `"${token}"`));
    id = fieldAt(JSON.parse(quoted), idField, 'id', number);
  }
  if (typeof id === 'string' || typeof id === 'number' || id === null) return String(id ?? '').trim() || undefined;
  throw refusalAt(number, `the field ${quote(idField)} is neither a string nor a number`);
}

/** A line of JSON Lines that is not blank, or an item of a JSON file. An item may be a string, and any text `null`. */
export function readRecord(given: JsonText, { textField = 'text', idField }: Fields): RecordText {
  const { number: line, item } = given;
  const record = item ? valueIn(given) : readObject(given);
  if (typeof record === 'string' || record === null)
    return { text: record ?? '', line, item, json: JSON.stringify({ [textField]: record }), keys: [textField] };
  if (!isRecord(record)) throw refusalAt(line, `item ${item} is neither a record nor a string`);
  const text = fieldAt(record, textField, 'text', line) ?? '';
  if (typeof text !== 'string') throw refusalAt(line, `the field ${quote(textField)} is not a string`);
  const json = (item ? given.text.replace(/[\r\n]\s*/g, '') : given.text).trim();
  return { text, line, item, id: idOf(record, given, idField), json, keys: Object.keys(record) };
}
