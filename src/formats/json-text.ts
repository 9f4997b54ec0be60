// What `JSON.parse` does not check.

/** Each level costs some hundred bytes of memory for two of input, and copying or printing a value recurses. */
const MAX_DEPTH = 1000;

const [QUOTE, BACKSLASH, COLON, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\:[]{}');

/** The offset of the quote that closes a string, or the text's length. */
function stringEnd(json: string, opening: number): number {
  for (let end = json.indexOf('"', opening + 1); end >= 0; end = json.indexOf('"', end + 1)) {
    let before = end - 1;
    while (json.charCodeAt(before) === BACKSLASH) before--;
    if ((end - before) % 2 === 1) return end;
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

/** Whether an object in the text names a key twice. Its parsed `value` then has fewer keys than the text. */
export function repeatsKey(json: string, value: unknown): boolean {
  return outlineOf(JSON.stringify(value)).keys < outlineOf(json).keys;
}
