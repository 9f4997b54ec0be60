import type { Batch } from '../batch/batch.js';
import { documentsOf } from '../document/document.js';
import type { Sentence } from '../document/sentence.js';
import type { DrawingFormat } from '../formats/names.js';
import { HTML_FOOTER, HTML_HEADER, htmlFigure } from './html.js';
import { SvgStack, svgFigure } from './svg.js';
import { textTree } from './text-tree.js';

/** A figure needs nothing from other sentences, so any thread may draw it. */
export const FIGURES: Record<DrawingFormat, (sentence: Sentence) => string> = {
  tree: textTree,
  svg: (sentence) => svgFigure(sentence),
  html: (sentence) => htmlFigure(sentence),
};

export { htmlFigure } from './html.js';
export { MAX_DRAWN_WORDS } from './nodes.js';

/** The figures of all its sentences. */
export function drawBatch(batch: Batch, format: DrawingFormat): string[] {
  return documentsOf(batch).flatMap(({ sentences }) => sentences.map(FIGURES[format]));
}

/** One file from its figures. */
export function joinFigures(format: DrawingFormat, figures: readonly string[]): string {
  if (format !== 'svg') return format === 'html' ? HTML_HEADER + figures.join('') + HTML_FOOTER : figures.join('');
  const stack = new SvgStack();
  for (const figure of figures) stack.add(new TextEncoder().encode(figure));
  return stack.end();
}

/** The same from a stream of UTF-8, in parts that each hold whole figures. Nothing goes out before the first part. */
export async function* assembleDrawing<Bytes extends Uint8Array>(
  format: DrawingFormat,
  parts: AsyncIterable<Bytes>,
  encode: (text: string) => Bytes,
): AsyncGenerator<Bytes> {
  const stack = format === 'svg' ? new SvgStack() : undefined;
  let header = format === 'html' ? HTML_HEADER : '';
  for await (const part of parts) {
    if (header) yield encode(header);
    header = '';
    if (stack) stack.add(part);
    else if (part.length > 0) yield part;
  }
  if (format !== 'tree') yield encode(stack?.end() ?? header + HTML_FOOTER);
}
