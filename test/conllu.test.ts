import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Batch } from '../src/core/batch/batch.js';
import { Column, columnText } from '../src/core/batch/columns.js';
import { withGivenTrees } from '../src/core/batch/trees.js';
import { conlluBatch } from '../src/core/formats/conllu-reader.js';
import { decode } from '../src/node/files/decode.js';
import { fileInput, type Input, memoryInput } from '../src/node/files/input.js';
import { conlluBatches, MAX_SENTENCE_BYTES } from '../src/node/streams/conllu-stream.js';
import { conllu, conlluOf, RICH, randomConllu, refusal, withChainArcs, withLayer } from './support/conllu.js';

async function rewrite(input: Input): Promise<string> {
  const batches: Batch[] = [];
  for await (const batch of conlluBatches(input)) batches.push(batch);
  return batches.map(conlluOf).join('');
}

function cutAt(bytes: Buffer, cuts: number[]): Input {
  const ends = [...cuts.toSorted((a, b) => a - b), bytes.length];
  async function* pieces(): AsyncGenerator<Buffer> {
    for (const [i, end] of ends.entries()) yield bytes.subarray(ends[i - 1] ?? 0, end);
  }
  return { file: 'in.conllu', chunks: decode(pieces(), 'in.conllu') };
}

const byteByByte = (bytes: Buffer): Input => cutAt(bytes, [...bytes.keys()]);
const utf16 = (text: string): Buffer => Buffer.from(text, 'utf16le');

