// What `JSON.parse` does not check.

/** Each level costs some hundred bytes of memory for two of input, and copying or printing a value recurses. */
const MAX_DEPTH = 1000;

const [QUOTE, COLON, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('":[]{}');

/** Part of a string. The bound keeps the expression's own stack small. */
const STRING_PART = /[^"\\]*(?:\\.[^"\\]*){0,1000}/sy;

/** The offset of the quote that closes a string, or the text's length. */
function stringEnd(json: string, opening: number): number {
  for (STRING_PART.lastIndex = opening + 1; STRING_PART.test(json); ) {
    const end = STRING_PART.lastIndex;
    if (json.charCodeAt(end) === QUOTE) return end;
    if (end + 1 >= json.length) break;
  }
  return json.length;
}

function outlineOf(json: string): { depth: number; keys: number } {
  let [depth, open, keys] = [0, 0, 0];
  for (let at = 0; at < json.length; at++) {
    const unit = json.charCodeAt(at);
    if (unit === QUOTE) at = stringEnd(json, at);
    else if (unit === COLON) keys++;
    else if (unit === OPEN_LIST || unit === OPEN_OBJECT) depth = Math.max(depth, ++open);
    else if (unit === CLOSE_LIST || unit === CLOSE_OBJECT) open--;
  }
  return { depth, keys };
}

/** `JSON.parse` with a limit on nesting, past which it throws a `RangeError`. */
export function parseJson(json: string): unknown {
  if (json.length > 2 * MAX_DEPTH && outlineOf(json).depth > MAX_DEPTH) {
    throw new RangeError(`the JSON is nested deeper than the limit of ${MAX_DEPTH} levels`);
  }
  return JSON.parse(json);
}

function keysIn(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  const inner = Object.values(value);
  return inner.reduce((keys: number, each) => keys + keysIn(each), Array.isArray(value) ? 0 : inner.length);
}

/** Whether an object in the text names a key twice. Its `value`, from `parseJson`, then has fewer keys. */
export function repeatsKey(json: string, value: unknown): boolean {
  return keysIn(value) < outlineOf(json).keys;
}
