import { errorOf } from '../../core/errors.js';
import { MAX_WORD_LENGTH } from '../../core/parser/engine-options.js';
import { fileInput, type Input } from './input.js';
import { checkHeldSize, withoutEndlessRuns } from './input-limits.js';
import { linePieces, readLines } from './lines.js';

const MAX_LIST_BYTES = 64 << 20;

/** The lines of a text, a piece at a time. */
export async function* textLines(input: Input, maxBytes = Number.POSITIVE_INFINITY): AsyncGenerator<string[]> {
  let [size, number] = [0, 1];
  for await (const piece of linePieces(input.chunks)) {
    size += piece.bytes.length;
    checkHeldSize(input, size, number, maxBytes);
    yield Array.from(readLines(piece), (line) => {
      if ('reason' in line) throw errorOf({ ...line, file: input.file, line: number });
      number++;
      return line.text;
    });
  }
}

/** Spreadsheets put quotes around a cell, and double those inside it. */
export function unquoted(cell: string): string {
  return (/^"((?:[^"]|"")+)"$/.exec(cell.trim())?.[1].replaceAll('""', '"') ?? cell).trim();
}

/** A word on each line that is not blank. `faultOf` says what is wrong with one, if anything. */
export async function readWordList(path: string, faultOf?: (word: string) => string | undefined): Promise<string[]> {
  const words: string[] = [];
  let line = 0;
  for await (const lines of textLines(withoutEndlessRuns(fileInput(path)), MAX_LIST_BYTES)) {
    for (const word of lines.map(unquoted)) {
      line++;
      if (word === '') continue;
      const isLong = word.length > MAX_WORD_LENGTH;
      const reason = isLong ? `a word is longer than the limit of ${MAX_WORD_LENGTH} characters` : faultOf?.(word);
      if (reason) throw errorOf({ code: 'INVALID_DATA', reason, file: path, line });
      words.push(word);
    }
  }
  return words;
}
