import { type Document, documentOf } from '../document/document.js';
import { errorOf, type Fault, type FeatherparseError, messageOf, quote } from '../errors.js';
import { closable } from '../flow/abort.js';
import { inGroups, inOrder } from '../flow/flow.js';
import { host } from '../host.js';
import { describeValue } from '../options.js';
import type { ParsedTexts, ParseOptions, TextPool } from './texts.js';

export interface ParseAllOptions<Input> extends ParseOptions {
  /** Where a record has its text: the name of a field, or a function that gives it. The default is `text`. */
  readonly textField?: string | ((input: Input) => string);
  /** If given, a bad item is passed here and skipped. Otherwise it ends the iteration. */
  readonly onBadRecord?: (error: FeatherparseError, input: Input) => void;
  readonly signal?: AbortSignal;
}

/** A document, with the very string or record that it came from. */
export interface Parsed<Input> {
  readonly input: Input;
  readonly document: Document;
}

interface Item<Input> {
  readonly input: Input;
  readonly text: string | Fault;
}

/** What an item costs beside its text, in characters. It bounds a group of empty ones too. */
const ITEM_SIZE = 32;
const GROUP_SIZE = 1 << 15;

/** Parses items in groups on the pool's threads, and yields them in order. */
export async function* parseItems<Input>(
  pool: TextPool,
  inputs: Iterable<Input> | AsyncIterable<Input>,
  options: ParseAllOptions<Input>,
): AsyncGenerator<Parsed<Input>, void, undefined> {
  const source = Symbol.asyncIterator in inputs ? closable(inputs) : undefined;
  try {
    yield* parseInGroups(pool, source?.values ?? inputs, options);
  } finally {
    source?.close();
  }
}

async function* parseInGroups<Input>(
  pool: TextPool,
  inputs: Iterable<Input> | AsyncIterable<Input>,
  options: ParseAllOptions<Input>,
): AsyncGenerator<Parsed<Input>, void, undefined> {
  const { textField = 'text', onBadRecord, signal } = options;
  const itemOf = (input: Input): Item<Input> => ({ input, text: textOf(input, textField) });
  const sizeOf = ({ text }: Item<Input>): number => ITEM_SIZE + (typeof text === 'string' ? text.length : 0);
  const work = async (items: Item<Input>[]): Promise<[Item<Input>[], ParsedTexts]> => {
    const texts = items.map(({ text }) => (typeof text === 'string' ? text : ''));
    return [items, await pool.parse(texts, options, signal)];
  };

  const groups = inGroups(inputs, itemOf, sizeOf, GROUP_SIZE);
  let index = 0;
  for await (const [items, { batch, places }] of inOrder(groups, work, pool.ahead, [signal, pool.closed])) {
    for (const [i, { input, text }] of items.entries()) {
      signal?.throwIfAborted();
      pool.checkOpen();
      const place = typeof text === 'string' ? places[i] : text;
      if (!('reason' in place)) yield { input, document: documentOf(batch, place[0], place[1]) };
      else if (onBadRecord) await onBadRecord(errorOf({ ...place, index }), input);
      else throw errorOf({ ...place, index });
      index++;
    }
    // The next group may be ready too, and a slow loop over many would starve the event loop.
    await host.nextTurn();
  }
}

function textOf<Input>(input: Input, textField: string | ((input: Input) => string)): string | Fault {
  const refusal = (expected: string, value: unknown): Fault => ({
    code: 'INVALID_DATA',
    reason: `${expected}, not ${describeValue(value)}`,
  });
  if (typeof textField === 'function') {
    try {
      const text: unknown = textField(input);
      return typeof text === 'string' ? text : refusal('textField must return a string', text);
    } catch (error) {
      return { code: 'INVALID_DATA', reason: `textField failed: ${messageOf(error)}` };
    }
  }
  if (typeof input === 'string') return input;
  if (typeof input !== 'object' || input === null) return refusal('an item must be a string or a record', input);
  if (input instanceof Uint8Array) return refusal('bytes go to stream(); an item must be a string or a record', input);
  const text = (input as Record<string, unknown>)[textField];
  return typeof text === 'string' ? text : refusal(`the field ${quote(textField)} must be a string`, text);
}
