// The safetensors container, for half-float tensors. Errors are plain; the model file words them for users.

import { quote } from '../errors.js';
import { parseJson, repeatsKey } from '../formats/json-text.js';
import { host } from '../host.js';
import type { Tensor } from '../native.js';
import { isRecord } from '../options.js';
import { encoder, textAt } from '../utf8.js';
import { fromHalves, toHalves } from './half.js';

const LENGTH_BYTES = 8;
/** Enough for `looksLikeSafetensors`. */
export const OPENING_BYTES = LENGTH_BYTES + 1;
const MAX_HEADER_BYTES = 100_000_000;

export function writeSafetensors(metadata: Record<string, string>, tensors: Record<string, Tensor>): Uint8Array {
  const header: Record<string, unknown> = { __metadata__: metadata };
  let offset = 0;
  for (const [name, { shape, values }] of Object.entries(tensors)) {
    if (sizeOf(shape) !== values.length) throw wrongSize(name);
    header[name] = { dtype: 'F16', shape, data_offsets: [offset, offset + 2 * values.length] };
    offset += 2 * values.length;
  }
  const json = encoder.encode(JSON.stringify(header));
  if (json.length > MAX_HEADER_BYTES) throw new Error('its vocabularies are larger than the limit of 100 MB');
  let at = LENGTH_BYTES + Math.ceil(json.length / 8) * 8;
  const bytes = new Uint8Array(at + offset).fill(0x20, 0, at);
  new DataView(bytes.buffer).setBigUint64(0, BigInt(at - LENGTH_BYTES), true);
  bytes.set(json, LENGTH_BYTES);
  for (const { values } of Object.values(tensors)) {
    bytes.set(new Uint8Array(toHalves(values).buffer), at);
    at += 2 * values.length;
  }
  return bytes;
}

function headerBytes({ buffer, byteOffset }: Uint8Array): number {
  return Number(new DataView(buffer, byteOffset).getBigUint64(0, true));
}

function sizeOf(shape: readonly number[]): number {
  return shape.reduce((product, size) => product * size, 1);
}

function wrongSize(name: string): Error {
  return new Error(`the tensor ${quote(name)} does not have the size of its shape`);
}

/** Whether the bytes begin as a safetensors file does. */
export function looksLikeSafetensors(bytes: Uint8Array): boolean {
  return bytes.length >= OPENING_BYTES && headerBytes(bytes) <= MAX_HEADER_BYTES && bytes[LENGTH_BYTES] === 0x7b;
}

export interface Container {
  readonly metadata: Partial<Record<string, string>>;
  readonly entries: Record<string, unknown>;
  readonly data: Uint8Array;
}

export function readHeader(bytes: Uint8Array): Container {
  const dataStart = LENGTH_BYTES + headerBytes(bytes);
  if (dataStart > bytes.length) throw new Error('it is cut short');
  const head = bytes.subarray(LENGTH_BYTES, dataStart);
  if (!host.isUtf8(head)) throw new Error('its header is not UTF-8');
  const json = textAt(head);
  const header = parsePart('header', json) as Record<string, unknown>;
  if (repeatsKey(json, header)) throw new Error('its header has a key twice');
  const { __metadata__: metadata = {}, ...entries } = header;
  if (!isRecord(metadata) || !Object.values(metadata).every((value) => typeof value === 'string')) {
    throw new Error('its metadata is not all strings');
  }
  return { metadata: metadata as Record<string, string>, entries, data: bytes.subarray(dataStart) };
}

/** Parses the header, or JSON that the header holds as a string. */
export function parsePart(name: string, json = ''): unknown {
  try {
    return parseJson(json);
  } catch (error) {
    throw error instanceof RangeError ? error : new Error(`its ${name} is not JSON`);
  }
}

function isSizes(value: unknown): value is number[] {
  return Array.isArray(value) && value.every((size) => Number.isSafeInteger(size) && size >= 0);
}

export function readTensors({ entries, data }: Container): Record<string, Tensor> {
  const layout = Object.entries(entries).map(([name, entry]) => {
    const { dtype, shape, data_offsets: offsets } = isRecord(entry) ? entry : ({} as Record<string, unknown>);
    if (dtype !== 'F16' || !isSizes(shape) || !isSizes(offsets) || offsets.length !== 2) {
      throw new Error(`the tensor ${quote(name)} is malformed`);
    }
    const [start, end] = offsets;
    if (end - start !== 2 * sizeOf(shape)) throw wrongSize(name);
    return { name, shape, start, end };
  });
  let covered = 0;
  for (const { start, end } of layout.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (start !== covered) throw new Error('its tensors overlap or leave a gap');
    covered = end;
  }
  if (covered !== data.length)
    throw new Error(covered > data.length ? 'it is cut short' : 'it has bytes after its end');

  return Object.fromEntries(
    layout.map(({ name, shape, start, end }) => [name, { shape, values: fromHalves(data.subarray(start, end)) }]),
  );
}
