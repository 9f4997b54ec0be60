const QUOTE = 0x22;
const BACKSLASH = 0x5c;
/** The longest escape, such as \u0001. */
const MAX_ESCAPE_BYTES = 6;
const ESCAPES = Array.from({ length: BACKSLASH + 1 }, (_, byte) =>
  Buffer.from(JSON.stringify(String.fromCharCode(byte)).slice(1, -1)),
);
/** Copies are made in blocks, so they may write this far past their end. */
const SLACK = 8;
const HIGH_BITS = 0x80808080 | 0;

/** The digits of each number below 10,000, first digit in the low byte. */
const SMALL_NUMBERS = new Int32Array(10_000);
for (let value = 0; value < SMALL_NUMBERS.length; value++) {
  const leading = value < 10 ? 0 : SMALL_NUMBERS[Math.floor(value / 10)];
  SMALL_NUMBERS[value] = leading | ((0x30 + (value % 10)) << (8 * bytesIn(leading)));
}

function bytesIn(digits: number): number {
  return 4 - (Math.clz32(digits) >> 3);
}

/**
 * Ready-made JSON text, packed so that it is copied eight bytes at a time. No eight bytes of UTF-8 spell a NaN, the
 * only double whose bits a copy may change.
 */
export interface Fragment {
  readonly blocks: readonly number[];
  readonly length: number;
}

export function fragment(json: string): Fragment {
  const length = Buffer.byteLength(json);
  const bytes = Buffer.from(json + ' '.repeat(SLACK));
  const blocks: number[] = [];
  for (let at = 0; at < length; at += 8) blocks.push(bytes.readDoubleLE(at));
  return { blocks, length };
}

export function viewOf(bytes: Buffer): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** A growing buffer of JSON, spelled exactly as `JSON.stringify` spells it. */
export class JsonBytes {
  size = 0;
  private capacity = 0;
  private bytes: Buffer;
  private view: DataView;

  constructor(capacity: number) {
    this.capacity = capacity;
    this.bytes = Buffer.allocUnsafeSlow(capacity + SLACK);
    this.view = viewOf(this.bytes);
  }

  result(): Buffer {
    return this.bytes.subarray(0, this.size);
  }

  byte(byte: number): void {
    this.reserve(1);
    this.view.setUint8(this.size++, byte);
  }

  fragment({ blocks, length }: Fragment): void {
    this.reserve(length);
    const { view, size } = this;
    for (let i = 0; i < blocks.length; i++) view.setFloat64(size + 8 * i, blocks[i], true);
    this.size = size + length;
  }

  /** Text that is JSON already. */
  json(json: string): void {
    this.reserve(3 * json.length);
    this.size += this.bytes.write(json, this.size);
  }

  /** A whole number that is not negative. */
  number(value: number): void {
    if (value >= 10_000) {
      this.largeNumber(value);
      return;
    }
    this.reserve(4);
    const digits = SMALL_NUMBERS[value];
    this.view.setInt32(this.size, digits, true);
    this.size += bytesIn(digits);
  }

  /**
   * A string, from valid UTF-8 that is not empty and has at least three more bytes after it in the view.
   * Returns whether it may have bytes outside ASCII.
   */
  string(source: DataView, start: number, end: number): boolean {
    this.reserve(end - start + 2);
    const { view, size } = this;
    let seen = 0;
    let special = 0;
    view.setUint8(size, QUOTE);
    for (let at = start; at < end; at += 4) {
      const quad = source.getInt32(at, true);
      view.setInt32(size + 1 + at - start, quad, true);
      // A subtraction sets the high bit of a control character, a quote or a backslash. The borrow can only
      // flag later bytes, so those past the end do no harm once they are shifted out.
      const flags = (quad - 0x20202020) | ((quad ^ 0x22222222) - 0x01010101) | ((quad ^ 0x5c5c5c5c) - 0x01010101);
      const excess = at + 4 - end;
      special |= (flags & ~quad) << (8 * (excess & ~(excess >> 31)));
      seen |= quad;
    }
    if (special & HIGH_BITS) {
      this.escapedString(source, start, end);
    } else {
      view.setUint8(size + 1 + end - start, QUOTE);
      this.size = size + end - start + 2;
    }
    return (seen & HIGH_BITS) !== 0;
  }

  private largeNumber(value: number): void {
    this.number(Math.floor(value / 10_000));
    for (let unit = 1000; unit >= 1; unit /= 10) this.byte(0x30 + (Math.floor(value / unit) % 10));
  }

  private escapedString(source: DataView, start: number, end: number): void {
    this.reserve(MAX_ESCAPE_BYTES * (end - start) + 2);
    const { bytes } = this;
    let { size } = this;
    bytes[size++] = QUOTE;
    for (let at = start; at < end; at++) {
      const byte = source.getUint8(at);
      if (byte >= 0x20 && byte !== QUOTE && byte !== BACKSLASH) bytes[size++] = byte;
      else for (const each of ESCAPES[byte]) bytes[size++] = each;
    }
    bytes[size++] = QUOTE;
    this.size = size;
  }

  private reserve(more: number): void {
    if (this.size + more > this.capacity) this.grow(more);
  }

  private grow(more: number): void {
    this.capacity = 2 * this.size + more;
    const bytes = Buffer.allocUnsafeSlow(this.capacity + SLACK);
    this.bytes.copy(bytes, 0, 0, this.size);
    this.bytes = bytes;
    this.view = viewOf(bytes);
  }
}
