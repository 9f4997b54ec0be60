// A worker's part of reading: from a piece to a batch that is ready to parse, and where its documents came from.
import { type Batch, sentenceCount } from '../../core/batch/batch.js';
import { Heading, type Line, type Passage, textBatch } from '../../core/batch/passage.js';
import { documentName, type Trace } from '../../core/batch/source.js';
import { hasGivenTree } from '../../core/batch/trees.js';
import type { Document } from '../../core/document/document.js';
import { acyclicHeads } from '../../core/document/shape.js';
import { badRecordOf, type Fault, quote } from '../../core/errors.js';
import { checkLengths, type LengthLimit } from '../../core/parser/checks.js';
import type { Engine } from '../../core/parser/engine.js';
import { checkLine } from '../../core/parser/texts.js';
import { refusalAt } from '../../core/readers/reader.js';
import { type Fields, type RecordText, readRecord } from '../../core/readers/records.js';
import { type LinePiece, readLines } from '../files/lines.js';
import { salvageConllu } from './conllu-salvage.js';
import { sentenceTraces } from './conllu-stream.js';
import type { Piece } from './cutting.js';

export interface ReadSettings extends Fields {
  readonly retag?: boolean;
  /** Otherwise only the documents before the first bad one are read. */
  readonly skipsBadRecords: boolean;
  /** The default is the parser's. */
  readonly limit?: LengthLimit;
  /** Whether records are to be written back with a field added, which they must not have yet. */
  readonly extendsRecords?: boolean;
  /** Whether CoNLL-U Plus is to be written back in its own columns. */
  readonly keepsColumns?: boolean;
  /** Whether the trees of CoNLL-U and of records from `parse` are to be used, and not predicted again. */
  readonly keepsTrees?: boolean;
}

/** One that has `trees` has no text left to parse. */
type ReadRecord = RecordText & { readonly trees?: Document };

export interface Reading {
  readonly batch: Batch;
  /** One for each document. Views of a parsed batch that is given these as its `traces` know their `source`. */
  readonly traces: () => Trace[];
  /** One for each document, if they are records. */
  readonly records?: readonly ReadRecord[];
  /** The bad records, with their lines in the file. */
  readonly faults: readonly Fault[];
}

/** Throws where the input cannot be read on, even when bad records are skipped. */
export function readPiece(engine: Engine, piece: Piece, settings: ReadSettings): Reading {
  const { file } = piece;
  const { limit = engine.limit } = settings;
  switch (piece.from) {
    case 'conllu': {
      const { batch, faults } = salvageConllu(piece, settings, (read) => {
        if (settings.keepsTrees && hasOnlyTrees(read)) return;
        checkLengths(read, limit);
        engine.check(read, settings);
      });
      return { batch, faults, traces: () => sentenceTraces(batch, file) };
    }
    case 'lines':
    case 'tokens': {
      const read = ({ text, after, number }: Line): Passage & { line: number } => {
        checkLine(engine, text, piece.from as 'lines' | 'tokens', limit);
        return { text, after, heading: Heading.none, line: number };
      };
      const { good, faults } = sift(linesOf(piece), read, settings);
      return {
        batch: textBatch(good, piece.from),
        faults,
        traces: () => good.map(({ line }) => ({ source: { file, line } })),
      };
    }
    case 'jsonl': {
      const filled = linesOf(piece).filter((line) => isFault(line) || line.text.trim() !== '');
      return readRecords(filled, (line) => readRecord(line, settings), piece, settings);
    }
    case 'json':
      return readRecords(piece.items, (item) => readRecord(item, settings), piece, settings);
    case 'csv':
    case 'tsv':
      return readRecords(piece.items, (record) => record, piece, settings);
    default: {
      const { good, faults } = sift(piece.items, (paragraph) => paragraph, settings);
      const traces = (): Trace[] =>
        good.map(({ line, column, start, runs }) => ({ source: { file, line, column, start }, runs }));
      return { batch: textBatch(good, 'text'), faults, traces };
    }
  }
}

/** Refuses a tree that has a cycle, or a head that is no word. */
function hasOnlyTrees(batch: Batch): boolean {
  let trees = 0;
  for (let sentence = 0; sentence < sentenceCount(batch); sentence++) {
    if (hasGivenTree(batch, sentence) && acyclicHeads(batch, sentence)) trees++;
  }
  return trees === sentenceCount(batch);
}

function linesOf(piece: LinePiece & { readonly firstLine: number }): (Line | Fault)[] {
  return readLines(piece, piece.firstLine);
}

function readRecords<Item extends object>(
  items: readonly (Item | Fault)[],
  read: (item: Item) => RecordText,
  { file, from }: Piece,
  settings: ReadSettings,
): Reading {
  const { outputField = 'sentences', extendsRecords } = settings;
  const checked = (item: Item): ReadRecord => {
    const record = read(item);
    if (settings.keepsTrees && (from === 'jsonl' || from === 'json') && record.keys.includes(outputField)) {
      // Loaded only when it is needed, because start-up time counts.
      const { treesOfRecord } = require('./trees.js') as typeof import('./trees.js');
      const trees = treesOfRecord(record, settings, file);
      if (trees) return { ...record, text: '', trees };
    }
    if (!extendsRecords || !record.keys.includes(outputField)) return record;
    const advice = 'name another with --output-field or outputField';
    throw refusalAt(record.line, `the record already has a field ${quote(outputField)}; ${advice}`);
  };
  const { good: records, faults } = sift(items, checked, settings);
  const traces = records.map(({ line, item, id }) => ({ source: { file, line, item, id } }));
  // A line of an unnamed stream, such as a partition, says nothing of where its record came from.
  const isNamed = from !== 'jsonl' || file !== undefined || settings.idField !== undefined;
  const passages = records.map(({ text }, i) => ({
    text,
    heading: Heading.document,
    name: isNamed ? documentName(traces[i].source) : undefined,
  }));
  return { batch: textBatch(passages, 'text'), records, faults, traces: () => traces };
}

function isFault(item: object): item is Fault {
  return 'reason' in item;
}

/** Reads each item that is no fault already. One that `read` refuses is a fault at its line. */
function sift<Item extends object, Read>(
  items: readonly (Item | Fault)[],
  read: (item: Item) => Read,
  { skipsBadRecords }: ReadSettings,
): { good: Read[]; faults: Fault[] } {
  const good: Read[] = [];
  const faults: Fault[] = [];
  for (const item of items) {
    try {
      if (isFault(item)) faults.push(item);
      else good.push(read(item));
    } catch (error) {
      const fault = badRecordOf(error);
      faults.push({ ...fault, line: (item as Partial<Line>).number ?? fault.line });
    }
    if (faults.length > 0 && !skipsBadRecords) break;
  }
  return { good, faults };
}
