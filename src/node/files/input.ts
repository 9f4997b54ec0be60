import { createReadStream, fstatSync } from 'node:fs';
import { ioError } from '../../core/errors.js';
import { asBuffer, type Chunks, decode } from './decode.js';

/** Large enough to hide the cost of a call into native code, small enough to stay in the CPU's cache. */
export const CHUNK_BYTES = 1 << 18;

/** What errors call it. */
export const STANDARD_INPUT = 'standard input';

/** A source of UTF-8, with the name that errors give it. */
export interface Input {
  readonly file?: string;
  readonly chunks: Chunks;
  /** How much has been read so far, as it is stored. */
  readonly bytesRead?: () => number;
}

/** The file is opened when its first chunk is asked for. */
export function fileInput(path: string, chunkBytes = CHUNK_BYTES, encoding?: string): Input {
  return streamInput(() => createReadStream(path, { highWaterMark: chunkBytes }), path, encoding);
}

/** A file, or standard input for `-`, as on a command line. */
export function argumentInput(path: string, chunkBytes = CHUNK_BYTES, encoding?: string): Input {
  if (path !== '-') return fileInput(path, chunkBytes, encoding);
  // process.stdin would read a redirected file in small chunks.
  const open = (): Chunks =>
    fstatSync(0).isFile()
      ? createReadStream('', { fd: 0, autoClose: false, highWaterMark: chunkBytes })
      : process.stdin;
  return streamInput(open, STANDARD_INPUT, encoding);
}

export function memoryInput(content: string | Uint8Array, file?: string): Input {
  const bytes = typeof content === 'string' ? Buffer.from(content) : asBuffer(content);
  async function* slices(): AsyncGenerator<Buffer> {
    // Copies, because a chunk may be moved to another thread.
    for (let start = 0; start < bytes.length; start += CHUNK_BYTES)
      yield Buffer.from(bytes.subarray(start, start + CHUNK_BYTES));
  }
  return { file, chunks: decode(slices(), file), bytesRead: () => bytes.length };
}

function streamInput(open: () => Chunks, file: string, encoding?: string): Input {
  let bytesRead = 0;
  async function* read(): AsyncGenerator<Buffer> {
    try {
      for await (const chunk of open()) {
        bytesRead += chunk.length;
        yield chunk;
      }
    } catch (cause) {
      throw ioError('read', file, cause);
    }
  }
  return { file, chunks: decode(read(), file, encoding), bytesRead: () => bytesRead };
}
