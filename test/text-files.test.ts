// Text, lines, tokens and JSON Lines as files.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MAX_PARAGRAPH_LENGTH, ParagraphCutter } from '../src/core/readers/paragraphs.js';
import { run, scratchFolder } from './support/cli.js';
import { RICH } from './support/conllu.js';
import { awkwardText } from './support/text.js';

const parse = (input: string | Uint8Array, ...args: string[]) => run(['parse', ...args], { input });
const records = (output: string) =>
  output
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** The text that CoNLL-U's forms and spacing record. */
function spelledBy(conllu: string): string {
  const unescaped = (text = '') =>
    text.replace(
      /\\(u.{4}|.)/g,
      (_, code) => ({ s: ' ', t: '\t', r: '\r', n: '\n' })[code as string] ?? JSON.parse(`"\\${code}"`),
    );
  let inside = 0;
  return [...conllu.matchAll(/^(\d+)(?:-(\d+))?\t([^\t]+)\t[^\n]*\t([^\t\n]+)\n/gm)]
    .map(([, first, last, form, misc]) => {
      if (inside-- > 0) return '';
      inside = last ? Number(last) - Number(first) + 1 : 0;
      const after = misc.includes('SpaceAfter=No') ? '' : unescaped(/SpacesAfter=([^|]+)/.exec(misc)?.[1] ?? ' ');
      return unescaped(/SpacesBefore=([^|]+)/.exec(misc)?.[1]) + form + after;
    })
    .join('');
}

test('CoNLL-U from text has its comments, and records every space', () => {
  const text = "\n  We can't stay.\u00a0 It is\r\nlate.\n \n\n\tGood\u200e night!\n";
  const { stdout } = parse(text);
  expect(stdout.match(/^#.*/gm)).toEqual([
    ...['# newpar', '# sent_id = 1', "# text = We can't stay.", '# sent_id = 2', '# text = It is late.'],
    ...['# newpar', '# sent_id = 3', '# text = Good night!'],
  ]);
  expect(spelledBy(stdout)).toBe(text);
  expect(parse(stdout).stdout).toBe(stdout);
});

test('any text survives in CoNLL-U that reads back', () => {
  const text = `${fc.sample(awkwardText, 400).join('x').toWellFormed()}x\n`;
  const { stdout } = parse(`x${text}`, '--from', 'text');
  expect(spelledBy(stdout)).toBe(`x${text}`);
  // A tag that the first parse corrected may lead to another tree.
  const withoutTrees = (conllu: string) => conllu.replace(/^(\d+(?:\t[^\t]+){5})\t\d+\t[^\t]+/gm, '$1');
  expect(withoutTrees(parse(stdout, '--from', 'conllu').stdout)).toBe(withoutTrees(stdout));
});

test('JSON Lines has a document for each paragraph, or for each line', () => {
  const texts = (from: string) =>
    records(parse(' One.\nTwo.\n\nThree.\n', '--from', from, '--to', 'jsonl').stdout).map(({ text }) => text);
  expect(texts('text')).toEqual(['One.\nTwo.', 'Three.']);
  expect(texts('lines')).toEqual([' One.', 'Two.', '', 'Three.']);
});

test('gzipped UTF-16 gives the same as UTF-8, and bad UTF-8 its line', () => {
  const text = `${'The café 🦩 is open.\n\n'.repeat(4000)}`;
  expect(parse(gzipSync(Buffer.from(`\ufeff${text}`, 'utf16le'))).stdout).toBe(parse(text).stdout);
  const { status, stderr } = parse(Buffer.concat([Buffer.from(text), Buffer.from('caf\xe9\n', 'latin1')]));
  expect([status, stderr]).toEqual([1, expect.stringMatching(/line 8001: .*UTF-8/)]);
});

test('--encoding names the encoding, and the error without it names the line and the flag', () => {
  const saved = Buffer.from('Hello.\n\x93Caf\xe9\x94 costs 3 \x80.', 'latin1');
  expect(parse(saved, '--encoding', 'windows-1252').stdout).toBe(parse('Hello.\n“Café” costs 3 €.').stdout);
  expect(parse(saved)).toMatchObject({ status: 1, stderr: expect.stringMatching(/line 2: .*--encoding/) });
  expect(parse(saved, '--encoding', 'klingon').status).toBe(2);
  const trees = Buffer.from('1\tcaf\xe9\t_\tX\t_\t_\t0\troot\t_\t_\n', 'latin1');
  expect(run(['show', '--encoding', 'latin1'], { input: trees }).stdout).toContain('café');
});

