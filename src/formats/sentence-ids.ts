import { addon } from '../native/addon.js';

const KEY = Buffer.from('# sent_id = ');
const LF = 0x0a;

/** Numbers the sentences of CoNLL-U that was made from raw text again, from `firstId`. */
export function renumberSentences(bytes: Buffer, firstId: number): Buffer {
  const ranges: number[] = [];
  let ids = '';
  let copied = 0;
  for (let at = bytes.indexOf(KEY), id = firstId; at >= 0; at = bytes.indexOf(KEY, at + KEY.length)) {
    if (at > 0 && bytes[at - 1] !== LF) continue;
    const digits = String(id++);
    ranges.push(copied, at + KEY.length - copied, ~ids.length, digits.length);
    ids += digits;
    for (copied = at + KEY.length; bytes[copied] !== LF; ) copied++;
  }
  ranges.push(copied, bytes.length - copied);
  return addon().gather(bytes, Buffer.from(ids, 'latin1'), new Int32Array(ranges));
}
