// An export that has its records in an array inside one object, as in {"data": [{"text": "Hi"}], "next": null}.
import { parseJson } from '../formats/json-text.js';
import { isRecord } from '../options.js';
import { valueAt } from './records.js';

const STRING_OR_BRACKET = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]]/g;

type Span = [start: number, end: number];

/** Those that are inside no other. */
function arraysIn(json: string): Span[] {
  const arrays: Span[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: mark, index } of json.matchAll(STRING_OR_BRACKET)) {
    if (mark === '[' && depth++ === 0) start = index;
    else if (mark === ']' && --depth === 0) arrays.push([start, index + 1]);
  }
  return arrays;
}

/** Where the array is, if the object has no text of its own and just one array has records with a text. */
export function wrappedRecords(json: string, textField = 'text'): Span | undefined {
  const hasText = (value: unknown): boolean => isRecord(value) && valueAt(value, textField) !== undefined;
  try {
    if (!json.includes('[') || hasText(parseJson(json))) return undefined;
  } catch {
    // Its fault is reported when it is read as a record.
    return undefined;
  }
  const arrays = arraysIn(json).filter((span) => JSON.parse(json.slice(...span)).some(hasText));
  return arrays.length === 1 ? arrays[0] : undefined;
}
