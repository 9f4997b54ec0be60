// A row for each word, in sentence order. Each head has a vertical bar, and a word's row starts at its head's bar.
import type { Sentence } from '../document/sentence.js';
import { visibleLine } from './escape.js';
import { type Node, nodesOf } from './nodes.js';
import { terminalWidth } from './text-width.js';

/** A longer label pushes only its own row aside. */
const MAX_PADDED_WIDTH = 80;
const [BLANK, LINE] = [0x20, 0x2500];
const UTF16 = new TextDecoder('utf-16le');

interface Bar {
  /** The head's row, and the first and last rows that the bar touches. */
  readonly row: number;
  top: number;
  bottom: number;
  /** Counted leftwards from the labels. */
  column: number;
}

export function textTree(sentence: Sentence): string {
  const nodes = nodesOf(sentence);
  const { bars, barsByRow, columns } = placeBars(nodes, sentence.shape.preorder);
  // A deep tree has thousands of columns of two characters, too many to add to a string one by one.
  const lines = new Uint16Array(2 * (columns + 1));
  const offsetOf = (column: number): number => 2 * (columns - column);
  const relations = padded(nodes.map(({ relation }) => relation));
  const tags = padded(nodes.map(({ tag }) => tag));
  const rows = nodes.map(({ form, parent, isRoot }, row) => {
    const start = parent === undefined ? (isRoot ? columns : -1) : (bars.get(parent)?.column ?? -1);
    lines.fill(BLANK).fill(LINE, offsetOf(Math.max(start, bars.get(row)?.column ?? -1)));
    for (const bar of barsByRow[row]) {
      lines[offsetOf(bar.column)] = barCharacter(bar, row, bar.column === start).charCodeAt(0);
    }
    // The form comes last, so that neither its width nor its direction can disturb the columns.
    return `${UTF16.decode(lines)} ${relations[row]}${tags[row]}${form}\n`;
  });
  return `# ${visibleLine(sentence.text)}\n${rows.join('')}\n`;
}

/** A bar stands to the left of its dependents' bars, and shares no cell with another. */
function placeBars(
  nodes: readonly Node[],
  preorder: Int32Array,
): { bars: Map<number, Bar>; barsByRow: Bar[][]; columns: number } {
  const bars = new Map<number, Bar>();
  for (const [row, { parent }] of nodes.entries()) {
    if (parent === undefined) continue;
    const bar = bars.get(parent) ?? { row: parent, top: Math.min(row, parent), bottom: parent, column: 0 };
    bar.bottom = Math.max(bar.bottom, row);
    bars.set(parent, bar);
  }
  const barsByRow = nodes.map((): Bar[] => []);
  let columns = 0;
  for (const id of preorder.toReversed()) {
    const bar = bars.get(id - 1);
    if (!bar) continue;
    const rows = barsByRow.slice(bar.top, bar.bottom + 1);
    for (const row of rows) bar.column = Math.max(bar.column, (row.at(-1)?.column ?? -1) + 1);
    for (const row of rows) row.push(bar);
    columns = Math.max(columns, bar.column + 1);
  }
  return { bars, barsByRow, columns };
}

function barCharacter(bar: Bar, row: number, isDependent: boolean): string {
  const place = row === bar.top ? 0 : row === bar.bottom ? 2 : 1;
  if (row === bar.row) return '┬┼┴'[place];
  return isDependent ? '┌├└'[place] : '│';
}

function padded(texts: readonly string[]): string[] {
  const widths = texts.map(terminalWidth);
  const widest = Math.min(MAX_PADDED_WIDTH, Math.max(...widths));
  return texts.map((text, i) => (widest === 0 ? '' : text + ' '.repeat(Math.max(0, widest - widths[i]) + 2)));
}
