import type { Batch } from '../../core/batch/batch.js';
import { badRecordOf, type Fault } from '../../core/errors.js';
import { isBlank, isComment, readConllu } from '../../core/formats/conllu-reader.js';
import { type ConlluPiece, readBoundedConllu, readConlluPiece, standardBytes } from './conllu-stream.js';

const LF = 0x0a;

export interface Salvage {
  readonly batch: Batch;
  readonly faults: readonly Fault[];
}

/** Reads the sentences that are well formed and pass `check`; unless it skips the others, only up to the first. */
export function salvageConllu(
  piece: ConlluPiece,
  { skipsBadRecords, keepsColumns }: { readonly skipsBadRecords: boolean; readonly keepsColumns?: boolean },
  check: (batch: Batch) => void,
): Salvage {
  if (piece.isEndless) return { batch: readConlluPiece(piece), faults: [] };
  const { bytes, faults: spoiled } = standardBytes(piece, keepsColumns);
  const origin = { firstLine: piece.firstLine };
  try {
    const batch = readBoundedConllu(bytes, origin);
    check(batch);
    return { batch, faults: [] };
  } catch (error) {
    badRecordOf(error);
  }
  const kept: Buffer[] = [];
  const faults: Fault[] = [];
  const reasons = new Map(spoiled.map((fault) => [fault.line, fault]));
  let { firstLine } = piece;
  for (const { sentence, lines } of sentencesIn(bytes)) {
    try {
      check(readBoundedConllu(sentence, { firstLine }));
      kept.push(sentence);
    } catch (error) {
      const fault = badRecordOf(error);
      faults.push(reasons.get(fault.line) ?? fault);
      if (!skipsBadRecords) break;
      // Blank lines are never written, and keep the numbers of the later lines true.
      kept.push(Buffer.alloc(lines, LF));
    }
    firstLine += lines;
  }
  return { batch: readConllu(Buffer.concat(kept), origin).batch, faults };
}

/** A sentence ends with the first blank line after a line that is no comment. */
function* sentencesIn(bytes: Buffer): Generator<{ sentence: Buffer; lines: number }> {
  let first = 0;
  let lines = 0;
  let hasNodes = false;
  for (let start = 0, end = bytes.indexOf(LF); end >= 0; start = end + 1, end = bytes.indexOf(LF, start)) {
    lines++;
    const blank = isBlank(bytes, start, end);
    if ((blank && hasNodes) || end + 1 === bytes.length) {
      yield { sentence: bytes.subarray(first, end + 1), lines };
      [first, lines, hasNodes] = [end + 1, 0, false];
    } else if (!blank && !isComment(bytes, start)) {
      hasNodes = true;
    }
  }
}
