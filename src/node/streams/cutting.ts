// The main thread's part of reading: it cuts inputs of any format into pieces that any thread can read.
import type { Paragraph } from '../../core/batch/passage.js';
import { errorOf, type Fault, FeatherparseError, faultOf } from '../../core/errors.js';
import type { InputFormat } from '../../core/formats/names.js';
import type { JsonItem } from '../../core/readers/json.js';
import type { Reader } from '../../core/readers/reader.js';
import type { Fields, RecordText } from '../../core/readers/records.js';
import { declaredEncodingAdvice } from '../files/decode.js';
import { detectFormat } from '../files/detect.js';
import { type Input, STANDARD_INPUT } from '../files/input.js';
import { withoutEndlessRuns } from '../files/input-limits.js';
import { LineCounter } from '../files/line-counter.js';
import { type LinePiece, linePieces } from '../files/lines.js';
import { type ConlluPiece, conlluPieces } from './conllu-stream.js';
import { paragraphGroups, textSlices } from './text-stream.js';

/** Whole documents of one input, which know their lines. */
type Content =
  | ({ readonly from: 'conllu' } & ConlluPiece)
  | ({ readonly from: 'lines' | 'tokens' | 'jsonl'; readonly firstLine: number } & LinePiece)
  | { readonly from: 'json'; readonly items: readonly JsonItem[] }
  | { readonly from: 'csv' | 'tsv'; readonly items: readonly (RecordText | Fault)[] }
  | { readonly from: 'text' | 'markdown' | 'html'; readonly items: readonly (Paragraph | Fault)[] };

export type Piece = Content & {
  /** None for standard input. */
  readonly file?: string;
};

export interface Cutting extends Fields {
  readonly from?: InputFormat;
  /** Whether the columns of CSV other than the text and the id are wanted. */
  readonly keepsFields?: boolean;
}

/** A reader that had to hold much text gives all its items at once, and parsing them together would take much memory. */
const MAX_GROUP_LENGTH = 1 << 20;
/** Even an empty item takes as much memory as text of this length. */
const ITEM_LENGTH = 32;

/** Each piece has about `size` bytes of text, and comes with its input. */
export async function* piecesOf(
  inputs: Iterable<Input>,
  cutting: Cutting,
  size: number,
): AsyncGenerator<[Piece, Input]> {
  for (const given of inputs) {
    const { format, input } = cutting.from
      ? { format: cutting.from, input: given }
      : await detectFormat(given, cutting.textField);
    const file = input.file === STANDARD_INPUT ? undefined : input.file;
    try {
      for await (const content of contentsOf(input, format, cutting, size)) yield [{ ...content, file }, given];
    } catch (error) {
      throw inFile(error, input.file);
    }
  }
}

/** Readers and writers know an error's line at most. */
export function inFile(error: unknown, file: string | undefined): unknown {
  const lacksFile = error instanceof FeatherparseError && error.code === 'INVALID_DATA' && !error.file;
  return lacksFile ? errorOf({ ...faultOf(error), file }) : error;
}

/** A format's library is loaded only when it is needed, because start-up time counts. */
async function* contentsOf(input: Input, from: InputFormat, cutting: Cutting, size: number): AsyncGenerator<Content> {
  if (from === 'conllu') {
    for await (const piece of conlluPieces(input)) yield { from, ...piece };
    return;
  }
  const { chunks } = withoutEndlessRuns(input, { isText: from === 'text' });
  const slices = textSlices(chunks, size);
  if (from === 'text') {
    for await (const items of paragraphGroups(chunks, size)) yield { from, items };
  } else if (from === 'json') {
    const { JsonCutter } = await import('../../core/readers/json.js');
    for await (const items of groupsOf(slices, new JsonCutter(cutting.textField))) yield { from, items };
  } else if (from === 'csv' || from === 'tsv') {
    const { CsvReader } = await import('../../core/readers/csv.js');
    const reader = new CsvReader(from === 'csv' ? ',' : '\t', cutting, cutting.keepsFields === true);
    for await (const items of groupsOf(slices, reader)) yield { from, items };
  } else if (from === 'markdown') {
    const { MarkdownReader } = await import('../../core/readers/markdown.js');
    for await (const items of groupsOf(slices, new MarkdownReader())) yield { from, items };
  } else if (from === 'html') {
    const { HtmlReader } = await import('../../core/readers/html.js');
    const html = textSlices(chunks, size, declaredEncodingAdvice);
    for await (const items of groupsOf(html, new HtmlReader())) yield { from, items };
  } else {
    const counter = new LineCounter();
    for await (const piece of linePieces(chunks, size)) {
      const firstLine = counter.line;
      counter.add(piece.isEndless ? Buffer.from('\r\n') : piece.bytes);
      yield { from, firstLine, ...piece };
    }
  }
}

/** A failure comes after the items before it. */
async function* groupsOf<Item extends { readonly text: string } | Fault>(
  slices: AsyncIterable<string>,
  reader: Reader<Item>,
): AsyncGenerator<Item[]> {
  function* group(slice: string, isEnd: boolean): Generator<Item[]> {
    const items: Item[] = [];
    let length = 0;
    try {
      for (const item of reader.push(slice, isEnd)) {
        items.push(item);
        length += ITEM_LENGTH + ('text' in item ? item.text.length : 0);
        if (length < MAX_GROUP_LENGTH) continue;
        length = 0;
        yield items.splice(0);
      }
    } finally {
      if (items.length > 0) yield items;
    }
  }
  for await (const slice of slices) yield* group(slice, false);
  yield* group('', true);
}
