// Fonts are not at hand, so widths are upper bounds for the common sans-serif ones.
import { splitChars, stringWidth } from 'tty-strings';
import { sum } from '../sum.js';

/** In ems. The first that matches counts. */
const WIDTHS: readonly (readonly [RegExp, number])[] = [
  [/[ijlI.,:;'| ]/, 0.34],
  [/[frt!()[\]/\\-]/, 0.44],
  [/[mwMW@%]/, 1],
  [/[a-z\d_"?*$]/, 0.65],
  [/[ -~]/, 0.84],
  // An emoji selector turns a narrow sign into a picture.
  [/\ufe0f/, 0.8],
  [/[\p{Mn}\p{Me}\p{Cf}]/u, 0],
  [/\ufdfd/, 8],
  [/[\p{sc=Han}\p{sc=Hangul}\u3000-\u30ff\uff01-\uff60]/u, 1.05],
  [/[ß-åç-ÿ]/, 0.65],
  [/[\p{sc=Hebrew}\p{sc=Thai}]/u, 0.75],
  [/[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Arabic}\p{sc=Devanagari}]/u, 1],
];
const OTHER_WIDTH = 1.4;

/** Signs that can be many ems wide. */
const UNBOUNDED = /[\p{sc=Cuneiform}\p{sc=Javanese}\u01c4-\u01c6\u2e3a\u2e3b\ufdfa-\ufdfd]/u;

export function emWidth(text: string): number {
  let width = 0;
  for (const character of text) width += WIDTHS.find(([kind]) => kind.test(character))?.[1] ?? OTHER_WIDTH;
  return width;
}

/** Whether the text must be squeezed to be sure that it fits its `emWidth`. */
export function mayOverflow(text: string): boolean {
  return UNBOUNDED.test(text);
}

/** The columns that the text takes in a terminal. A flag, and a narrow sign with an emoji selector, take two. */
export function terminalWidth(text: string): number {
  return sum(Array.from(splitChars(text), (glyph) => (/\p{RI}|\p{Emoji}\ufe0f/u.test(glyph) ? 2 : stringWidth(glyph))));
}
