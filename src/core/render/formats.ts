import type { Batch } from '../batch/batch.js';
import { documentsOf } from '../document/document.js';
import type { Sentence } from '../document/sentence.js';
import type { DrawingFormat } from '../formats/names.js';
import { HTML_FOOTER, HTML_HEADER, htmlFigure } from './html.js';
import { SvgStack, svgFigure } from './svg.js';
import { textTree } from './text-tree.js';

/** Makes one file of what `write` gave, taken in order. Each method returns the bytes that can go out now. */
export interface Assembly {
  /** The first call also gives the header. An SVG file starts with its size, so it gives nothing until `end`. */
  add(part: Buffer): Buffer;
  /** The footer, and anything that was held back. */
  end(): Buffer;
}

export interface DrawingWriter {
  /** Needs nothing from other batches, so it may run on any thread. */
  write(batch: Batch): Buffer;
  writeSentences(sentences: readonly Sentence[]): Buffer;
  /** One for each output file. */
  assembly(): Assembly;
}

const FORMATS: Record<DrawingFormat, { figure(sentence: Sentence): string; assembly(): Assembly }> = {
  tree: { figure: textTree, assembly: () => between('', '') },
  svg: { figure: svgFigure, assembly: () => new SvgStack() },
  html: { figure: htmlFigure, assembly: () => between(HTML_HEADER, HTML_FOOTER) },
};

export function drawingWriter(format: DrawingFormat): DrawingWriter {
  const { figure, assembly } = FORMATS[format];
  const writeSentences = (sentences: readonly Sentence[]): Buffer =>
    Buffer.concat(sentences.map((sentence) => Buffer.from(figure(sentence))));
  const write = (batch: Batch): Buffer => writeSentences(documentsOf(batch).flatMap(({ sentences }) => sentences));
  return { write, writeSentences, assembly };
}

/** A whole file from the results of `write`, in order. */
export async function* assembleDrawing(format: DrawingFormat, parts: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const assembly = FORMATS[format].assembly();
  for await (const part of parts) {
    const ready = assembly.add(part);
    if (ready.length > 0) yield ready;
  }
  const rest = assembly.end();
  if (rest.length > 0) yield rest;
}

function between(header: string, footer: string): Assembly {
  let isOpen = false;
  const add = (part: Buffer): Buffer => {
    if (isOpen) return part;
    isOpen = true;
    return Buffer.concat([Buffer.from(header), part]);
  };
  return { add, end: () => add(Buffer.from(footer)) };
}
