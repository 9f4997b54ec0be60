import { encoder } from '../utf8.js';

/** Gathers many short pieces of UTF-8, for which the library's calls would cost more than the copying. */
export class ByteWriter {
  private room: Uint8Array;
  private size = 0;

  constructor(expectedSize = 1 << 10) {
    this.room = new Uint8Array(expectedSize);
  }

  get bytes(): Uint8Array {
    return this.room.subarray(0, this.size);
  }

  addByte(byte: number): void {
    this.reserve(1);
    this.room[this.size++] = byte;
  }

  addBytes(bytes: Uint8Array, start = 0, end = bytes.length): void {
    this.reserve(end - start);
    const { room } = this;
    let { size } = this;
    for (let at = start; at < end; at++) room[size++] = bytes[at];
    this.size = size;
  }

  addText(text: string): void {
    this.reserve(3 * text.length);
    this.size += encoder.encodeInto(text, this.room.subarray(this.size)).written;
  }

  /** A whole number that is not negative. */
  addNumber(number: number): void {
    let digits = 1;
    for (let bound = 10; bound <= number; bound *= 10) digits++;
    this.reserve(digits);
    for (let at = this.size + digits, rest = number; at > this.size; ) {
      const tens = Math.floor(rest / 10);
      this.room[--at] = 0x30 + (rest - 10 * tens);
      rest = tens;
    }
    this.size += digits;
  }

  private reserve(more: number): void {
    if (this.size + more <= this.room.length) return;
    const { bytes } = this;
    this.room = new Uint8Array(2 * (this.size + more));
    this.room.set(bytes);
  }
}
