// What `JSON.parse` does not check.

/** Each level costs some hundred bytes of memory for two of input, and copying or printing a value recurses. */
const MAX_DEPTH = 1000;

// Repeats are bounded, because each takes room on the matcher's stack.
const STRING_PART = /[^"\\]*(?:\\.[^"\\]*){0,500}/sy;
const LISTED_STRINGS = /(?:"[^"\\]*(?:\\.[^"\\]*){0,8}",){0,500}/sy;

/** The end of what a sticky pattern, which may match nothing, finds at an offset. */
function endOf(pattern: RegExp, json: string, start: number): number {
  pattern.lastIndex = start;
  pattern.test(json);
  return pattern.lastIndex;
}

/** The next quote after `start` that is not escaped, or else the text's end. */
function closingQuote(json: string, start: number): number {
  let at = start + 1;
  while (at < json.length && json[at] !== '"') at = Math.max(endOf(STRING_PART, json, at), at + 1);
  return at;
}

/** The brackets and colons that are outside strings. */
function outlineOf(json: string): string {
  let outside = '';
  for (let at = 0; at < json.length; ) {
    const quote = json.indexOf('"', at);
    const end = quote < 0 ? json.length : quote;
    outside += json.slice(at, end);
    // A model's vocabularies are long lists, which are passed over in few steps.
    at = json[end - 1] === ',' ? endOf(LISTED_STRINGS, json, end) : end;
    if (at === end) at = closingQuote(json, end) + 1;
  }
  return outside.replace(/[^[\]{}:]+/g, '');
}

function isTooDeep(json: string): boolean {
  // Most texts have too few brackets to need a closer look.
  if (['[', '{'].every((bracket) => json.split(bracket, MAX_DEPTH / 2).length < MAX_DEPTH / 2)) return false;
  let depth = 0;
  for (const mark of outlineOf(json)) {
    if (mark === ']' || mark === '}') depth--;
    else if (mark !== ':' && ++depth > MAX_DEPTH) return true;
  }
  return false;
}

/** `JSON.parse` with a limit on nesting, past which it throws a `RangeError`. */
export function parseJson(json: string): unknown {
  if (json.length > 2 * MAX_DEPTH && isTooDeep(json)) {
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
  return keysIn(value) < outlineOf(json).replace(/[^:]+/g, '').length;
}

/** The JSON of an object with one field set. The others keep their text, which may have more digits than a number. */
export function withField(json: string, name: string, value: unknown): string {
  const kept: string[] = [];
  let [depth, start, isNamed] = [0, 1, false];
  for (const { 0: mark, index } of json.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{},]/g)) {
    if (mark === '{' || mark === '[') depth++;
    else if (mark[0] === '"')
      isNamed ||= depth === 1 && json.slice(start, index).trim() === '' && JSON.parse(mark) === name;
    else if ((mark === ',' ? depth : depth--) === 1) {
      if (!isNamed) kept.push(json.slice(start, index));
      [start, isNamed] = [index + 1, false];
    }
  }
  return `{${[...kept, `${JSON.stringify(name)}:${JSON.stringify(value)}`].join()}}`;
}
