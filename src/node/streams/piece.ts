// The work that one thread does on one piece of an input: read, parse, write.
import { type Batch, sentenceCount } from '../../core/batch/batch.js';
import { Heading, type Passage, type Segmenting } from '../../core/batch/passage.js';
import { badRecordOf, type Fault } from '../../core/errors.js';
import { salvageConllu } from '../../core/formats/conllu-salvage.js';
import { writeSentencesJson } from '../../core/formats/jsonl-writer.js';
import type { OutputFormat } from '../../core/formats/names.js';
import { hasUntaggedWords } from '../../core/formats/tag-columns.js';
import type { Engine } from '../../core/parser/engine.js';
import { checkLengths, type Excess, overlongDocuments, tooLongToDraw } from '../../core/parser/length-limit.js';
import { type Line, type LinePiece, readLines } from '../files/lines.js';
import { release } from '../memory.js';
import { bytesOf, type ConlluPiece, readConlluPiece } from './conllu-stream.js';
import { type Fields, type JsonRecord, readRecord, writeRecords } from './records.js';
import { maxWordsIn, writerFor } from './writers.js';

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
    const { good, faults } = sift(piece.paragraphs, settings.skipsBadRecords);
    return { ...annotateAndWrite(engine, engine.segment(good, 'text', settings.firstId), settings), lines: 0, faults };
  }
  const lines = readLines(piece);
  if (piece.from !== 'jsonl') {
    const { batch, faults } = segmentLines(engine, lines, piece.from, settings);
    return { ...annotateAndWrite(engine, batch, settings), lines: lines.length, faults };
  }
  const { good, faults } = sift(recordsIn(lines, settings), settings.skipsBadRecords);
  const passages = good.map(({ text }) => ({ text, heading: Heading.document }));
  const extend = (batch: Batch): Buffer => writeRecords(good, writeSentencesJson(batch), settings);
  const batch = engine.segment(passages, 'text', settings.firstId);
  const written = annotateAndWrite(engine, batch, settings, settings.to === 'jsonl' ? extend : undefined);
  return { ...written, lines: lines.length, faults };
}

/** It uses the batch up. */
function annotateAndWrite(
  engine: Engine,
  batch: Batch,
  { to, retag }: PieceSettings,
  write = writerFor(to).write,
): Pick<ConvertedPiece, 'bytes' | 'numbered'> {
  const annotated = engine.annotate(batch, retag);
  const numbered = batch.source ? sentenceCount(batch) : 0;
  const bytes = write(annotated);
  release(batch, batch.source, annotated, annotated.arcs);
  return { bytes, numbered };
}

/** The parser's limit on a sentence or the output's, whichever is lower. */
function limitOf({ maxWords }: Engine, { to }: PieceSettings): [maxWords: number, excess?: Excess] {
  return maxWordsIn(to) < maxWords ? [maxWordsIn(to), tooLongToDraw] : [maxWords];
}

/** A line that proves too long is a bad record, and the others are segmented again without it. */
function segmentLines(
  engine: Engine,
  lines: readonly (Line | Fault)[],
  how: Segmenting,
  settings: PieceSettings,
): { batch: Batch; faults: Fault[] } {
  const { good, faults } = sift(lines, settings.skipsBadRecords);
  const passages = good.map(({ text, after }) => ({ text, after, heading: Heading.none }));
  const batch = engine.segment(passages, how, settings.firstId);
  const overlong = overlongDocuments(batch, ...limitOf(engine, settings));
  if (overlong.size === 0) return { batch, faults };
  const marked = [...lines];
  for (const [document, fault] of overlong) {
    const line = good[document].number;
    marked[line - 1] = { ...fault, line };
  }
  return segmentLines(engine, marked, how, settings);
}

function convertConllu(engine: Engine, piece: ConlluPiece, settings: PieceSettings): ConvertedPiece {
  const limit = limitOf(engine, settings);
  try {
    const { batch, lines, faults } = piece.isEndless
      ? { ...readConlluPiece(piece, { firstLine: 1 }), faults: [] }
      : salvageConllu(bytesOf(piece), !settings.skipsBadRecords, (read) => checkLengths(read, ...limit));
    const lacksTags = !engine.has('tag') && engine.parserReadsTags && hasUntaggedWords(batch);
    const written = annotateAndWrite(engine, batch, settings);
    release(piece);
    return { ...written, lines, faults, lacksTags };
  } catch (error) {
    return { bytes: Buffer.alloc(0), numbered: 0, lines: 0, faults: [], fatal: badRecordOf(error) };
  }
}

function* recordsIn(lines: readonly (Line | Fault)[], settings: PieceSettings): Generator<JsonRecord | Fault> {
  for (const line of lines) {
    try {
      if (isFault(line)) yield line;
      else if (line.text.trim() !== '') yield readRecord(line, settings, settings.to === 'jsonl');
    } catch (error) {
      yield badRecordOf(error);
    }
  }
}

function isFault(item: object): item is Fault {
  return 'reason' in item;
}

function sift<T extends object>(items: Iterable<T | Fault>, goesOn: boolean): { good: T[]; faults: Fault[] } {
  const good: T[] = [];
  const faults: Fault[] = [];
  for (const item of items) {
    if (isFault(item)) faults.push(item);
    else good.push(item);
    if (faults.length > 0 && !goesOn) break;
  }
  return { good, faults };
}
