// What a pool and its workers say to each other.
import type { Fault } from '../../core/errors.js';
import type { SharedEngine, Usage } from '../../core/parser/engine.js';
import type { TextResult, TextTask } from '../../core/parser/texts.js';
import type { Piece } from '../streams/cutting.js';
import type { ConvertedPiece, PieceSettings } from '../streams/piece.js';

export type Task = { readonly piece: Piece; readonly settings: PieceSettings } | TextTask;

export type Result = ConvertedPiece | TextResult;

/** A worker's first request has the engine. It answers each request once, in order. */
export type Request = Task & { readonly engine?: SharedEngine };

export type Reply =
  { readonly result: Result; readonly usage: Usage } | { readonly fault: Fault } | { readonly error: unknown };

/** A pool that was made before the host lowered `Buffer.poolSize` is still in use. */
const ABOVE_DEFAULT_POOLS = 66 << 10;

/** The memory of the typed arrays among an object's values, to move and not to copy, but for the pools of small Buffers. */
export function movableIn(holder: object): ArrayBuffer[] {
  const views = Object.values(holder).filter((value) => ArrayBuffer.isView(value));
  const buffers = new Set(views.map(({ buffer }) => buffer as ArrayBuffer));
  return [...buffers].filter(({ byteLength }) => byteLength > Math.max(2 * Buffer.poolSize, ABOVE_DEFAULT_POOLS));
}
