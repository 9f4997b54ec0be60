import type { Engine, Usage } from '../../core/parser/engine.js';
import { argumentInput, CHUNK_BYTES, type Input } from '../files/input.js';
import type { Piece } from './cutting.js';
import { type ConvertedPiece, convertPiece, type PieceSettings } from './piece.js';

/** Somewhere to have pieces converted: this thread, or a pool of workers. */
export interface Runner {
  /** How many pieces it should be given at once. */
  readonly ahead: number;
  /** How many times the usual size its pieces should be. */
  readonly pieceScale: number;
  /** Of all its threads together. */
  readonly usage: Readonly<Usage>;
  /** Aborted, with the error to give, when it is closed. */
  readonly closed?: AbortSignal;
  /** The piece's bytes may be moved to another thread, so they must not be used again. */
  convert(piece: Piece, settings: PieceSettings, signal?: AbortSignal): Promise<ConvertedPiece>;
  /** Ends its threads. The engine stays open. */
  close(): void;
}

export function onThisThread(engine: Engine): Runner {
  return {
    ahead: 1,
    // Nothing else waits for this thread, and larger pieces keep the tables in the cache for longer.
    pieceScale: 4,
    usage: engine.usage,
    convert: async (piece, settings) => convertPiece(engine, piece, settings),
    close: () => {},
  };
}

/** A file, or standard input for `-`, read in chunks of the size that suits the runner. */
export function inputFor({ pieceScale }: Runner, path: string, encoding?: string): Input {
  return argumentInput(path, pieceScale * CHUNK_BYTES, encoding);
}

/** For a program that has nothing else to do, and so needs no worker for one thread. */
export async function runnerFor(engine: Engine, threads: number): Promise<Runner> {
  if (threads === 1) return onThisThread(engine);
  const { WorkerPool } = await import('../threads/worker-pool.js');
  return new WorkerPool(engine, threads).startAll();
}
