// A model lists its tags and relations, and some schemes spell words in them: `obl:despite`, `Translit=anna`.
import { type Batch, sentenceCount } from '../../core/batch/batch.js';
import { Column, columnText } from '../../core/batch/columns.js';
import { edited, formCounts } from './corpus.js';

/** For each column, what parts it into pieces, and what is left if none of them stays. */
const LABELS = [
  { column: Column.upos, separator: '\t', blank: 'X' },
  { column: Column.xpos, separator: '\t', blank: '_' },
  { column: Column.feats, separator: '|', blank: '_' },
  { column: Column.deprel, separator: ':', blank: 'dep' },
];

/** So that one text includes another only as whole words. */
const spaced = (text: string): string =>
  ` ${text
    .toLowerCase()
    .replace(/[\p{P}\p{Sm}\s]+/gu, ' ')
    .trim()} `;

/** Drops each piece of a label that only one sentence has, if it spells the form or lemma of a word seen once. */
export function withoutTellingLabels(batch: Batch): Batch {
  const counts = formCounts(batch);
  const rareWords: string[][] = [];
  const onlySentence = new Map<string, number | undefined>();
  for (let sentence = 0; sentence < sentenceCount(batch); sentence++) {
    rareWords.push([]);
    for (let word = batch.sentenceStarts[sentence]; word < batch.sentenceStarts[sentence + 1]; word++) {
      const form = columnText(batch, word, Column.form);
      if (counts.get(form.toLowerCase()) === 1) rareWords[sentence].push(form, columnText(batch, word, Column.lemma));
      for (const piece of LABELS.flatMap(({ column, separator }) => columnText(batch, word, column).split(separator)))
        onlySentence.set(
          piece,
          !onlySentence.has(piece) || onlySentence.get(piece) === sentence ? sentence : undefined,
        );
    }
  }
  const telling = new Set<string>();
  for (const [piece, sentence] of onlySentence) {
    const words = sentence === undefined ? [] : rareWords[sentence].map(spaced);
    if (words.some((word) => word.trim() && spaced(piece).includes(word))) telling.add(piece);
  }
  if (telling.size === 0) return batch;
  return edited(batch, (columns) => {
    for (const { column, separator, blank } of LABELS) {
      const kept = columns[column].split(separator).filter((piece) => !telling.has(piece));
      columns[column] = kept.join(separator) || blank;
    }
  });
}
