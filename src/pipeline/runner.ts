import type { Engine, Usage } from './engine.js';
import { type ConvertedPiece, convertPiece, type Piece, type PieceSettings } from './piece.js';

/** Somewhere to have pieces converted: this thread, or a pool of workers. */
export interface Runner {
  /** How many pieces it should be given at once. */
  readonly ahead: number;
  /** Of all its threads together. */
  readonly usage: Readonly<Usage>;
  /** The piece's bytes may be moved to another thread, so they must not be used again. */
  convert(piece: Piece, settings: PieceSettings): Promise<ConvertedPiece>;
  /** Ends its threads. The engine stays open. */
  close(): void;
}

export function onThisThread(engine: Engine): Runner {
  return {
    ahead: 1,
    usage: engine.usage,
    convert: async (piece, settings) => convertPiece(engine, piece, settings),
    close: () => {},
  };
}

/** For a program that has nothing else to do, and so needs no worker for one thread. */
export async function runnerFor(engine: Engine, threads: number): Promise<Runner> {
  if (threads === 1) return onThisThread(engine);
  const { WorkerPool } = await import('./worker-pool.js');
  return new WorkerPool(engine, threads).startAll();
}
