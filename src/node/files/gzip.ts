import { pipeline } from 'node:stream';
import { createGunzip, createGzip, type Gunzip } from 'node:zlib';
import { FeatherparseError, messageOf } from '../../core/errors.js';

export function gzip(content: AsyncIterable<Uint8Array>): AsyncIterable<Buffer> {
  // A failure reaches the reader through the stream, so the callback has nothing to do.
  return pipeline(content, createGzip(), () => {});
}

/** zlib reads one member after another, but takes a zero for the end of the data. So each padded part gets its own. */
export async function* gunzip(source: AsyncIterable<Buffer>, file?: string): AsyncGenerator<Buffer> {
  const chunks = source[Symbol.asyncIterator]();
  const next = async (): Promise<Buffer | undefined> => (await chunks.next()).value;
  try {
    for (let chunk = await next(); chunk; ) {
      const start = chunk.findIndex((byte) => byte !== 0);
      if (start < 0) {
        chunk = await next();
        continue;
      }
      const inflater = createGunzip({ chunkSize: 1 << 18 });
      const feeding = feed(inflater, chunk.subarray(start), next);
      feeding.catch((error: Error) => inflater.destroy(error));
      yield* inflater;
      chunk = await feeding;
    }
  } catch (cause) {
    if (!String((cause as NodeJS.ErrnoException).code).startsWith('Z_')) throw cause;
    throw new FeatherparseError('INVALID_DATA', `the gzip data is damaged: ${messageOf(cause)}`, { file }, { cause });
  } finally {
    // Not awaited, because the source may be stalled.
    chunks.return?.().catch(() => {});
  }
}

/** Returns the bytes from where the inflater stopped, or nothing at the end of the source. */
async function feed(inflater: Gunzip, first: Buffer, next: () => Promise<Buffer | undefined>) {
  let given = 0;
  for (let chunk: Buffer | undefined = first; chunk; chunk = await next()) {
    await new Promise((resolve, reject) => inflater.write(chunk, (error) => (error ? reject(error) : resolve(null))));
    given += chunk.length;
    if (inflater.bytesWritten < given) return chunk.subarray(inflater.bytesWritten - given);
  }
  inflater.end();
  return undefined;
}
