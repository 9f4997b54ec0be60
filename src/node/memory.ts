import { addon } from './addon.js';

type Holder = object | undefined;

/** A pool that was made before the host lowered `Buffer.poolSize` is still in use. */
const ABOVE_DEFAULT_POOLS = 66 << 10;

/** The memory of the typed arrays among the values, to move and not to copy, but for the pools of small Buffers. */
export function movableIn(...holders: Holder[]): ArrayBuffer[] {
  const views = holders.flatMap((holder) => Object.values(holder ?? {})).filter((value) => ArrayBuffer.isView(value));
  const buffers = new Set(views.map(({ buffer }) => buffer as ArrayBuffer));
  return [...buffers].filter(({ byteLength }) => byteLength > Math.max(2 * Buffer.poolSize, ABOVE_DEFAULT_POOLS));
}

/**
 * Frees that memory now, which leaves the arrays empty. The next piece then gets memory that is still in the cache,
 * where the garbage collector would first let tens of megabytes pile up.
 */
export function release(...holders: Holder[]): void {
  for (const buffer of movableIn(...holders)) addon().release(buffer);
}
