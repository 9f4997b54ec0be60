// IEEE 754 half floats, which Node 20 lacks.
import { host } from '../host.js';

const LARGEST = 0x7bff;

/** Rounds to the nearest half float, ties to even. Finite values beyond the range become the largest half. */
export function toHalves(values: Float32Array): Uint16Array {
  const bits = new Uint32Array(values.buffer, values.byteOffset, values.length);
  const halves = new Uint16Array(values.length);
  for (let i = 0; i < values.length; i++) {
    const size = bits[i] & 0x7fffffff;
    let half: number;
    if (size >= 0x7f800000) half = size === 0x7f800000 ? 0x7c00 : 0x7e00;
    // Below 2^-14 halves are multiples of 2^-24, and adding 2^52 rounds a double to a whole number.
    else if (size < 0x38800000) half = Math.abs(values[i]) * 2 ** 24 + 2 ** 52 - 2 ** 52;
    else half = Math.min((size - 0x38000000 + 0xfff + ((size >>> 13) & 1)) >>> 13, LARGEST);
    halves[i] = ((bits[i] >>> 16) & 0x8000) | half;
  }
  return halves;
}

export function fromHalves(halves: Uint16Array | Uint8Array): Float32Array {
  return host.native().widenHalves(new Uint8Array(halves.buffer, halves.byteOffset, halves.byteLength));
}

export function isFiniteHalves(halves: Uint16Array): boolean {
  for (let i = 0; i < halves.length; i++) if ((halves[i] & 0x7fff) > LARGEST) return false;
  return true;
}
