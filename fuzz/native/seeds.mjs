import { createHash } from 'node:crypto';

const TEXTS = [
  "Cats walked. Zoë's went DEL sur, Del dámelo DÁMELO wabalo Wazo 10 000 cannot!\r\n\r\nBo’s 3.5% (no).",
  'See https://a.org/b?c=d&e=(f)#g, www.a.co.uk/x. or mail a.b+c@d-e.org; ftp://[::1]:80/ @me #tag',
  'New York\x01e.g.\x01C++\x01In NEW YORK, e.g. C++ or New\u00a0York. E.g. not C++11',
  '語語かカ。ภาษาไทย क्षि \u0600١٢ \u1100\u1161\u11a8 각 İıß ǅ Zoe\u0308\u0301\u0323ʼs',
  '👩\u200d👩\u200d👧 🇵🇹🇧🇷🇵 ☺\ufe0f 🏴\u{e0067}\u{e007f} a\u00adb\u200bc\ufeff\u2028\u2029\u0085\f\t\0 “x”…—',
  'a '.repeat(320),
];

/** Bytes that look random and are the same on every run. */
const scramble = (number) => createHash('sha512').update(String(number)).digest();

/** The first inputs of each target. */
export const SEEDS = {
  text: Array.from({ length: 8 * TEXTS.length }, (_, i) =>
    Buffer.concat([scramble(i).subarray(0, 7), Buffer.from(TEXTS[i % TEXTS.length])]),
  ),
  model: Array.from({ length: 500 }, (_, i) => scramble(i)),
};
