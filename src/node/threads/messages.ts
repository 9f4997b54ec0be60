// What a pool and its workers say to each other.
import type { Fault } from '../../core/errors.js';
import type { SharedEngine, Usage } from '../../core/parser/engine.js';
import type { ParsedTexts, ParseOptions } from '../../core/parser/texts.js';
import type { ConvertedPiece, Piece, PieceSettings } from '../streams/piece.js';

export type Task =
  | { readonly piece: Piece; readonly settings: PieceSettings }
  | { readonly texts: readonly string[]; readonly options: ParseOptions };

/** A worker's first request has the engine. It answers each request once, in order. */
export type Request = Task & { readonly engine?: SharedEngine };

export type Reply =
  | { readonly result: ConvertedPiece | ParsedTexts; readonly usage: Usage }
  | { readonly fault: Fault }
  | { readonly error: unknown };

/** A Buffer arrives as a plain Uint8Array. */
export function withBuffer<T extends { readonly bytes: Buffer }>(holder: T): T {
  const { buffer, byteOffset, length } = holder.bytes;
  return { ...holder, bytes: Buffer.from(buffer, byteOffset, length) };
}
