import { type Batch, Column } from './batch.js';
import { hasBytesAt, isMissing, type Line, lineColumn } from './lines.js';

const NO_SPACE_AFTER = 'SpaceAfter=No';
const NO_SPACE_AFTER_BYTES = Buffer.from(NO_SPACE_AFTER);
const SPACES_AFTER = 'SpacesAfter=';
const ESCAPES: Readonly<Record<string, string>> = { s: ' ', t: '\t', r: '\r', n: '\n', p: '|', '\\': '\\' };
const LETTERS = Object.fromEntries(Object.entries(ESCAPES).map(([letter, character]) => [character, letter]));

/** As `SpacesAfter` and `SpacesBefore` spell them. */
export function escapeSpaces(spaces: string): string {
  return spaces.replace(/[\s|\\\p{Cc}]/gu, (character) => {
    const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
    return `\\${LETTERS[character] ?? `u${code}`}`;
  });
}

/** What MISC says follows a token. */
export function spacingAfter(batch: Batch, line: Line): string {
  if (isMissing(batch, line, Column.misc)) return ' ';
  if (saysOnlyNoSpace(batch, line)) return '';
  const items = lineColumn(batch, line, Column.misc).split('|');
  const spaces = items.find((item) => item.startsWith(SPACES_AFTER));
  if (spaces === undefined) return items.includes(NO_SPACE_AFTER) ? '' : ' ';
  return spaces
    .slice(SPACES_AFTER.length)
    .replace(/\\(?:([strnp\\])|u([\da-fA-F]{4}))/g, (_, letter: string | undefined, code: string) =>
      letter ? ESCAPES[letter] : String.fromCharCode(Number.parseInt(code, 16)),
    );
}

/** MISC without the items that only record spacing, if anything is left. */
export function miscWithoutSpacing(batch: Batch, line: Line): string | undefined {
  if (isMissing(batch, line, Column.misc) || saysOnlyNoSpace(batch, line)) return undefined;
  const items = lineColumn(batch, line, Column.misc).split('|');
  return items.filter((item) => !/^Space(After|sAfter|sBefore|sInToken)=/.test(item)).join('|') || undefined;
}

function saysOnlyNoSpace({ bytes, bounds }: Batch, line: Line): boolean {
  const start = bounds[line + Column.misc] + 1;
  return (
    bounds[line + Column.misc + 1] - start === NO_SPACE_AFTER.length && hasBytesAt(bytes, start, NO_SPACE_AFTER_BYTES)
  );
}
