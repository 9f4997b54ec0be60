import { errorOf } from '../errors.js';
import { fileInput } from './input.js';
import { linePieces, readLines } from './lines.js';

/** A word on each line that is not blank. */
export async function readWordList(path: string): Promise<string[]> {
  const words: string[] = [];
  for await (const piece of linePieces(fileInput(path).chunks)) {
    for (const line of readLines(piece)) {
      if ('reason' in line) throw errorOf({ ...line, file: path, line: words.length + 1 });
      words.push(line.text.trim());
    }
  }
  return words.filter(Boolean);
}
