import { fileInput } from './input.js';
import { LineCutter } from './lines.js';
import { cutText } from './text-stream.js';

/** A word on each line that is not blank. */
export async function readWordList(path: string): Promise<string[]> {
  const groups: string[][] = [];
  for await (const lines of cutText(fileInput(path), new LineCutter(path)))
    groups.push(lines.map(({ text }) => text.trim()));
  return groups.flat().filter(Boolean);
}
