import { FeatherparseError } from '../errors.js';

/** Bounds memory on input that never ends a line, a record or a block. In UTF-16 units. */
export const MAX_ITEM_LENGTH = 16 << 20;

/** Finds the items of a text that arrives in slices. What it finds never depends on where they end. */
export interface Reader<Item> {
  /** Gives what is complete so far; at the end of the text, all that is left. It throws if it cannot read on. */
  push(slice: string, isEnd: boolean): Iterable<Item>;
}

/** Where the last whole line ends. A CR at the very end may be half of a CRLF. */
export function endOfLines(text: string): number {
  return Math.max(text.lastIndexOf('\n'), text.slice(0, -1).lastIndexOf('\r')) + 1;
}

export function refusalAt(line: number, reason: string): FeatherparseError {
  return new FeatherparseError('INVALID_DATA', reason, { line });
}

export function checkItemLength(length: number, what: string, line: number, most = MAX_ITEM_LENGTH): void {
  if (length > most) throw refusalAt(line, `${what} is longer than the limit of ${most >> 20} M characters`);
}

/** The header of a table is looked for in this many rows. */
export const HEADER_ROWS = 100;
