import { FeatherparseError, ioError, messageOf, printable } from '../core/errors.js';
import { checkOpening } from '../core/model/model-file.js';
import { OPENING_BYTES } from '../core/model/safetensors.js';
import type { Rule } from '../core/options.js';
import { builtin, isNode } from './in-node.js';

/** A URL, or the bytes in any usual form. In Node a string may be a path too. */
export type Resource = string | URL | Response | Blob | ArrayBuffer | Uint8Array;

export const isResource: Rule = {
  expected: 'a URL, a Response, a Blob, an ArrayBuffer or a Uint8Array',
  accepts: (value) =>
    typeof value === 'string'
      ? value !== ''
      : [URL, Response, Blob, ArrayBuffer, Uint8Array].some((kind) => value instanceof kind),
};

/** For errors. A `data:` URL would fill them. */
export function nameOf(source: Resource): string | undefined {
  if (source instanceof ArrayBuffer || source instanceof Uint8Array) return undefined;
  const name = source instanceof Blob ? (source as File).name : source instanceof Response ? source.url : `${source}`;
  return name && !name.startsWith('data:') ? printable(name) : undefined;
}

class MissingError extends Error {}

async function* chunksOf(source: Exclude<Resource, ArrayBuffer | Uint8Array>): AsyncGenerator<Uint8Array> {
  if (isNode && !(source instanceof Response || source instanceof Blob) && !/^(https?|data|blob):/i.test(`${source}`)) {
    return yield* builtin('fs').createReadStream(/^file:/i.test(`${source}`) ? new URL(source) : source);
  }
  const response =
    source instanceof Response ? source : source instanceof Blob ? new Response(source) : await fetch(source);
  // Safari cannot iterate over a stream.
  const reader = response.body?.getReader();
  try {
    if (!response.ok) throw new (response.status === 404 ? MissingError : Error)(`HTTP status ${response.status}`);
    for (let next = await reader?.read(); next?.value; next = await reader?.read()) yield next.value;
  } finally {
    reader?.cancel().catch(() => {});
  }
}

function joined(chunks: readonly Uint8Array[], size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}

/** `check` sees the first bytes and the size so far, and may throw. */
export async function bytesOf(
  source: Resource,
  check?: (opening: Uint8Array, size: number) => void,
): Promise<Uint8Array> {
  if (source instanceof Uint8Array) return source;
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  const chunks: Uint8Array[] = [];
  let size = 0;
  let opening: Uint8Array | undefined;
  for await (const chunk of chunksOf(source)) {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= OPENING_BYTES) opening ??= joined(chunks, size);
    if (opening) check?.(opening, size);
  }
  return joined(chunks, size);
}

/** Stops downloading what cannot be a model. */
export async function modelBytes(source: Resource, file: string | undefined): Promise<Uint8Array> {
  try {
    return await bytesOf(source, (opening, size) => checkOpening(opening, size, file));
  } catch (cause) {
    if (!(cause instanceof MissingError || messageOf(cause).startsWith('ENOENT'))) {
      throw ioError('read', file ?? 'the model', cause);
    }
    const reason = "no such model file; featherparse/web takes a model's URL or bytes, and not its name";
    throw new FeatherparseError('INVALID_MODEL', reason, { file }, { cause });
  }
}
