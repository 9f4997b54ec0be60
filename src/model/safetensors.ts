// The safetensors container, for half-float tensors. Errors are plain; the model file words them for users.
import type { Tensor } from '../native/types.js';
import { isRecord } from '../options.js';
import { fromHalves, toHalves } from './half.js';

const LENGTH_BYTES = 8;
const MAX_HEADER_BYTES = 100_000_000;

export function writeSafetensors(metadata: Record<string, string>, tensors: Record<string, Tensor>): Buffer {
  const header: Record<string, unknown> = { __metadata__: metadata };
  const parts: Uint8Array[] = [];
  let offset = 0;
  for (const [name, { shape, values }] of Object.entries(tensors)) {
    parts.push(new Uint8Array(toHalves(values).buffer));
    header[name] = { dtype: 'F16', shape, data_offsets: [offset, offset + 2 * values.length] };
    offset += 2 * values.length;
  }
  const json = Buffer.from(JSON.stringify(header));
  if (json.length > MAX_HEADER_BYTES - 8) throw new Error('its vocabularies are larger than the limit of 100 MB');
  const head = Buffer.alloc(LENGTH_BYTES + Math.ceil(json.length / 8) * 8, ' ');
  head.writeBigUInt64LE(BigInt(head.length - LENGTH_BYTES));
  json.copy(head, LENGTH_BYTES);
  return Buffer.concat([head, ...parts]);
}

/** Whether the bytes begin as a safetensors file does. */
export function looksLikeSafetensors(bytes: Buffer): boolean {
  return bytes.length > LENGTH_BYTES && bytes.readBigUInt64LE() <= MAX_HEADER_BYTES && bytes[LENGTH_BYTES] === 0x7b;
}

export interface Container {
  readonly metadata: Record<string, unknown>;
  readonly entries: Record<string, unknown>;
  readonly data: Buffer;
}

export function readHeader(bytes: Buffer): Container {
  const dataStart = LENGTH_BYTES + Number(bytes.readBigUInt64LE());
  if (dataStart > bytes.length) throw new Error('it is cut short');
  let header: Record<string, unknown>;
  try {
    header = JSON.parse(bytes.toString('utf8', LENGTH_BYTES, dataStart));
  } catch {
    throw new Error('its header is not JSON');
  }
  const { __metadata__: metadata, ...entries } = header;
  return { metadata: isRecord(metadata) ? metadata : {}, entries, data: bytes.subarray(dataStart) };
}

function isSizes(value: unknown): value is number[] {
  return Array.isArray(value) && value.every((size) => Number.isSafeInteger(size) && size >= 0);
}

export function readTensors({ entries, data }: Container): Record<string, Tensor> {
  const layout = Object.entries(entries).map(([name, entry]) => {
    if (!isRecord(entry) || entry.dtype !== 'F16' || !isSizes(entry.shape) || !isSizes(entry.data_offsets)) {
      throw new Error(`the tensor ${name} is malformed`);
    }
    const [start, end] = entry.data_offsets;
    const count = entry.shape.reduce((product, size) => product * size, 1);
    if (end - start !== 2 * count) throw new Error(`the tensor ${name} does not have the size of its shape`);
    return { name, shape: entry.shape, start, end };
  });
  let covered = 0;
  for (const { start, end } of layout.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (start !== covered) throw new Error('its tensors overlap or leave a gap');
    covered = end;
  }
  if (covered !== data.length)
    throw new Error(covered > data.length ? 'it is cut short' : 'it has bytes after its end');

  const aligned = data.byteOffset % 2 === 0 ? data : new Uint8Array(data);
  return Object.fromEntries(
    layout.map(({ name, shape, start, end }) => {
      const halves = new Uint16Array(aligned.buffer, aligned.byteOffset + start, (end - start) / 2);
      return [name, { shape, values: fromHalves(halves) }];
    }),
  );
}
