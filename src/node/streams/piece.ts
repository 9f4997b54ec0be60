// The work that one thread does on one piece of an input: read, parse, write.
import { type Batch, Layer } from '../../core/batch/batch.js';
import { hasUntaggedWords } from '../../core/batch/columns.js';
import { Heading, type Line, type Passage, type Segmenting, textBatch } from '../../core/batch/passage.js';
import { badRecordOf, type Fault } from '../../core/errors.js';
import type { OutputFormat } from '../../core/formats/names.js';
import { checkLengths, type LengthLimit } from '../../core/parser/checks.js';
import type { Engine } from '../../core/parser/engine.js';
import { checkLine } from '../../core/parser/texts.js';
import { type LinePiece, readLines } from '../files/lines.js';
import { salvageConllu } from './conllu-salvage.js';
import { bytesOf, type ConlluPiece, readConlluPiece } from './conllu-stream.js';
import { type Fields, readRecord, writeRecords } from './records.js';

/** Whole documents of one input. */
export type Piece =
  | ({ readonly from: 'conllu' } & ConlluPiece)
  | ({ readonly from: 'lines' | 'tokens' | 'jsonl' } & LinePiece)
  | { readonly from: 'text'; readonly paragraphs: readonly (Passage | Fault)[] };

export interface PieceSettings extends Fields {
  readonly to: OutputFormat;
  readonly retag?: boolean;
  /** Otherwise only the documents before the first bad one are written. */
  readonly skipsBadRecords: boolean;
  /** The number of the first sentence of raw text. */
  readonly firstId: number;
}

export interface ConvertedPiece {
  readonly bytes: Buffer;
  /** How many sentences were given a number. */
  readonly numbered: number;
  /** From a worker, where those numbers are in CoNLL-U, so that they can be corrected. */
  readonly idEnds?: Int32Array;
  /** How far to move the line count. Faults count their lines from the start of the piece; in text, of the input. */
  readonly lines: number;
  readonly faults: readonly Fault[];
  /** Set where the input cannot be read on, even when bad records are skipped. */
  readonly fatal?: Fault;
  /** Whether words went to the parser without the tags that it reads. */
  readonly lacksTags?: boolean;
}

/** The piece's bytes must not be used again. */
export function convertPiece(engine: Engine, piece: Piece, settings: PieceSettings): ConvertedPiece {
  if (piece.from === 'conllu') return convertConllu(engine, piece, settings);
  if (piece.from === 'text') {
    const { good, faults } = sift(piece.paragraphs, (passage) => passage, settings);
    return { ...write(engine, textBatch(good, 'text'), settings), lines: 0, faults };
  }
  const lines = readLines(piece);
  if (piece.from === 'jsonl') return { ...convertRecords(engine, lines, settings), lines: lines.length };
  const limit = limitOf(engine, settings);
  const passageOf = ({ text, after }: Line): Passage => {
    checkLine(engine, text, piece.from as Segmenting, limit);
    return { text, after, heading: Heading.none };
  };
  const { good, faults } = sift(lines, passageOf, settings);
  return { ...write(engine, textBatch(good, piece.from), settings), lines: lines.length, faults };
}

/** Loaded only when it is needed, because start-up time counts. */
export function drawings(): typeof import('../../core/render/formats.js') {
  return require('../../core/render/formats.js');
}

function write(engine: Engine, batch: Batch, settings: PieceSettings): Pick<ConvertedPiece, 'bytes' | 'numbered'> {
  const { to, retag, firstId } = settings;
  if (to !== 'conllu' && to !== 'jsonl') {
    const figures = drawings().drawBatch(engine.run(batch, settings), to);
    return { bytes: Buffer.concat(figures.map((figure) => Buffer.from(figure))), numbered: 0 };
  }
  const { bytes, sentences } = engine.print(batch, { to, retag, firstId });
  return { bytes: asBuffer(bytes), numbered: batch.texts ? sentences : 0 };
}

/** The parser's limit on a sentence or the drawing's, whichever is lower. */
function limitOf({ limit }: Engine, { to }: PieceSettings): LengthLimit {
  if (to === 'conllu' || to === 'jsonl') return limit;
  const maxWords = drawings().MAX_DRAWN_WORDS;
  return maxWords < limit.maxWords ? { maxWords, excess: `; at most ${maxWords} can be drawn` } : limit;
}

function convertRecords(
  engine: Engine,
  lines: readonly (Line | Fault)[],
  settings: PieceSettings,
): Omit<ConvertedPiece, 'lines'> {
  const extendsRecords = settings.to === 'jsonl';
  const filled = lines.filter((line) => isFault(line) || line.text.trim() !== '');
  const { good, faults } = sift(filled, (line) => readRecord(line, settings, extendsRecords), settings);
  const passages = good.map(({ text }) => ({ text, heading: Heading.document }));
  const batch = textBatch(passages, 'text');
  if (!extendsRecords) return { ...write(engine, batch, settings), faults };
  const { bytes } = engine.print(batch, { to: 'sentences', retag: settings.retag });
  return { bytes: writeRecords(good, asBuffer(bytes), settings), numbered: 0, faults };
}

function convertConllu(engine: Engine, piece: ConlluPiece, settings: PieceSettings): ConvertedPiece {
  const limit = limitOf(engine, settings);
  const check = (batch: Batch): void => {
    checkLengths(batch, limit);
    engine.check(batch, settings);
  };
  try {
    const { batch, lines, faults } = piece.isEndless
      ? { ...readConlluPiece(piece, { firstLine: 1 }), faults: [] }
      : salvageConllu(bytesOf(piece), !settings.skipsBadRecords, check);
    const lacksTags = (engine.needs & ~engine.adds & Layer.tags) !== 0 && hasUntaggedWords(batch);
    return { ...write(engine, batch, settings), lines, faults, lacksTags };
  } catch (error) {
    return { bytes: Buffer.alloc(0), numbered: 0, lines: 0, faults: [], fatal: badRecordOf(error) };
  }
}

function isFault(item: object): item is Fault {
  return 'reason' in item;
}

/** Reads each item that is no fault already. One that `read` refuses is a fault at its line. */
function sift<Item extends object, Read>(
  items: readonly (Item | Fault)[],
  read: (item: Item) => Read,
  { skipsBadRecords }: PieceSettings,
): { good: Read[]; faults: Fault[] } {
  const good: Read[] = [];
  const faults: Fault[] = [];
  for (const item of items) {
    try {
      if (isFault(item)) faults.push(item);
      else good.push(read(item));
    } catch (error) {
      faults.push({ ...badRecordOf(error), line: (item as Partial<Line>).number });
    }
    if (faults.length > 0 && !skipsBadRecords) break;
  }
  return { good, faults };
}

/** The same memory. A Buffer arrives from another thread as a plain Uint8Array. */
export function asBuffer({ buffer, byteOffset, length }: Uint8Array): Buffer {
  return Buffer.from(buffer, byteOffset, length);
}