test('the format goes by the extension, or else by the content', () => {
  const folder = scratchFolder();
  const json = '{"text": "Hello."}\n';
  writeFileSync(join(folder, 'notes.txt'), json);
  writeFileSync(join(folder, 'notes.conllu'), json);
  expect(run(['parse', join(folder, 'notes.txt')]).stdout).toContain('# text = Hello.');
  expect(run(['parse', join(folder, 'notes.conllu')]).stderr).toContain('10 columns');
  expect(parse(`\n${json}`).stdout).toContain('# text = Hello.');
  expect(parse(RICH).stdout).toContain('# newdoc id = herons');
  expect(parse('# Heading\n1 cup of flour\n').stdout).toContain('\tflour\t');
  expect(parse(RICH.replaceAll('\t', ' ')).stderr).toContain('spaces in place of tabs');
});

test('lists of whole words and abbreviations come from files', () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'words'), '\ufeffNew York\r\n\r\n');
  writeFileSync(join(folder, 'short'), 'kettle.');
  const { stdout } = parse(
    'I left New York with a kettle. It was red.',
    '--whole-words',
    join(folder, 'words'),
    '--abbreviations',
    join(folder, 'short'),
  );
  expect(stdout).toMatch(/\tNew York\t[\s\S]*\tkettle\.\t/);
  expect(stdout.match(/sent_id/g)).toHaveLength(1);
});

describe('records', () => {
  test('keep their bytes and gain one field', () => {
    const record = '{ "id":12345678901234567890, "body": "Hi \\ud83d.", "sentences": 1.10 }';
    const { stdout } = parse(`${record} \r\n\n`, '--to', 'jsonl', '--text-field', 'body', '--output-field', 'trees');
    expect(stdout.startsWith(`${record.slice(0, -1)},"trees":[`)).toBe(true);
    const [{ body, trees }] = records(stdout);
    expect(trees.flatMap(({ words }) => words.map(({ form }) => form)).join('')).toBe(body.replace(' ', ''));
  });

  test.each([
    ['{"text": "a", "sentences": []}', /line 2: .*already has.*--output-field/],
    ['{"body": "a"}', /line 2: .*no field "text".*"body".*--text-field/],
    ['{"text": 3}', /line 2: .*not a string/],
    ['["a"]', /line 2: .*not an object/],
    ['{"text": "a', /line 2: .*JSON/],
  ])('%s is refused', (line, reason) => {
    expect(parse(`{"text": ""}\n${line}\n`, '--to', 'jsonl')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(reason),
    });
  });
});

describe('cutting', () => {
  const inPieces = <T>(cutter: { push(piece: string, isEnd: boolean): T[] }, text: string, size: number): T[] => {
    const pieces = Array.from({ length: Math.ceil(text.length / size) }, (_, i) =>
      text.slice(i * size, (i + 1) * size),
    );
    return [...pieces.flatMap((piece) => cutter.push(piece, false)), ...cutter.push('', true)];
  };

  test('does not depend on where the pieces of the input end', () => {
    const text = fc.string({ unit: fc.constantFrom('a', ' ', '\r', '\n'), maxLength: 20, size: 'max' });
    fc.assert(
      fc.property(text, fc.integer({ min: 1, max: 4 }), (input, size) => {
        expect(inPieces(new ParagraphCutter(), input, size)).toEqual(new ParagraphCutter().push(input, true));
      }),
      { numRuns: 1000 },
    );
  });

  test.each([
    ['sentences', 'Then Mr. Lee went home again. ', /again\.$/],
    ['words', 'some words ', /(some|words)$/],
    ['one run', '👋🏽', /🏽$/u],
  ])('parts a very long paragraph of %s at the best place, and loses nothing', (_, unit, ending) => {
    const text = unit.repeat(Math.ceil((20 * MAX_PARAGRAPH_LENGTH) / unit.length));
    const passages = inPieces(new ParagraphCutter(), text, 50_000);
    expect(passages.length).toBeGreaterThan(1);
    for (const passage of passages) expect(passage.text.slice(-20)).toMatch(ending);
    expect(passages.map(({ before, text, after }) => before + text + after).join('') === text).toBe(true);
    expect(passages.map(({ heading }) => heading).lastIndexOf(1)).toBe(0);
  });
});
