// CoNLL-U from raw text is written before it is known how many sentences come before it, and is corrected afterwards.

const KEY = Buffer.from('# sent_id = ');
const LF = 0x0a;
const ZERO = 0x30;

/** Where the number of each `# sent_id` ends. */
export function findSentenceIds(bytes: Buffer): Int32Array {
  const ends: number[] = [];
  for (let at = bytes.indexOf(KEY); at >= 0; at = bytes.indexOf(KEY, at + KEY.length)) {
    if (at === 0 || bytes[at - 1] === LF) ends.push(bytes.indexOf(LF, at));
  }
  return new Int32Array(ends);
}

/** Raises ids that count from `oldFirst` to count from `first`: in place, unless one of them gains a digit. */
export function renumberSentences(bytes: Buffer, ends: Int32Array, oldFirst: number, first: number): Buffer {
  if (String(oldFirst).length === String(first + ends.length - 1).length) {
    for (let i = 0; i < ends.length; i++) {
      for (let id = first + i, at = ends[i]; id > 0; id = Math.floor(id / 10)) bytes[--at] = ZERO + (id % 10);
    }
    return bytes;
  }
  let id = first;
  return Buffer.from(
    bytes.toString('latin1').replace(/(?<=(?:^|\n)# sent_id = )\d+/g, () => String(id++)),
    'latin1',
  );
}
