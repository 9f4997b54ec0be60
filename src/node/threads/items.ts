import { inspect } from 'node:util';
import { type Document, documentOf } from '../../core/document/document.js';
import { errorOf, type Fault, type FeatherparseError, messageOf, quote } from '../../core/errors.js';
import type { ParsedTexts, ParseOptions } from '../../core/parser/texts.js';
import { TEXT_PIECE_BYTES } from '../files/lines.js';
import { closable } from '../streams/abort.js';
import { inGroups, inOrder } from '../streams/flow.js';
import type { WorkerPool } from './worker-pool.js';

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

/** Parses items in groups on the pool's threads, and yields them in order. */
export async function* parseItems<Input>(
  pool: WorkerPool,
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
  pool: WorkerPool,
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

  const groups = inGroups(inputs, itemOf, sizeOf, TEXT_PIECE_BYTES);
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
    await new Promise(setImmediate);
  }
}

function textOf<Input>(input: Input, textField: string | ((input: Input) => string)): string | Fault {
  const refusal = (expected: string, value: unknown): Fault => {
    const found = inspect(value, { depth: 0, maxArrayLength: 5, maxStringLength: 40, breakLength: Infinity });
    return { code: 'INVALID_DATA', reason: `${expected}, not ${found.slice(0, 200)}` };
  };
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
