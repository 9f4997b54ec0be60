import { documentName } from '../../core/batch/source.js';
import { errorOf, FeatherparseError } from '../../core/errors.js';
import { inOrder } from '../../core/flow/flow.js';
import { opensDocument } from '../../core/formats/content.js';
import type { InputFormat, OutputFormat } from '../../core/formats/names.js';
import { Engine } from '../../core/parser/engine.js';
import type { EngineOptions } from '../../core/parser/engine-options.js';
import type { Fields } from '../../core/readers/records.js';
import type { Input } from '../files/input.js';
import { TEXT_PIECE_BYTES } from '../files/lines.js';
import type { Query } from '../search/matches.js';
import type { Threads } from '../threads/threads.js';
import { inFile, type Piece, piecesOf } from './cutting.js';
import { type ConvertedPiece, showsSource } from './piece.js';
import { onThisThread, type Runner } from './runner.js';
import { renumberSentences } from './sentence-ids.js';
import { assemble } from './writers.js';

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

export interface Run extends Conversion, Pick<FileOptions, 'skipBadRecords' | 'output'> {
  /** Whether the output says which file each document is from, whatever its format. */
  readonly namesFiles?: boolean;
}

type Searching = Run & { readonly query: Query };

/** Records have a `# newdoc` each. */
const ONE_DOCUMENT_FORMATS: readonly InputFormat[] = ['text', 'lines', 'tokens', 'markdown', 'html'];
const UNTAGGED = 'some words have no UPOS and the model has no tagger, so their trees may be poor';

/**
 * Cuts the inputs into pieces, has each read, parsed and written, and yields the bytes in order. Sentences are numbered
 * through all the inputs. Before it throws for a bad record, it yields every document that came before that one.
 */
export function convert(where: Engine | Runner, inputs: readonly Input[], run: Run): AsyncGenerator<Buffer> {
  const runner = where instanceof Engine ? onThisThread(where) : where;
  return assemble(run.to ?? 'conllu', convertPieces(runner, inputs, run), run.output);
}

/** What is written for each piece; in a search, the text of each of its matches. */
export function convertPieces(
  runner: Runner,
  inputs: readonly Input[],
  run: Searching,
): AsyncGenerator<readonly string[]>;
export function convertPieces(runner: Runner, inputs: readonly Input[], run: Run): AsyncGenerator<Buffer>;
export async function* convertPieces(
  runner: Runner,
  inputs: readonly Input[],
  run: Partial<Searching>,
): AsyncGenerator<Buffer | readonly string[]> {
  const {
    to = 'conllu',
    namesFiles = false,
    retag,
    textField,
    idField,
    outputField,
    onBadRecord,
    onWarning,
    signal,
  } = run;
  const settings = {
    to,
    namesFiles,
    joinsFiles: inputs.length > 1,
    retag,
    textField,
    idField,
    outputField,
    query: run.query,
    skipsBadRecords: onBadRecord !== undefined,
  };
  const pieces = piecesOf(inputs, { ...run, keepsFields: to === 'jsonl' }, runner.pieceScale * TEXT_PIECE_BYTES);
  let nextId = 1;
  let hasSkipped = false;
  // The last input to have been written, and the last to have been warned of.
  let written: Input | undefined;
  let warned: Input | undefined;
  let hasOtherFormats = false;
  // CoNLL-U keeps its bytes, unless its sentences would then belong to another file's document.
  const needsHeading = (from: InputFormat, bytes: Buffer): boolean =>
    from === 'conllu'
      ? hasOtherFormats && !opensDocument(bytes.toString('latin1', 0, bytes.indexOf('\n\n')))
      : ONE_DOCUMENT_FORMATS.includes(from) && showsSource(from, namesFiles);
  const work = async ([piece, input]: [Piece, Input]): Promise<
    [ConvertedPiece, Input, number, InputFormat, string?]
  > => {
    // Right only if no other piece is under way.
    const firstId = nextId;
    const { from, file } = piece;
    const converted = await runner.convert(piece, { ...settings, firstId }, signal).catch((error: unknown) => {
      throw inFile(error, input.file);
    });
    return [converted, input, firstId, from, file];
  };

  for await (const [converted, input, firstId, from, name] of inOrder(pieces, work, runner.ahead, [
    signal,
    runner.closed,
  ])) {
    const { bytes, numbered, idEnds, faults, fatal, lacksTags } = converted;
    const { file } = input;
    if (converted.matches) {
      written = input;
      yield converted.matches;
    } else if (bytes.length > 0) {
      if (to === 'conllu' && written !== input && needsHeading(from, bytes))
        yield Buffer.from(`# newdoc id = ${documentName({ file: name, line: 1, start: 0 })}\n`);
      hasOtherFormats ||= from !== 'conllu';
      written = input;
      yield idEnds && firstId < nextId ? renumberSentences(bytes, idEnds, firstId, nextId) : bytes;
    }
    if (lacksTags && warned !== input) {
      warned = input;
      onWarning?.(file ? `${file}: ${UNTAGGED}` : UNTAGGED);
    }
    for (const fault of faults) {
      if (!onBadRecord) throw errorOf({ ...fault, file });
      await onBadRecord(errorOf({ ...fault, file }));
    }
    if (fatal) throw errorOf({ ...fatal, file });
    nextId += numbered;
    hasSkipped ||= faults.length > 0;
  }
  if (run.skipBadRecords && hasSkipped && !written)
    throw new FeatherparseError('INVALID_DATA', 'every record was bad, so there is nothing to write');
}
