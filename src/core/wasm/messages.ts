// Values cross between JavaScript and WebAssembly as bytes; native/bindings/wasm/messages.h is the other side.
// A value is its tag and its size, as two little-endian 32-bit numbers, and then its content. The size of a flag is
// its value. That of a list counts values, that of fields pairs of a name and a value, and any other bytes.
import { encoder, textAt } from '../utf8.js';

const Tag = { absent: 0, flag: 1, number: 2, text: 3, list: 4, fields: 5, bytes: 6, integers: 7, floats: 8, error: 9 };
const HEAD_BYTES = 8;
/** No model is nested nearly so deep. */
const MAX_DEPTH = 16;
/** Up to this length, a loop is faster than a call of the encoder, and a copy than a part of its own. */
const [SHORT_TEXT, SHORT_ARRAY] = [32, 256];
const CHUNK_BYTES = 1 << 12;

/** Its parts, in order. Large arrays are among them as they are, so that they are copied only once. */
export type Message = readonly Uint8Array[];

class Writer {
  readonly #parts: Uint8Array[] = [];
  #chunk = new Uint8Array(CHUNK_BYTES);
  #view = new DataView(this.#chunk.buffer);
  #start = 0;
  #at = 0;

  finish(): Message {
    this.#flush();
    return this.#parts;
  }

  value(value: unknown, depth: number): void {
    if (typeof value === 'string') this.#text(value);
    else if (typeof value === 'number') this.#array(Tag.number, Float64Array.of(value));
    else if (typeof value === 'boolean') this.#head(Tag.flag, Number(value));
    else if (value === undefined || value === null) this.#head(Tag.absent, 0);
    else if (depth > MAX_DEPTH) throw new Error('a value is nested too deep');
    else if (ArrayBuffer.isView(value)) this.#array(value instanceof Float32Array ? Tag.floats : Tag.bytes, value);
    else if (Array.isArray(value)) this.#list(value, depth + 1);
    else this.#fields(Object.entries(value), depth + 1);
  }

  #list(items: readonly unknown[], depth: number): void {
    this.#head(Tag.list, items.length);
    for (const item of items) {
      if (item === undefined || item === null) throw new Error('an array has a gap');
      this.value(item, depth);
    }
  }

  #fields(fields: readonly [string, unknown][], depth: number): void {
    this.#head(Tag.fields, fields.length);
    for (const [name, field] of fields) {
      this.#text(name);
      this.value(field, depth);
    }
  }

  #text(text: string): void {
    this.#reserve(HEAD_BYTES + 3 * text.length);
    const start = this.#at + HEAD_BYTES;
    let size = 0;
    if (text.length <= SHORT_TEXT) {
      for (; size < text.length && text.charCodeAt(size) < 0x80; size++)
        this.#chunk[start + size] = text.charCodeAt(size);
    }
    if (size < text.length) size = encoder.encodeInto(text, this.#chunk.subarray(start)).written;
    this.#head(Tag.text, size);
    this.#at += size;
  }

  #array(tag: number, { buffer, byteOffset, byteLength }: ArrayBufferView): void {
    const bytes = new Uint8Array(buffer, byteOffset, byteLength);
    this.#head(tag, byteLength);
    if (byteLength > SHORT_ARRAY) {
      this.#flush();
      this.#parts.push(bytes);
    } else {
      this.#reserve(byteLength);
      this.#chunk.set(bytes, this.#at);
      this.#at += byteLength;
    }
  }

  #head(tag: number, size: number): void {
    this.#reserve(HEAD_BYTES);
    this.#view.setUint32(this.#at, tag, true);
    this.#view.setUint32(this.#at + 4, size, true);
    this.#at += HEAD_BYTES;
  }

  #reserve(size: number): void {
    if (this.#at + size <= this.#chunk.length) return;
    this.#flush();
    this.#chunk = new Uint8Array(Math.max(size, 16 * CHUNK_BYTES));
    this.#view = new DataView(this.#chunk.buffer);
    this.#start = this.#at = 0;
  }

  #flush(): void {
    this.#parts.push(this.#chunk.subarray(this.#start, this.#at));
    this.#start = this.#at;
  }
}

export function encodeMessage(...values: readonly unknown[]): Message {
  const writer = new Writer();
  for (const value of values) writer.value(value, 0);
  return writer.finish();
}

/** The value shares nothing with the memory. An error is thrown. */
export function decodeValue(memory: ArrayBuffer, address: number): unknown {
  const view = new DataView(memory);
  const bytes = new Uint8Array(memory);
  let at = address;
  const next = (): unknown => {
    const [tag, size] = [view.getUint32(at, true), view.getUint32(at + 4, true)];
    at += HEAD_BYTES;
    if (tag === Tag.absent) return undefined;
    if (tag === Tag.list) return Array.from({ length: size }, next);
    if (tag === Tag.fields) return Object.fromEntries(Array.from({ length: size }, () => [next(), next()]));
    const start = at;
    at += size;
    if (tag === Tag.number) return view.getFloat64(start, true);
    if (tag === Tag.text) return textAt(bytes, start, at);
    if (tag === Tag.error) throw new Error(textAt(bytes, start, at));
    const { buffer } = bytes.slice(start, at);
    if (tag === Tag.floats) return new Float32Array(buffer);
    return tag === Tag.integers ? new Int32Array(buffer) : new Uint8Array(buffer);
  };
  return next();
}
