import { getEventListeners } from 'node:events';
import { PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type FeatherparseError, load, type Parser } from '../src/index.js';
import { conllu, RICH, refusal } from './support/conllu.js';
import { collect, sentences } from './support/prose.js';

let parser: Parser;
beforeAll(async () => {
  parser = await load('en', { threads: 2, confidence: true, precompute: 100 });
});
afterAll(() => parser.close());

const never = new Promise<never>(() => {});
const BAD_CONLLU = conllu('1 a', '3 b');

describe('parseAsync', () => {
  test.each([
    ['text', ''],
    ['text', 'A lone \ud800 half.\n\nAnother paragraph.'],
    ['text', sentences(1000).join(' ')],
    ['lines', 'One here. Still one.\r\n\nTwo\n'],
    ['tokens', 'Time flies .\nFruit flies'],
    ['conllu', RICH],
  ] as const)('gives what parse gives, from %s (%#)', async (from, text) => {
    expect(JSON.stringify(await parser.parseAsync(text, { from }))).toBe(JSON.stringify(parser.parse(text, { from })));
  });

  test('answers many calls at once, each with its own document', async () => {
    const texts = sentences(200);
    const documents = await Promise.all(texts.map((text) => parser.parseAsync(text)));
    expect(documents.map((document) => document.text)).toEqual(texts);
  });

  test('calls that share a signal add one listener', async () => {
    const { signal } = new AbortController();
    const calls = Array.from({ length: 30 }, () => parser.parseAsync('Hi.', { signal }));
    expect(getEventListeners(signal, 'abort')).toHaveLength(1);
    await Promise.all(calls);
  });

  test('an error keeps its class, code and line across threads', async () => {
    const error = await refusal(() => parser.parseAsync(BAD_CONLLU, { from: 'conllu' }));
    expect(error).toMatchObject({ code: 'INVALID_DATA', line: 2 });
    expect(error.message).toBe((await refusal(() => parser.parse(BAD_CONLLU, { from: 'conllu' }))).message);
  });

  test('rejects with the reason of an abort, and leaves no listener', async () => {
    const stop = new AbortController();
    await parser.parseAsync('Fine.', { signal: stop.signal });
    const parsing = parser.parseAsync('Too late.', { signal: stop.signal });
    stop.abort(new Error('enough'));
    await expect(parsing).rejects.toThrow('enough');
    await expect(parser.parseAsync('Never.', { signal: stop.signal })).rejects.toThrow('enough');
    await expect.poll(() => getEventListeners(stop.signal, 'abort')).toEqual([]);
  });
});

