const SPACE = 0x20;
const PLUS = 0x2b;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const LOWER_E = 0x65;
const LOWER_CASE_BIT = 0x20;

const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/**
 * Fills `values` from bytes that hold just so many decimal numbers, each after one space, and says whether they did.
 * Numbers that a 32-bit float cannot hold do not count. The byte at `end`, if any, must be white space.
 * Making a string of each number would take ten times as long.
 */
export function readDecimals(bytes: Buffer, start: number, end: number, values: Float32Array): boolean {
  let at = start;
  for (let i = 0; i < values.length; i++) {
    if (at + 1 >= end || bytes[at] !== SPACE) return false;
    // Signs come in random order, so a branch on them would often be mispredicted.
    const isNegative = Number(bytes[++at] === MINUS);
    at += isNegative | Number(bytes[at] === PLUS);
    const first = at;
    let value = 0;
    let point = -1;
    for (; at < end; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >= 0 && digit <= 9) value = value * 10 + digit;
      else if (digit === POINT - ZERO && point < 0) point = at;
      else break;
    }
    if (at - first === (point < 0 ? 0 : 1)) return false;
    let places = point < 0 ? 0 : at - point - 1;

    if (at < end && (bytes[at] | LOWER_CASE_BIT) === LOWER_E) {
      const sign = bytes[++at] === MINUS ? -1 : 1;
      if (sign < 0 || bytes[at] === PLUS) at++;
      const digits = at;
      let exponent = 0;
      while (at < end && bytes[at] >= ZERO && bytes[at] <= ZERO + 9) exponent = exponent * 10 + bytes[at++] - ZERO;
      if (at === digits) return false;
      places -= sign * exponent;
    }
    if (places >= 0 && places < POWERS_OF_TEN.length) value /= POWERS_OF_TEN[places];
    else value = Number(bytes.toString('latin1', first, at));
    if (!(Math.fround(value) < Infinity)) return false;
    values[i] = value * (1 - 2 * isNegative);
  }
  return at === end;
}
