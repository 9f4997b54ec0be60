import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { Parser, StreamOptions } from '../../src/index.js';

/** What the parser's stream makes of an input. */
export async function streamed(parser: Parser, input: string | Buffer, options: StreamOptions): Promise<string> {
  return (await buffer(Readable.from([input]).pipe(parser.stream(options)))).toString();
}

export function jsonLines(output: string) {
  return output
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** What a reader finds in a text that it is given in slices of this length. */
export function readInSlices<Item>(
  reader: { push(slice: string, isEnd: boolean): Iterable<Item> },
  text: string,
  length = Infinity,
): Item[] {
  const items: Item[] = [];
  for (let at = 0; at < text.length; at += length) items.push(...reader.push(text.slice(at, at + length), false));
  return [...items, ...reader.push('', true)];
}
