// The work that one thread does on one piece of an input: read, parse, write.
import { Layer } from '../../core/batch/batch.js';
import { hasUntaggedWords } from '../../core/batch/columns.js';
import { documentsOf } from '../../core/document/document.js';
import { badRecordOf, type Fault } from '../../core/errors.js';
import { withDeclaredColumns } from '../../core/formats/conllu-plus.js';
import { type InputFormat, isDrawing, type OutputFormat } from '../../core/formats/names.js';
import type { LengthLimit } from '../../core/parser/checks.js';
import type { Engine } from '../../core/parser/engine.js';
import { asBuffer } from '../files/decode.js';
import type { Query } from '../search/matches.js';
import { bytesOf } from './conllu-stream.js';
import type { Piece } from './cutting.js';
import { type Reading, type ReadSettings, readPiece } from './reading.js';
import { drawings, jsonLines, tables } from './writers.js';

export interface PieceSettings extends Omit<ReadSettings, 'limit' | 'extendsRecords' | 'keepsColumns' | 'keepsTrees'> {
  readonly to: OutputFormat;
  /** Whether the run has several files, a folder, or a stream that was given a name. */
  readonly namesFiles: boolean;
  readonly joinsFiles: boolean;
  /** The number of the first sentence of raw text. */
  readonly firstId: number;
  /** In place of writing the trees, search them. */
  readonly query?: Query;
}

export interface ConvertedPiece {
  readonly bytes: Buffer;
  /** In a search, the text of each match, unless the piece has no good document. */
  readonly matches?: readonly string[];
  /** How many sentences were given a number. */
  readonly numbered: number;
  /** From a worker, where those numbers are in CoNLL-U, so that they can be corrected. */
  readonly idEnds?: Int32Array;
  readonly faults: readonly Fault[];
  /** Set where the input cannot be read on, even when bad records are skipped. */
  readonly fatal?: Fault;
  /** Whether words went to the parser without the tags that it reads. */
  readonly lacksTags?: boolean;
}

const PLAIN_FORMATS: readonly InputFormat[] = ['text', 'lines', 'tokens', 'conllu', 'jsonl'];

/** One plain input comes out in its own order with nothing left out, so it needs no word on its source. */
export function showsSource(from: InputFormat, namesFiles: boolean): boolean {
  return namesFiles || !PLAIN_FORMATS.includes(from);
}

/** The piece's bytes must not be used again. */
export function convertPiece(engine: Engine, piece: Piece, settings: PieceSettings): ConvertedPiece {
  const { to, joinsFiles, query, retag } = settings;
  // Files may differ in their columns, and one output cannot.
  const keepsColumns = to === 'conllu' && !joinsFiles && !query;
  let reading: Reading;
  try {
    reading = readPiece(engine, piece, {
      ...settings,
      limit: limitOf(engine, to),
      extendsRecords: to === 'jsonl',
      keepsColumns,
      keepsTrees: query && !retag,
    });
  } catch (error) {
    return { bytes: Buffer.alloc(0), numbered: 0, faults: [], fatal: badRecordOf(error) };
  }
  const { batch, faults } = reading;
  const lacksTags = (engine.needs & ~engine.adds & Layer.tags) !== 0 && hasUntaggedWords(batch);
  if (query) {
    // Loaded only when it is needed, because start-up time counts.
    const { searchPiece } = require('../search/piece.js') as typeof import('../search/piece.js');
    const isEmpty = (batch.texts ?? batch.forms).length === 0;
    const matches = isEmpty ? undefined : searchPiece(engine, reading, query, settings);
    return { bytes: Buffer.alloc(0), matches, numbered: 0, faults, lacksTags };
  }
  if (to !== 'conllu')
    return { bytes: write(engine, piece, reading, { ...settings, to }), numbered: 0, faults, lacksTags };
  const printed = engine.print(batch, { ...settings, to });
  let bytes = asBuffer(printed.bytes);
  if (keepsColumns && piece.from === 'conllu' && piece.columns)
    bytes = Buffer.from(withDeclaredColumns(bytes.toString(), bytesOf(piece).toString(), piece.columns));
  return { bytes, numbered: batch.texts ? printed.sentences : 0, faults, lacksTags };
}

function write(
  engine: Engine,
  { from }: Piece,
  { batch, traces, records }: Reading,
  settings: PieceSettings & { readonly to: Exclude<OutputFormat, 'conllu'> },
): Buffer {
  const { to, retag, outputField = 'sentences' } = settings;
  if (isDrawing(to)) {
    const figures = drawings().drawBatch(engine.run(batch, settings), to);
    return Buffer.concat(figures.map((figure) => Buffer.from(figure)));
  }
  if (to !== 'jsonl')
    return asBuffer(
      tables().tableRows(documentsOf({ ...engine.run(batch, settings), traces: traces() }), to, from === 'conllu'),
    );
  const sources = showsSource(from, settings.namesFiles) ? traces() : undefined;
  const lines = asBuffer(engine.print(batch, { to: records ? 'sentences' : 'jsonl', retag }).bytes);
  if (records) return jsonLines().extendRecords(records, lines, outputField, sources);
  return sources ? jsonLines().withSources(lines, sources, batch.texts) : lines;
}

/** The parser's limit on a sentence or the drawing's, whichever is lower. */
function limitOf({ limit }: Engine, to: OutputFormat): LengthLimit {
  if (!isDrawing(to)) return limit;
  const maxWords = drawings().MAX_DRAWN_WORDS;
  return maxWords < limit.maxWords ? { maxWords, excess: `; at most ${maxWords} can be drawn` } : limit;
}
