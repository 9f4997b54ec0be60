import { once } from 'node:events';
import { addAbortSignal, PassThrough, Transform, type TransformCallback } from 'node:stream';
import { FeatherparseError } from '../../core/errors.js';
import { onAbort } from '../../core/flow/abort.js';
import { inGroups } from '../../core/flow/flow.js';
import { checkTakesStrings, decode, namesUtf8, splitOpenPair } from '../files/decode.js';
import { CHUNK_BYTES } from '../files/input.js';
import { type Conversion, convert } from './convert.js';
import type { Runner } from './runner.js';

export interface StreamOptions extends Conversion {
  /** The name that the output and errors give the input. Its extension tells the format. Nothing is opened. */
  readonly file?: string;
}

/** Bytes in, bytes out. A write is acknowledged when it has been taken up, which a slow reader delays. */
export class ParseStream extends Transform {
  readonly #stop = new AbortController();
  readonly #input = new PassThrough();
  readonly #finished: Promise<void>;
  readonly #stopListening: (() => void) | undefined;
  readonly #encoding: string | undefined;
  #written: TransformCallback | undefined;
  #resume: (() => void) | undefined;
  /** The first half of a surrogate pair that ended a string. */
  #held = '';
  /** Kept back until the reader has had the output that came before it. */
  #failure: Error | undefined;

  constructor(runner: Runner, conversion: StreamOptions) {
    super({ decodeStrings: false });
    const { signal, encoding, file } = conversion;
    this.#encoding = encoding;
    const input = { file, chunks: decode(this.#joinedChunks(), file, encoding) };
    this.#finished = this.#pushAll(
      convert(runner, [input], { ...conversion, namesFiles: file !== undefined, signal: this.#stop.signal }),
    );
    addAbortSignal(this.#stop.signal, this);
    if (signal?.aborted) this.#stop.abort(signal.reason);
    else if (signal) this.#stopListening = onAbort(signal, () => this.#stop.abort(signal.reason));
  }

  override read(size?: number): unknown {
    const chunk = super.read(this.#failure && size !== undefined ? Math.min(size, this.readableLength) : size);
    if (this.#failure) process.nextTick(() => this.#failIfDrained());
    return chunk;
  }

  override _transform(chunk: Buffer | string, encoding: BufferEncoding, done: TransformCallback): void {
    this.#written = done;
    this.#take(chunk, encoding).then(
      () => this.#finishWrite(),
      (error) => this.#finishWrite(error),
    );
  }

  override _flush(done: TransformCallback): void {
    this.#input.end(this.#held);
    void this.#finished.then(() => this.#failure || done());
  }

  override _read(size: number): void {
    this.#resume?.();
    super._read(size);
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#stopListening?.();
    this.#stop.abort();
    this.#input.destroy();
    // Every write gets its callback: the one being taken up, or one that Transform holds until the next read.
    this.#finishWrite(error);
    this._read(0);
    done(error);
  }

  #finishWrite(error?: Error | null): void {
    const done = this.#written;
    this.#written = undefined;
    done?.(error);
  }

  #bytesOf(chunk: Buffer | string, encoding: BufferEncoding): Buffer {
    const isText = typeof chunk === 'string' && namesUtf8(encoding);
    if (isText) checkTakesStrings(this.#encoding);
    let text: string;
    [text, this.#held] = isText ? splitOpenPair(this.#held + chunk) : [this.#held, ''];
    if (isText) return Buffer.from(text);
    const bytes = typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk;
    return text ? Buffer.concat([Buffer.from(text), bytes]) : bytes;
  }

  /** It copies, because a writer may use its buffer again once the write is done. */
  async #take(chunk: Buffer | string, encoding: BufferEncoding): Promise<void> {
    const bytes = this.#bytesOf(chunk, encoding);
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
      const hasRoom = this.#input.write(Buffer.from(bytes.subarray(at, at + CHUNK_BYTES)));
      if (!hasRoom) await once(this.#input, 'drain', { signal: this.#stop.signal });
    }
  }

  /** Joins small writes, such as one for each line. A failure leaves the input open, or a write would fail out of turn. */
  async *#joinedChunks(): AsyncGenerator<Buffer> {
    const chunks: AsyncIterable<Buffer> = this.#input.iterator({ destroyOnReturn: false });
    const groups = inGroups(
      chunks,
      (chunk) => chunk,
      ({ length }) => length,
      CHUNK_BYTES / 2,
    );
    for await (const group of groups) yield group.length === 1 ? group[0] : Buffer.concat(group);
  }

  async #pushAll(output: AsyncIterable<Buffer>): Promise<void> {
    try {
      for await (const bytes of output) {
        // Asked for first, because a push can lead to a read before it returns.
        const wanted = new Promise<void>((resume) => {
          this.#resume = resume;
        });
        if (!this.destroyed && !this.push(bytes) && !this.destroyed) await wanted;
      }
    } catch (error) {
      this.#failure = (error as Error | undefined) || new Error('a callback failed, and gave no reason');
      this.#failIfDrained();
      // A reader that asked for more than there is would wait for ever.
      if (!this.destroyed && this.listenerCount('readable') > 0) this.emit('readable');
    }
  }

  #failIfDrained(): void {
    const wasClosed = this.#failure instanceof FeatherparseError && this.#failure.code === 'PARSER_CLOSED';
    if (this.readableLength === 0 || wasClosed) this.destroy(this.#failure);
  }
}
