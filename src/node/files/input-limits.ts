// Bounds on a whole input, so that a small gzip file or a device cannot keep a run busy for ever, or fill its memory.
import { FeatherparseError, type Place } from '../../core/errors.js';
import type { Input } from './input.js';
import { LineCounter } from './line-counter.js';

const MAX_BLANK_BYTES = 8 << 20;
/** The rest of a longer blank run waits for its end, so that no work is spent on one that is then refused. */
const PROMPT_BLANK_BYTES = 1 << 19;
const MAX_UNBROKEN_BYTES = 32 << 20;
/** The most that one batch can index. */
const MAX_HELD_BYTES = 2000 << 20;
/** Treebanks shrink about eightfold, and word vectors threefold. Below the free size any ratio is harmless. */
const MAX_EXPANSION = 100;
const FREE_EXPANSION_BYTES = 64 << 20;

/** A little under what V8 allows. */
const MAX_MAP_SIZE = 16e6;

const SPACE = 0x20;

export const TOO_BLANK = `the input is blank for more than the limit of ${MAX_BLANK_BYTES >> 20} MB`;
const TOO_UNBROKEN = `the text has no space or line end for more than the limit of ${MAX_UNBROKEN_BYTES >> 20} MB`;

/** How many bytes at the start (`step` 1) or the end (-1) are all blank, or all not. Control characters are blank. */
function runLength(bytes: Buffer, isBlank: boolean, step: 1 | -1): number {
  const first = step > 0 ? 0 : bytes.length - 1;
  let length = 0;
  while (length < bytes.length && bytes[first + step * length] <= SPACE === isBlank) length++;
  return length;
}

/**
 * Refuses an endless run of white space. Running text has no limit on its lines, so with `isText` an endless run of
 * anything else is refused too.
 */
export function withoutEndlessRuns(input: Input, { isText = false } = {}): Input {
  async function* chunks(): AsyncGenerator<Buffer> {
    const counter = new LineCounter();
    let run = { isBlank: true, bytes: 0, line: 1 };
    const waiting: Buffer[] = [];
    for await (const chunk of input.chunks) {
      const more = runLength(chunk, run.isBlank, 1);
      run.bytes += more;
      if (run.bytes > (run.isBlank ? MAX_BLANK_BYTES : isText ? MAX_UNBROKEN_BYTES : Infinity)) {
        const place = { file: input.file, line: run.line };
        throw new FeatherparseError('INVALID_DATA', run.isBlank ? TOO_BLANK : TOO_UNBROKEN, place);
      }
      let counted = 0;
      if (more < chunk.length) {
        const isBlank = chunk[chunk.length - 1] <= SPACE;
        counted = chunk.length - runLength(chunk, isBlank, -1);
        counter.add(chunk.subarray(0, counted));
        run = { isBlank, bytes: chunk.length - counted, line: counter.line };
      }
      counter.add(chunk.subarray(counted));
      waiting.push(chunk);
      if (more < chunk.length || !run.isBlank || run.bytes <= PROMPT_BLANK_BYTES) yield* waiting.splice(0);
    }
    yield* waiting;
  }
  return { ...input, chunks: chunks() };
}

/** Node ends a process whose heap is full, so work that keeps many small objects calls this for its `count`th. */
export function checkHeap(count: number, what: string, place?: Place): void {
  if (count % 4096 !== 4095) return;
  // Loaded only when it is needed, because start-up time counts.
  const { getHeapStatistics } = require('node:v8') as typeof import('node:v8');
  const { used_heap_size: used, heap_size_limit: limit } = getHeapStatistics();
  if (used < 0.7 * limit && count < MAX_MAP_SIZE) return;
  const advice = count < MAX_MAP_SIZE ? ', or raise NODE_OPTIONS=--max-old-space-size' : '';
  throw new FeatherparseError('INVALID_DATA', `${what} is too large for memory; shorten it${advice}`, place);
}

/** For an input that is kept in memory, of which `size` bytes have come out so far, up to `line`. */
export function checkHeldSize(
  { file, bytesRead }: Omit<Input, 'chunks'>,
  size: number,
  line: number,
  most = MAX_HELD_BYTES,
): void {
  const refusal = (reason: string): FeatherparseError => new FeatherparseError('INVALID_DATA', reason, { file, line });
  if (size > most) throw refusal(`the data is larger than the limit of ${most >> 20} MB`);
  if (bytesRead && size > Math.max(FREE_EXPANSION_BYTES, MAX_EXPANSION * bytesRead())) {
    throw refusal(`the gzip data expands to more than the limit of ${MAX_EXPANSION} times its size; unpack it first`);
  }
}
