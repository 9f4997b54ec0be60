import fc from 'fast-check';

export const visible = (text: string) => text.replace(/[\p{White_Space}\p{Cc}\p{Cf}\p{Variation_Selector}]/gu, '');

const PIECES = [
  ...[
    'The',
    'cat',
    "don't",
    'DON’T',
    "John's",
    'cannot',
    'do',
    'Pelas',
    'à',
    'dá-lo',
    'U.S.',
    '3.14',
    '_',
    '#',
    'İ',
    'ß',
  ],
  ...['http://', 'www.', 'a@b.org', '.com', '/', '(', ')', '.', '. ', '!', '-', '…', '"', '|', '\\'],
  ...[
    ' ',
    ' ',
    ' ',
    ' ',
    '\n',
    '\n\n',
    '\r',
    '\r\n',
    '\t',
    '\u00a0',
    '\u2028',
    '\u3000',
    '\u0085',
    '\f',
    '\u0000',
    '\u001b',
  ],
  ...[
    '\u200b',
    '\u200d',
    '\ufeff',
    '\u00ad',
    '\ufe0f',
    '\u0301',
    '\u0600',
    '\u{e0020}',
    '\ud83d',
    '\udc00',
    '\ufffd',
    '🦩',
    '🇳',
    '語',
    'ก',
  ],
];

/** Words, addresses, every kind of space, invisible characters, lone surrogates and any code point at all. */
export const awkwardText: fc.Arbitrary<string> = fc.string({
  unit: fc.oneof({ weight: 8, arbitrary: fc.constantFrom(...PIECES) }, fc.string({ unit: 'binary', maxLength: 2 })),
  maxLength: 25,
  size: 'max',
});
