import type { Document } from '../document/document.js';
import type { Sentence } from '../document/sentence.js';
import { sentencesIn } from '../document/sentences-in.js';
import { DRAWING_FORMATS, type DrawingFormat } from '../formats/names.js';
import { checkOptions, oneOf } from '../options.js';
import { FIGURES, joinFigures } from './formats.js';

export interface DrawOptions {
  /** A `tree` for a terminal (the default), or arc diagrams as one `svg` image or one `html` page. */
  readonly to?: DrawingFormat;
}

/**
 * Draws a sentence, or every sentence of a document, or a list of either.
 *
 * @example
 * await writeFile('tree.svg', draw(parser.parse('The cat sat.'), { to: 'svg' }));
 */
export function draw(
  source: Document | Sentence | readonly (Document | Sentence)[],
  options: DrawOptions = {},
): string {
  const sentences = sentencesIn(source);
  checkOptions(options, { to: oneOf(DRAWING_FORMATS) });
  const { to = 'tree' } = options;
  return joinFigures(to, sentences.map(FIGURES[to]));
}
