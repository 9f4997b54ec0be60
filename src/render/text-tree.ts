// A row for each word, in sentence order. Each head has a vertical bar, and a word's row starts at its head's bar.
import type { Sentence } from '../document/sentence.js';
import { visibleLine } from './escape.js';
import { type Node, nodesOf } from './nodes.js';
import { terminalWidth } from './text-width.js';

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
  const { bars, barsByRow } = placeBars(nodes, sentence.shape.preorder);
  const columns = Math.max(...barsByRow.map((row) => row.length));
  const relations = padded(nodes.map(({ relation }) => relation));
  const tags = padded(nodes.map(({ tag }) => tag));
  const rows = nodes.map(({ form, parent, isRoot }, row) => {
    const start = parent === undefined ? (isRoot ? columns : -1) : (bars.get(parent)?.column ?? -1);
    let lines = isRoot ? '──' : '  ';
    for (let column = columns - 1; column >= 0; column--) {
      const bar = barsByRow[row][column];
      const isLine = column <= Math.max(start, bars.get(row)?.column ?? -1);
      lines += (bar ? barCharacter(bar, row, column === start) : isLine ? '─' : ' ') + (isLine ? '─' : ' ');
    }
    // The form comes last, so that neither its width nor its direction can disturb the columns.
    return `${lines} ${relations[row]}${tags[row]}${form}\n`;
  });
  return `# ${visibleLine(sentence.text)}\n${rows.join('')}\n`;
}

/** A bar stands to the left of its dependents' bars, and shares no cell with another. */
function placeBars(nodes: readonly Node[], preorder: Int32Array): { bars: Map<number, Bar>; barsByRow: Bar[][] } {
  const bars = new Map<number, Bar>();
  for (const [row, { parent }] of nodes.entries()) {
    if (parent === undefined) continue;
    const bar = bars.get(parent) ?? { row: parent, top: Math.min(row, parent), bottom: parent, column: 0 };
    bar.bottom = Math.max(bar.bottom, row);
    bars.set(parent, bar);
  }
  const barsByRow = nodes.map((): Bar[] => []);
  for (const id of preorder.toReversed()) {
    const bar = bars.get(id - 1);
    if (!bar) continue;
    const rows = barsByRow.slice(bar.top, bar.bottom + 1);
    bar.column = Math.max(...rows.map((row) => row.length));
    for (const row of rows) row[bar.column] = bar;
  }
  return { bars, barsByRow };
}

function barCharacter(bar: Bar, row: number, isDependent: boolean): string {
  const place = row === bar.top ? 0 : row === bar.bottom ? 2 : 1;
  if (row === bar.row) return '┬┼┴'[place];
  return isDependent ? '┌├└'[place] : '│';
}

function padded(texts: readonly string[]): string[] {
  const widths = texts.map(terminalWidth);
  const widest = Math.max(...widths);
  return texts.map((text, i) => (widest === 0 ? '' : text + ' '.repeat(widest - widths[i] + 2)));
}
