import { addAbortSignal, Transform, type TransformCallback } from 'node:stream';
import { FeatherparseError } from '../../core/errors.js';
import { decode } from '../files/decode.js';
import { CHUNK_BYTES } from '../files/input.js';
import { onAbort } from './abort.js';
import { type Conversion, convert } from './convert.js';
import { Bell, inGroups } from './flow.js';
import type { Runner } from './runner.js';

/** Bytes in, bytes out. A write is acknowledged when it has been taken up, which a slow reader delays. */
export class ParseStream extends Transform {
  readonly #stop = new AbortController();
  readonly #written = new Bell();
  readonly #wanted = new Bell();
  #write: { chunk: Buffer; done: TransformCallback } | undefined;
  #flushed: TransformCallback | undefined;
  /** The first half of a surrogate pair that ended a string. */
  #heldUnit = '';
  /** Kept back until the reader has had the output that came before it. */
  #failure: Error | undefined;
  #stopListening: (() => void) | undefined;

  constructor(runner: Runner, conversion: Conversion) {
    super({ decodeStrings: false });
    const input = { chunks: decode(this.#joinedChunks()) };
    const output = convert(runner, [input], { ...conversion, signal: this.#stop.signal });
    this.#pushAll(output).catch((error: Error | undefined) => {
      this.#failure = error || new Error('a callback failed, and gave no reason');
      this.#failIfDrained();
      // A reader that asked for more than there is would wait for ever.
      if (!this.destroyed && this.listenerCount('readable') > 0) this.emit('readable');
    });
    const { signal } = conversion;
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
    this.#write = { chunk: this.#bytesOf(chunk, encoding), done };
    this.#written.ring();
  }

  override _flush(done: TransformCallback): void {
    if (this.#heldUnit) this.#write = { chunk: this.#bytesOf(Buffer.alloc(0), 'utf8'), done: () => {} };
    this.#flushed = done;
    this.#written.ring();
  }

  override _read(size: number): void {
    this.#wanted.ring();
    super._read(size);
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#stopListening?.();
    this.#stop.abort();
    // Every write gets its callback: the one being taken up, or one that Transform holds until the next read.
    this.#finishWrite(error ?? undefined);
    this._read(0);
    this.#written.ring();
    done(error);
  }

  #finishWrite(error?: Error): void {
    const done = this.#write?.done;
    this.#write = undefined;
    done?.(error);
  }

  #failIfDrained(): void {
    const wasClosed = this.#failure instanceof FeatherparseError && this.#failure.code === 'PARSER_CLOSED';
    if (this.readableLength === 0 || wasClosed) this.destroy(this.#failure);
  }

  #bytesOf(chunk: Buffer | string, encoding: BufferEncoding): Buffer {
    const held = this.#heldUnit;
    this.#heldUnit = '';
    if (typeof chunk === 'string' && /^utf-?8$/i.test(encoding)) {
      const text = held + chunk;
      if (/[\ud800-\udbff]/.test(text.slice(-1))) this.#heldUnit = text.slice(-1);
      return Buffer.from(this.#heldUnit ? text.slice(0, -1) : text);
    }
    const bytes = typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk;
    return held ? Buffer.concat([Buffer.from(held), bytes]) : bytes;
  }

  async #pushAll(output: AsyncIterable<Buffer>): Promise<void> {
    for await (const bytes of output) {
      // Asked for first, because a push can lead to a read before it returns.
      const wanted = this.#wanted.rung();
      if (!this.destroyed && !this.push(bytes) && !this.destroyed) await wanted;
    }
    this.#flushed?.();
  }

  /** Joins small writes, such as one for each line. */
  async *#joinedChunks(): AsyncGenerator<Buffer> {
    // A writer may use its buffer again once the write is done.
    const copy = (chunk: Buffer): Buffer => Buffer.from(chunk);
    for await (const group of inGroups(this.#chunks(), copy, ({ length }) => length, CHUNK_BYTES / 2)) {
      yield group.length === 1 ? group[0] : Buffer.concat(group);
    }
  }

  async *#chunks(): AsyncGenerator<Buffer> {
    while (this.#write || !this.#flushed) {
      this.#stop.signal.throwIfAborted();
      if (!this.#write) {
        await this.#written.rung();
        continue;
      }
      const { chunk } = this.#write;
      for (let at = 0; at < chunk.length; at += CHUNK_BYTES) yield chunk.subarray(at, at + CHUNK_BYTES);
      this.#finishWrite();
    }
  }
}
