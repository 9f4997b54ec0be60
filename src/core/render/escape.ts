import { printable } from '../errors.js';

const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** Right-to-left text is full of these marks, which hide nothing and override nothing. */
const DIRECTION_MARKS = /[\u061c\u200e\u200f]/g;

/** Spells out the characters that steer a terminal, and those that XML forbids. */
export function visible(text: string): string {
  if (!/[^ -~]/.test(text)) return text;
  return printable(text.replace(DIRECTION_MARKS, '') || text).replace(
    /[\p{Surrogate}\ufffe\uffff]/gu,
    (unit) => `\\u${unit.charCodeAt(0).toString(16)}`,
  );
}

/** A sentence's text on one line. */
export function visibleLine(text: string): string {
  return visible(text.replace(/[ \t\r\n]{2,}|[\t\r\n]/g, ' '));
}

export function escapeMarkup(text: string): string {
  return visible(text).replace(/[&<>"]/g, (character) => ENTITIES[character]);
}
