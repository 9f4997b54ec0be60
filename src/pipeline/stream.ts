import { Transform, type TransformCallback } from 'node:stream';
import { decode } from '../formats/decode.js';
import { CHUNK_BYTES } from '../formats/input.js';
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

  constructor(runner: Runner, conversion: Conversion) {
    super({ signal: conversion.signal });
    const input = { chunks: decode(this.#joinedChunks()) };
    const output = convert(runner, [input], { ...conversion, signal: this.#stop.signal });
    this.#pushAll(output).catch((error: Error) => this.destroy(error));
  }

  override _transform(chunk: Buffer, _encoding: BufferEncoding, done: TransformCallback): void {
    this.#write = { chunk, done };
    this.#written.ring();
  }

  override _flush(done: TransformCallback): void {
    this.#flushed = done;
    this.#written.ring();
  }

  override _read(size: number): void {
    this.#wanted.ring();
    super._read(size);
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#stop.abort();
    this.#written.ring();
    this.#wanted.ring();
    done(error);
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
      const { chunk, done } = this.#write;
      for (let at = 0; at < chunk.length; at += CHUNK_BYTES) yield chunk.subarray(at, at + CHUNK_BYTES);
      this.#write = undefined;
      done();
    }
  }
}
