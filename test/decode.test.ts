// From bytes as they were saved to UTF-8.
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decode } from '../src/node/files/decode.js';
import { refusal } from './support/conllu.js';

const hex = (digits: string) => Buffer.from(digits.replaceAll(' ', ''), 'hex');
const utf16 = (text: string) => Buffer.from(text, 'utf16le');

async function decoded(bytes: Buffer, encoding?: string, size = 1): Promise<string> {
  const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
    bytes.subarray(i * size, (i + 1) * size),
  );
  return String(await buffer(decode(Readable.from(chunks), 'in', encoding)));
}

test.each([
  ['windows-1252', '80 93 e9 94', '€“é”'],
  ['Shift_JIS', '93fa 967b 5c 1a 8740', '日本\\\x1a①'],
  ['euc-kr', 'b0a1 8141', '가갂'],
  ['koi8-r', 'c4c1', 'да'],
  ['utf-16be', '0061 d83d de00 fffd', 'a😀\ufffd'],
  ['utf8', 'c3a9', 'é'],
  [undefined, 'fffe0000 00f60100', '😀'],
  ['windows-1252', 'efbbbf c3a9', 'é'],
  ['windows-1252', 'feff 00e9', 'é'],
])('with the label %s, %s is %s, wherever the chunks end', async (encoding, digits, text) => {
  // Repeating takes it past the bytes that are looked at together.
  const isMarked = /^(fffe|feff|efbbbf)/.test(digits);
  const times = isMarked ? 1 : 200;
  expect(await decoded(hex(digits.repeat(times)), encoding)).toBe(text.repeat(times));
  expect(await decoded(gzipSync(hex(digits)), encoding, 100)).toBe(text);
});

test.each([
  ['windows-1252', '61 0d0a 62 0d 81'],
  ['shift_jis', '61 0a 0a 8220 0a'],
  ['shift_jis', '61 0a 0a 82'],
  ['utf-16be', '000a 000a d83d'],
])('bad %s in %s is refused at its line', async (encoding, digits) => {
  expect((await refusal(() => decoded(hex(digits), encoding))).message).toMatch(/^in, line 3: .*--encoding/);
});

test.each(['“Hi,” he said.', 'Привет', 'यह एक छोटा घर है'])('%s in UTF-16 needs a mark or a label', async (text) => {
  for (const [bytes, encoding] of [
    [utf16(text), 'utf-16le'],
    [utf16(text).swap16(), 'utf-16be'],
  ] as const) {
    expect((await refusal(() => decoded(bytes, undefined, 100))).message).toContain('--encoding utf-16le');
    expect(await decoded(bytes, encoding)).toBe(text);
  }
});

test.each([
  ['xz', 'fd377a585a00 0004'],
  ['zstd', '28b52ffd 0458'],
  ['bzip2', '425a6839 314159265359'],
  ['zip', '504b0304 1400'],
  ['PDF', '255044462d312e37'],
  ['Parquet', '50415231 1504'],
  ['tar', `${'612e747874'.padEnd(514, '0')} 7573746172 00 3030`],
])('%s is named, with or without a label', async (name, digits) => {
  for (const encoding of [undefined, 'latin1'])
    expect((await refusal(() => decoded(hex(digits), encoding))).message).toContain(name);
});

describe('gzip', () => {
  test('every member is read, whatever padding follows it and wherever the chunks end', async () => {
    const members = fc.array(fc.tuple(fc.stringMatching(/^[a-z]{0,30}$/), fc.nat(3)), { minLength: 1, maxLength: 5 });
    await fc.assert(
      fc.asyncProperty(members, fc.integer({ min: 1, max: 80 }), async (parts, size) => {
        const all = Array(4).fill(parts).flat() as typeof parts;
        const bytes = Buffer.concat(all.flatMap(([text, zeros]) => [gzipSync(text), Buffer.alloc(zeros)]));
        expect(await decoded(bytes, undefined, size)).toBe(all.map(([text]) => text).join(''));
      }),
      { numRuns: 100 },
    );
  });

  test('large members survive their padding', async () => {
    const text = 'Herons wait.\n'.repeat(200_000);
    const bytes = Buffer.concat([gzipSync(text), Buffer.alloc(512), gzipSync(text), Buffer.alloc(512)]);
    expect((await decoded(bytes, undefined, 1 << 18)) === text + text).toBe(true);
  });

  test.each(['more text', '\0\0more text', '\0x'])('%j after the last member is refused', async (rest) => {
    const bytes = Buffer.concat([gzipSync('Hi.'), Buffer.from(rest)]);
    expect((await refusal(() => decoded(bytes, undefined, 100))).message).toContain('gzip data is damaged');
  });
});
