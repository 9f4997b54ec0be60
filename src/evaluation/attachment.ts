import { type Batch, sentenceCount, wordCount } from '../core/batch/batch.js';
import { Column, columnText } from '../core/batch/columns.js';
import { withGivenTrees } from '../core/batch/trees.js';
import { sum } from '../core/sum.js';
import { withoutSubtype } from './symbols.js';

/** LAS for parses of the gold words themselves, which need no alignment. The scorer is its plain twin. */
export class GoldArcs {
  private readonly heads: Int32Array;
  private readonly labels: readonly string[];

  constructor(private readonly batch: Batch) {
    this.heads = withGivenTrees(batch).heads;
    this.labels = Array.from({ length: wordCount(batch) }, (_, word) =>
      withoutSubtype(columnText(batch, word, Column.deprel)),
    );
  }

  /** For each sentence, how many words have the right head and relation. */
  correctBySentence(parsed: Batch): Int32Array {
    const { sentenceStarts } = this.batch;
    return Int32Array.from({ length: sentenceCount(this.batch) }, (_, sentence) => {
      let correct = 0;
      for (let word = sentenceStarts[sentence]; word < sentenceStarts[sentence + 1]; word++) {
        if (
          parsed.heads[word] === this.heads[word] &&
          withoutSubtype(columnText(parsed, word, Column.deprel)) === this.labels[word]
        )
          correct++;
      }
      return correct;
    });
  }

  las(parsed: Batch): number {
    return (100 * sum(this.correctBySentence(parsed))) / this.heads.length;
  }
}
