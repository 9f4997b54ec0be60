import { errorOf, type Fault, FeatherparseError } from '../../core/errors.js';
import type { InputFormat, OutputFormat } from '../../core/formats/names.js';
import { Engine } from '../../core/parser/engine.js';
import type { EngineOptions } from '../../core/parser/engine-options.js';
import { detectFormat } from '../files/detect.js';
import type { Input } from '../files/input.js';
import { withoutEndlessRuns } from '../files/input-limits.js';
import { linePieces, TEXT_PIECE_BYTES } from '../files/lines.js';
import type { Threads } from '../threads/threads.js';
import { conlluPieces } from './conllu-stream.js';
import { inOrder } from './flow.js';
import { type ConvertedPiece, drawings, type Piece } from './piece.js';
import type { Fields } from './records.js';
import { onThisThread, type Runner } from './runner.js';
import { renumberSentences } from './sentence-ids.js';
import { paragraphGroups } from './text-stream.js';

// Public as StreamOptions, so a field that is added here must be kept.
export interface Conversion extends Fields {
  /** The default goes by a file's extension, or else by the content. */
  readonly from?: InputFormat;
  /** The default is `conllu`. */
  readonly to?: OutputFormat;
  /** Of bytes without a byte order mark, such as `windows-1252`. The default is UTF-8. */
  readonly encoding?: string;
  /** Predicts tags and lemmas even where they are given. */
  readonly retag?: boolean;
  /** If given, a bad record is passed here and skipped. Otherwise it ends the run. */
  readonly onBadRecord?: (error: FeatherparseError) => void;
  readonly onWarning?: (warning: string) => void;
  readonly signal?: AbortSignal;
}

/** What the `parse` and `bench` commands take. */
export interface FileOptions extends EngineOptions, Conversion {
  readonly model: string;
  readonly threads?: Threads;
  /** Unlike `onBadRecord` alone, it makes a run of nothing but bad records fail. */
  readonly skipBadRecords?: boolean;
  readonly output?: string;
}

/** How far the results of one input have come. */
interface Position {
  readonly file?: string;
  linesBefore: number;
  hasWarned: boolean;
}

const UNTAGGED = 'some words have no UPOS and the model has no tagger, so their trees may be poor';

/**
 * Cuts the inputs into pieces, has each read, parsed and written, and yields the bytes in order. Sentences are numbered
 * through all the inputs. Before it throws for a bad record, it yields every document that came before that one.
 */
export function convert(
  where: Engine | Runner,
  inputs: Iterable<Input>,
  conversion: Conversion & Pick<FileOptions, 'skipBadRecords'>,
): AsyncGenerator<Buffer> {
  const { to = 'conllu' } = conversion;
  const parts = convertPieces(where, inputs, conversion);
  return to === 'conllu' || to === 'jsonl' ? parts : drawings().assembleDrawing(to, parts, Buffer.from);
}

async function* convertPieces(
  where: Engine | Runner,
  inputs: Iterable<Input>,
  conversion: Conversion & Pick<FileOptions, 'skipBadRecords'>,
): AsyncGenerator<Buffer> {
  const runner = where instanceof Engine ? onThisThread(where) : where;
  const { from, to = 'conllu', retag, textField, outputField, onBadRecord, onWarning, signal } = conversion;
  const settings = { to, retag, textField, outputField, skipsBadRecords: onBadRecord !== undefined };
  const pieces = piecesOf(inputs, from, runner.pieceScale * TEXT_PIECE_BYTES);
  let nextId = 1;
  let [hasSkipped, hasWritten] = [false, false];
  const work = async ([piece, position]: [Piece, Position]): Promise<[ConvertedPiece, Position, number]> => {
    // Right only if no other piece is under way.
    const firstId = nextId;
    const converted = await runner.convert(piece, { ...settings, firstId }, signal).catch((error: unknown) => {
      // A sentence that cannot be drawn has no line, but its file is known.
      const lacksFile = error instanceof FeatherparseError && error.code === 'INVALID_DATA' && !error.file;
      throw lacksFile ? new FeatherparseError(error.code, error.reason, { file: position.file }) : error;
    });
    return [converted, position, firstId];
  };

  for await (const [converted, position, firstId] of inOrder(pieces, work, runner.ahead, [signal, runner.closed])) {
    const { bytes, numbered, idEnds, lines, faults, fatal, lacksTags } = converted;
    if (bytes.length > 0) yield idEnds && firstId < nextId ? renumberSentences(bytes, idEnds, firstId, nextId) : bytes;
    if (lacksTags && !position.hasWarned) {
      position.hasWarned = true;
      onWarning?.(position.file ? `${position.file}: ${UNTAGGED}` : UNTAGGED);
    }
    for (const fault of faults) {
      if (!onBadRecord) throw errorAt(position, fault);
      await onBadRecord(errorAt(position, fault));
    }
    if (fatal) throw errorAt(position, fatal);
    nextId += numbered;
    position.linesBefore += lines;
    hasSkipped ||= faults.length > 0;
    hasWritten ||= bytes.length > 0;
  }
  if (conversion.skipBadRecords && hasSkipped && !hasWritten)
    throw new FeatherparseError('INVALID_DATA', 'every record was bad, so there is nothing to write');
}

function errorAt({ file, linesBefore }: Position, fault: Fault): FeatherparseError {
  return errorOf({ ...fault, file, line: linesBefore + (fault.line ?? 1) });
}

async function* piecesOf(
  inputs: Iterable<Input>,
  format: InputFormat | undefined,
  textBytes: number,
): AsyncGenerator<[Piece, Position]> {
  for (const given of inputs) {
    const { format: from, input } = format ? { format, input: given } : await detectFormat(given);
    const position = { file: input.file, linesBefore: 0, hasWarned: false };
    if (from === 'conllu') {
      for await (const piece of conlluPieces(input)) yield [{ from, ...piece }, position];
    } else if (from === 'text') {
      const { chunks } = withoutEndlessRuns(input, { isText: true });
      for await (const paragraphs of paragraphGroups(chunks, textBytes)) yield [{ from, paragraphs }, position];
    } else {
      const { chunks } = withoutEndlessRuns(input);
      for await (const piece of linePieces(chunks, textBytes)) yield [{ from, ...piece }, position];
    }
  }
}