describe('parseAll', () => {
  test('yields what parse gives, in order, over many batches', async () => {
    const texts = ['', ...sentences(2000), ' '];
    const results = await collect(parser.parseAll(texts));
    expect(results.map(({ input }) => input)).toEqual(texts);
    const differing = results.filter(
      ({ input, document }) => JSON.stringify(document) !== JSON.stringify(parser.parse(input)),
    );
    expect(differing).toEqual([]);
  });

  test.each([
    ['lines', ['One\nTwo', '', 'Three\n']],
    ['tokens', ['a b\nc', 'd']],
    ['conllu', [RICH, '', RICH]],
  ] as const)('makes one document of each item of %s', async (from, texts) => {
    const results = await collect(parser.parseAll(texts, { from }));
    expect(results.map(({ document }) => document.toJSON())).toEqual(
      texts.map((text) => parser.parse(text, { from }).toJSON()),
    );
  });

  test('gives back the very records, whose text is in a field or comes from a function', async () => {
    const records = [{ text: 'By default.', body: 'By name.', id: 1n, save() {} }];
    for (const [textField, text] of [
      [undefined, 'By default.'],
      ['body', 'By name.'],
      [(record: (typeof records)[0]) => record.body.toUpperCase(), 'BY NAME.'],
    ] as const) {
      const [{ input, document }] = await collect(parser.parseAll(records, { textField }));
      expect(input).toBe(records[0]);
      expect(document.text).toBe(text);
    }
  });

  test('serves a source that waits for each answer', async () => {
    let answered = () => {};
    async function* dialogue() {
      for (const text of sentences(3)) {
        const answer = new Promise<void>((resolve) => {
          answered = resolve;
        });
        yield text;
        await answer;
      }
    }
    const seen = [];
    for await (const { document } of parser.parseAll(dialogue())) {
      seen.push(document.text);
      answered();
    }
    expect(seen).toEqual(sentences(3));
  });

  test('reads an endless source only so far ahead, and closes it on a break', async () => {
    let [pulled, isClosed] = [0, false];
    function* endless() {
      try {
        for (; ; pulled++) yield 'The heron caught a fish.';
      } finally {
        isClosed = true;
      }
    }
    for await (const _ of parser.parseAll(endless())) {
      await sleep(200);
      break;
    }
    expect(pulled).toBeLessThan(7000);
    await expect.poll(() => isClosed).toBe(true);
  });

  test('numbers the sentences of each document from 1', async () => {
    const texts = ['It rained. We left.', 'Birds sing.', 'Go home.'];
    const parsed = await collect(parser.parseAll(texts));
    expect(parsed.map(({ document }) => document.toConllu())).toEqual(
      texts.map((text) => parser.parse(text).toConllu()),
    );
  });

  test('a break closes a stream that has gone quiet', async () => {
    const source = new PassThrough({ objectMode: true });
    source.write('Hi.');
    for await (const _ of parser.parseAll(source)) break;
    expect(source.destroyed).toBe(true);
  });

  test('a textField that throws makes a bad item, and onBadRecord is awaited', async () => {
    const onBadRecord = async (error: FeatherparseError) => Promise.reject(error);
    const parsing = parser.parseAll([{ post: { body: 'Hi.' } }, {}], {
      textField: (item) => item.post.body,
      onBadRecord,
    });
    expect(await refusal(() => collect(parsing))).toMatchObject({ code: 'INVALID_DATA', index: 1 });
  });

  test('an abort ends it while the source is stalled', async () => {
    async function* stalled() {
      yield 'One.';
      await never;
    }
    const stop = new AbortController();
    const results = parser.parseAll(stalled(), { signal: stop.signal });
    await results.next();
    const next = results.next();
    stop.abort();
    await expect(next).rejects.toMatchObject({ name: 'AbortError' });
  });

  test("the source's own error comes after the items before it", async () => {
    async function* failing() {
      yield 'One.';
      throw new RangeError('the database is gone');
    }
    const results = parser.parseAll(failing());
    expect((await results.next()).value?.input).toBe('One.');
    await expect(results.next()).rejects.toThrow(RangeError);
  });

  test('a bad item stops it in its turn, or is reported and skipped', async () => {
    const items = [RICH, null, { body: '' }, BAD_CONLLU, RICH];
    const results = parser.parseAll(items, { from: 'conllu' });
    expect((await results.next()).value?.input).toBe(RICH);
    expect(await refusal(() => results.next())).toMatchObject({ code: 'INVALID_DATA', index: 1 });

    const skipped: unknown[] = [];
    const onBadRecord = ({ index, line }: FeatherparseError, input: unknown) => skipped.push([index, line, input]);
    const kept = await collect(parser.parseAll(items, { from: 'conllu', onBadRecord }));
    expect(kept.map(({ document }) => document.sentences.length)).toEqual([2, 2]);
    expect(skipped).toEqual([1, 2, 3].map((index) => [index, index === 3 ? 2 : undefined, items[index]]));
  });
});

test.each<[string, () => unknown]>([
  ['thread', () => load('en', { thread: 2 } as never)],
  ['threads', () => load('en', { threads: 0 })],
  ['form', () => parser.parseAsync('', { form: 'text' } as never)],
  ['inputs', () => parser.parseAll('a string is an iterable of letters')],
  ['textfield', () => parser.parseAll([], { textfield: 'body' } as never)],
  ['to must', () => parser.stream({ to: 'xml' } as never)],
])('a bad %s is refused by name', async (name, call) => {
  expect(await refusal(call)).toMatchObject({ code: 'INVALID_ARGUMENT', message: expect.stringContaining(name) });
});

test('close fails work in progress and every later call, and leaves documents usable', async () => {
  const own = await load('en', { precompute: 'none' });
  const document = await own.parseAsync('Herons wait.');
  const pending = sentences(5).map((text) => refusal(() => own.parseAsync(text)));
  own.close();
  own.close();
  const later = [
    () => own.parse('a'),
    () => own.parseSentences(['a']),
    () => own.parseTokens([['a']]),
    () => own.parseAsync('a'),
    () => own.parseAll(['a']),
    () => own.stream(),
  ].map(refusal);
  expect((await Promise.all([...pending, ...later])).map(({ code }) => code)).toEqual(Array(11).fill('PARSER_CLOSED'));
  expect(document.sentences[0].words[0].form).toBe('Herons');
});
