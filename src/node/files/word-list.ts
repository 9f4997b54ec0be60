import { errorOf } from '../../core/errors.js';
import { MAX_WORD_LENGTH } from '../../core/parser/engine-options.js';
import { fileInput } from './input.js';
import { checkHeldSize, withoutEndlessRuns } from './input-limits.js';
import { linePieces, readLines } from './lines.js';

const MAX_LIST_BYTES = 64 << 20;

/** A word on each line that is not blank. */
export async function readWordList(path: string): Promise<string[]> {
  const input = withoutEndlessRuns(fileInput(path));
  const words: string[] = [];
  let [size, number] = [0, 1];
  for await (const piece of linePieces(input.chunks)) {
    size += piece.bytes.length;
    checkHeldSize(input, size, number, MAX_LIST_BYTES);
    for (const line of readLines(piece)) {
      if ('reason' in line) throw errorOf({ ...line, file: path, line: number });
      const word = line.text.trim();
      if (word.length > MAX_WORD_LENGTH) {
        const reason = `a word is longer than the limit of ${MAX_WORD_LENGTH} characters`;
        throw errorOf({ code: 'INVALID_DATA', reason, file: path, line: number });
      }
      if (word !== '') words.push(word);
      number++;
    }
  }
  return words;
}
