const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
export const encoder = new TextEncoder();
/** Up to this length, a loop is faster than a call of the decoder. */
const SHORT_BYTES = 12;

/** The text of valid UTF-8. */
export function textAt(bytes: Uint8Array, start = 0, end = bytes.length): string {
  let text = '';
  let at = start;
  if (end - start <= SHORT_BYTES) while (at < end && bytes[at] < 0x80) text += String.fromCharCode(bytes[at++]);
  return at === end ? text : decoder.decode(bytes.subarray(start, end));
}
