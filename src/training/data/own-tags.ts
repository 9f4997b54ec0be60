import type { Batch } from '../../core/batch/batch.js';
import { Column, columnText } from '../../core/batch/columns.js';
import type { Stage } from '../../core/model/model.js';
import { edited, hasAny, retagged } from './corpus.js';

const TAG_COLUMNS = [Column.upos, Column.xpos, Column.feats];

/**
 * Fills the tag columns that the data never uses from a parser that predicts them, so that it does not learn to leave
 * them empty. Where its tag disagrees with the data's other columns, its commonest tag that agrees is used.
 */
export function withOwnTags(data: Batch, parse: Stage): Batch {
  const isGiven = TAG_COLUMNS.map((column) => hasAny(data, column));
  if (isGiven.every(Boolean)) return data;
  const predicted = retagged({ parse }, data);
  const tagOf = (batch: Batch, word: number): string[] => TAG_COLUMNS.map((column) => columnText(batch, word, column));
  const givenPart = (tag: readonly string[]): string => tag.filter((_, i) => isGiven[i]).join('\t');
  const known = parse.vocabularies.tag.map((name) => name.split('\t')).reverse();
  const commonest = new Map(known.map((tag) => [givenPart(tag), tag]));
  const lemmas = hasAny(data, Column.lemma) ? data : predicted;

  return edited(data, (columns, word) => {
    const [own, given] = [tagOf(predicted, word), tagOf(data, word)];
    const tag = givenPart(own) === givenPart(given) ? own : (commonest.get(givenPart(given)) ?? given);
    columns.splice(Column.lemma, 4, columnText(lemmas, word, Column.lemma), ...tag);
  });
}