const LAYOUTS: Record<string, (text: string) => Buffer> = {
  clean: (text) => Buffer.from(text),
  'a byte order mark': (text) => Buffer.from(`\ufeff${text}`),
  'byte order marks from joined files': (text) => Buffer.from(text.replaceAll('\n\n', '\n\ufeff\n\ufeff')),
  CRLF: (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
  'CRLF converted twice': (text) => Buffer.from(text.replaceAll('\n', '\r\r\n')),
  CR: (text) => Buffer.from(text.replaceAll('\n', '\r')),
  'CR after blank lines': (text) => Buffer.from(`\r\r\r\r${text.replaceAll('\n', '\r')}`),
  'UTF-16 LE': (text) => utf16(`\ufeff${text}`),
  'UTF-16 BE with CRLF': (text) => utf16(`\ufeff${text.replaceAll('\n', '\r\n')}`).swap16(),
  gzip: (text) => gzipSync(text),
  'gzipped UTF-16': (text) => gzipSync(utf16(`\ufeff${text}`)),
  'loose blank lines': (text) => Buffer.from(`\n \n${text.replaceAll('\n\n', '\n \t\u00a0\n\n\n')}`),
  'blank lines after comments': (text) => Buffer.from(text.replace(/(?<=^|\n)#[^\n]*\n/g, '$&\n')),
  'no final blank line': (text) => Buffer.from(text.slice(0, -1)),
  'no final line feed': (text) => Buffer.from(text.slice(0, -2)),
};

describe('reading and writing', () => {
  test.each(Object.keys(LAYOUTS))('%s: comes out clean, however it is cut into chunks', async (name) => {
    const rich = LAYOUTS[name](RICH);
    expect(await rewrite(memoryInput(rich))).toBe(RICH);
    expect(await rewrite(byteByByte(rich))).toBe(RICH);
    await fc.assert(
      fc.asyncProperty(randomConllu, fc.array(fc.nat()), async (text, cuts) => {
        const bytes = LAYOUTS[name](text);
        const offsets = cuts.map((cut) => cut % bytes.length);
        expect(await rewrite(cutAt(bytes, offsets))).toBe(text);
      }),
      { numRuns: 25 },
    );
  });

  test.each(['', '\n\n', '\ufeff', ' \r\n'])('%j has no sentences', async (text) => {
    expect(await rewrite(memoryInput(text))).toBe('');
  });

  test('a lone CR is part of a field in a file with other line ends', async () => {
    const text = conllu('1 a', '2 b\rc');
    expect(await rewrite(byteByByte(Buffer.from(text)))).toBe(text);
  });

  test('blank lines after the first line of a CR file end it, however it is cut into chunks', async () => {
    const text = conllu('1 a');
    expect(await rewrite(byteByByte(Buffer.from(`${text}\n\n${text}`.replaceAll('\n', '\r'))))).toBe(text + text);
  });

  test('only words are indexed', () => {
    const batch = conlluBatch(RICH);
    expect([...batch.sentenceStarts]).toEqual([0, 9, 13]);
    expect([1, 8, 10].map((word) => columnText(batch, word, Column.form))).toEqual(['do', '.', 'de']);
  });

  test("a sentence's lines leave out byte order marks", () => {
    const batch = conlluBatch(LAYOUTS['byte order marks from joined files'](RICH).toString());
    expect(conlluOf(batch)).toBe(RICH);
  });

  test('arcs replace HEAD and DEPREL of words, and nothing else', () => {
    const long = conllu(...Array.from({ length: 700 }, (_, i) => `${i + 1} a`));
    const labels = ['root', 'dép:longer-than-one-copy'];
    fc.assert(
      fc.property(randomConllu, (text) => {
        const lines = text.split('\n').map((line) => {
          const columns = line.split('\t');
          if (!/^\d+$/.test(columns[0])) return line;
          const head = Number(columns[0]) - 1;
          return columns.toSpliced(Column.head, 2, `${head}`, labels[Math.min(head, 1)]).join('\t');
        });
        const batch = conlluBatch(LAYOUTS['loose blank lines'](text).toString());
        expect(conlluOf(withChainArcs(batch, labels))).toBe(lines.join('\n'));
      }),
      { examples: [[RICH], [long]] },
    );
  });

  test('lemmas and tags replace those of the words that get them, and nothing else', () => {
    const lemma = fc.oneof(fc.constant(''), fc.string({ minLength: 1, maxLength: 150, size: 'max' }));
    fc.assert(
      fc.property(randomConllu, fc.array(lemma, { minLength: 1 }), (text, choices) => {
        const lemmas: string[] = [];
        const tagOf = (each: string): string => each && `X\t${each}\t_`;
        const expected = text.replace(/^(\d+\t[^\t]+\t)[^\t]+\t[^\t]+\t[^\t]+\t[^\t]+/gm, (line, start) => {
          const own = choices[lemmas.length % choices.length];
          lemmas.push(own);
          return own ? `${start}${own}\t${tagOf(own)}` : line;
        });
        const batch = withLayer(withLayer(conlluBatch(text), 'lemmas', lemmas), 'tags', lemmas.map(tagOf));
        expect(conlluOf(batch)).toBe(expected);
      }),
    );
  });

  test('a text of many thousand lines is read whole', () => {
    expect(conlluOf(conlluBatch(RICH.repeat(2000))) === RICH.repeat(2000)).toBe(true);
  });
});

describe('bad input', () => {
  const before = conllu('# fine', '1 a');
  test.each<[string, string | Buffer, number, RegExp]>([
    ['nine columns', '1\ta\t_\t_\t_\t_\t_\t_\t_\n', 1, /10 columns.*found 9$/],
    ['eleven columns', conllu('1 a', '2 b\tc'), 2, /found 11/],
    ['spaces for tabs', '1 a _ _ _ _ _ _ _ _\n', 1, /spaces in place of tabs/],
    ['an empty column', conllu('1 a  X'), 1, /LEMMA column is empty/],
    ['a gap in ids', conllu('1 a', '3 b'), 2, /out of order: expected 2/],
    ['a missing blank line', conllu('1 a', '1 b'), 2, /blank line missing/],
    ['an id that is no number', conllu('x\u001b a'), 1, /"x\\u001b" is not a number/],
    ['a word id with a leading zero', conllu('1 a', '02 b'), 2, /"02" has a leading zero/],
    ['a range with a leading zero', conllu('1-02 ab', '1 a', '2 b'), 1, /leading zero/],
    ['an empty node with a leading zero', conllu('1 a', '1.01 b'), 2, /leading zero/],
    ['a comment inside a sentence', conllu('1 a', '# b', '2 c'), 2, /comment inside/],
    ['comments at the end', '# a\n# b\n', 1, /no sentence after/],
    ['a late range', conllu('1 a', '1-2 ab', '2 b'), 2, /range "1-2" is out of order/],
    ['a reversed range', conllu('1 a', '2-1 ab'), 2, /ends before it starts/],
    ['overlapping ranges', conllu('1-2 ab', '1 a', '2-3 bc'), 3, /overlaps/],
    ['an unfinished range', conllu('1 a', '2-3 bc', '2 b'), 2, /ends inside/],
    ['an empty node out of order', conllu('1 a', '1.2 b'), 2, /expected 1\.1/],
    ['no words', conllu('0.1 a'), 1, /no words/],
    ['Latin-1', Buffer.from(conllu('1 a', '2 é'), 'latin1'), 2, /not valid UTF-8/],
  ])('%s', async (_, content, line, reason) => {
    const bytes = Buffer.concat([Buffer.from(before), Buffer.from(content)]);
    const withEnds = (end: string): Buffer => Buffer.from(bytes.toString('latin1').replaceAll('\n', end), 'latin1');
    for (const input of [cutAt(bytes, []), ...['\n', '\r\n', '\r'].map((end) => byteByByte(withEnds(end)))]) {
      const error = await refusal(() => rewrite(input));
      expect(error).toMatchObject({ code: 'INVALID_DATA', file: 'in.conllu', line: 3 + line });
      expect(error.reason).toMatch(reason);
    }
  });

  test.each<[string, Buffer, number | undefined, RegExp]>([
    ['a lone surrogate in UTF-16', utf16(`\ufeff${before}${conllu('1 \ud800')}`), 4, /not valid UTF-16/],
    ['the same with CR', utf16(`\ufeff${before}\ud800a`.replaceAll('\n', '\r')), 4, /not valid UTF-16/],
    ['the same after an earlier fault', utf16(`\ufeff${conllu('2 a')}\udc00`), 1, /out of order/],
    ['half a UTF-16 unit', utf16(`\ufeff${before}a`).subarray(0, -1), 4, /not valid UTF-16/],
    ['gzip cut short', gzipSync(RICH).subarray(0, -12), undefined, /gzip data is damaged/],
  ])('%s', async (_, bytes, line, reason) => {
    for (const input of [cutAt(bytes, []), byteByByte(bytes)]) {
      const error = await refusal(() => rewrite(input));
      expect(error).toMatchObject({ code: 'INVALID_DATA', file: 'in.conllu', line });
      expect(error.reason).toMatch(reason);
    }
  });

  test.each([
    ['never ends', () => `1\t${'a'.repeat(2 * MAX_SENTENCE_BYTES)}`],
    ['is just over the limit', () => conllu(`1 ${'a'.repeat(MAX_SENTENCE_BYTES - 18)}`)],
  ])('a sentence that %s', async (_, sentence) => {
    const error = await refusal(() => rewrite(memoryInput(before + sentence())));
    expect(error.message).toBe('line 4: a sentence is longer than the limit of 8 MB');
  });

  test('a missing file', async () => {
    const error = await refusal(() => rewrite(fileInput('no-such.conllu')));
    expect([error.code, error.message]).toEqual([
      'IO_FAILED',
      'no-such.conllu: cannot read: no such file or directory',
    ]);
  });

  test.each<[string[], number, RegExp]>([
    [['0', '_'], 2, /HEAD is missing/],
    [['0', '-1'], 2, /not a word id/],
    [['0', '3'], 2, /not a word id in this sentence of 2/],
    [['0', '1', '0'], 3, /several roots/],
    [['0', '3', '2'], 2, /cycle/],
    [['1'], 1, /cycle/],
  ])('heads %j are not a tree', async (heads, line, reason) => {
    const batch = conlluBatch(conllu(...heads.map((head, i) => `${i + 1} a _ _ _ _ ${head}`)));
    expect(await refusal(() => withGivenTrees(batch))).toMatchObject({ line, reason: expect.stringMatching(reason) });
  });
});
