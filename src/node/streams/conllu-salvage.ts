import type { Batch } from '../../core/batch/batch.js';
import { badRecordOf, type Fault } from '../../core/errors.js';
import { isBlank, isComment, readConllu } from '../../core/formats/conllu-reader.js';
import { readBoundedConllu } from './conllu-stream.js';

const LF = 0x0a;

export interface Salvage {
  readonly batch: Batch;
  readonly lines: number;
  readonly faults: readonly Fault[];
}

/**
 * Reads the sentences that are well formed and pass `check`, or with `stopsAtFault` those before the first that is bad.
 */
export function salvageConllu(bytes: Buffer, stopsAtFault: boolean, check?: (batch: Batch) => void): Salvage {
  try {
    const whole = readBoundedConllu(bytes, { firstLine: 1 });
    check?.(whole.batch);
    return { ...whole, faults: [] };
  } catch (error) {
    badRecordOf(error);
  }
  const kept: Buffer[] = [];
  const faults: Fault[] = [];
  let firstLine = 1;
  for (const { sentence, lines } of sentencesIn(bytes)) {
    try {
      const { batch } = readBoundedConllu(sentence, { firstLine });
      check?.(batch);
      kept.push(sentence);
    } catch (error) {
      faults.push(badRecordOf(error));
      if (stopsAtFault) break;
      // Blank lines are never written, and keep the numbers of the later lines true.
      kept.push(Buffer.alloc(lines, LF));
    }
    firstLine += lines;
  }
  return { ...readConllu(Buffer.concat(kept), { firstLine: 1 }), faults };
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
