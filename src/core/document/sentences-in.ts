import { checkArgument } from '../options.js';
import { Document } from './document.js';
import { Sentence } from './sentence.js';

/** The sentences of an argument that users give. */
export function sentencesIn(source: Document | Sentence | readonly (Document | Sentence)[]): readonly Sentence[] {
  const views = Array.isArray(source) ? Array.from<Document | Sentence>(source) : [source];
  checkArgument('source', source, {
    expected: 'a Document, a Sentence or an array of them',
    accepts: () => views.every((view) => view instanceof Document || view instanceof Sentence),
  });
  return views.flatMap((view) => (view instanceof Document ? view.sentences : (view as Sentence)));
}
