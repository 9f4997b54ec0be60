// Reading the files that a user opens.
import { megabytes } from './words.js';

const MAX_TEXT_BYTES = 20e6;

/** A model opens with its header's length in eight bytes, and then the header. A damaged one still has its name. */
export async function isModelFile(file: File): Promise<boolean> {
  const opening = new Uint8Array(await file.slice(4, 9).arrayBuffer());
  return /\.safetensors$/i.test(file.name) || String.fromCharCode(...opening) === '\0\0\0\0{';
}

/** UTF-8, or UTF-16 with a byte order mark. */
export async function textOf(file: File): Promise<string> {
  if (file.size > MAX_TEXT_BYTES) {
    throw new Error(`the page opens texts of up to ${megabytes(MAX_TEXT_BYTES)}; featherparse parse has no limit`);
  }
  const text = decode(new Uint8Array(await file.arrayBuffer()));
  if (text === undefined || text.includes('\0')) throw new Error('this is neither a model nor text in UTF-8');
  return text;
}

function decode(bytes: Uint8Array): string | undefined {
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[((bytes[0] << 8) | bytes[1]).toString(16)] ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
