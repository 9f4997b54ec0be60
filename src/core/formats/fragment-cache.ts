import type { Fragment } from './json-bytes.js';

const SLOT_BITS = 14;
const MAX_PROBES = 8;
const MAX_KEY_BYTES = 512;

interface Entry {
  readonly key: Int32Array;
  readonly keyBytes: number;
  readonly value: Fragment;
}

/** Fragments by the bytes that they were made from, found without making a string. Its memory is bounded. */
export class FragmentCache {
  private readonly entries = new Array<Entry | undefined>(1 << SLOT_BITS).fill(undefined);
  /** The last key looked up, and the slot where it belongs. */
  private readonly key = new Int32Array(MAX_KEY_BYTES / 4);
  private keyBytes = 0;
  private slot = 0;

  /** The key is never empty, and the view has at least three more bytes after it. */
  find(view: DataView, start: number, end: number): Fragment | undefined {
    const { entries, key } = this;
    const keyBytes = end - start;
    this.keyBytes = keyBytes;
    if (keyBytes > MAX_KEY_BYTES) return undefined;
    const last = (keyBytes - 1) >> 2;
    let hash = keyBytes;
    for (let i = 0; i <= last; i++) {
      let quad = view.getInt32(start + 4 * i, true);
      if (i === last) quad <<= 8 * (-keyBytes & 3);
      key[i] = quad;
      hash = Math.imul(hash ^ (hash >>> 15) ^ quad, 0x9e3779b1);
    }
    // When every probed slot is taken, a new key replaces the last.
    for (let probe = 0; probe < MAX_PROBES; probe++) {
      this.slot = ((hash >>> (32 - SLOT_BITS)) + probe) & (entries.length - 1);
      const entry = entries[this.slot];
      if (entry === undefined) break;
      if (entry.keyBytes !== keyBytes) continue;
      let i = last;
      while (i >= 0 && entry.key[i] === key[i]) i--;
      if (i < 0) return entry.value;
    }
    return undefined;
  }

  /** Keeps a value for the key that `find` has just missed. */
  keep(value: Fragment): Fragment {
    const { keyBytes } = this;
    if (keyBytes <= MAX_KEY_BYTES) {
      this.entries[this.slot] = { key: this.key.slice(0, (keyBytes + 3) >> 2), keyBytes, value };
    }
    return value;
  }
}
