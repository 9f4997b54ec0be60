import { type Arcs, type Batch, Column, columnText, sentenceCount } from '../core/batch/batch.js';
import { readHeads } from '../core/batch/trees.js';
import { sum } from '../core/sum.js';
import { withoutSubtype } from './symbols.js';

/** LAS for parses of the gold words themselves, which need no alignment. The scorer is its plain twin. */
export class GoldArcs {
  private readonly heads: Int32Array;
  private readonly labels: readonly string[];

  constructor(private readonly batch: Batch) {
    this.heads = readHeads(batch);
    this.labels = Array.from(batch.words, (_, word) => withoutSubtype(columnText(batch, word, Column.deprel)));
  }

  /** For each sentence, how many words have the right head and relation. */
  correctBySentence({ heads, labels, labelNames }: Arcs): Int32Array {
    const names = labelNames.map(withoutSubtype);
    const { sentenceStarts } = this.batch;
    return Int32Array.from({ length: sentenceCount(this.batch) }, (_, sentence) => {
      let correct = 0;
      for (let word = sentenceStarts[sentence]; word < sentenceStarts[sentence + 1]; word++) {
        if (heads[word] === this.heads[word] && names[labels[word]] === this.labels[word]) correct++;
      }
      return correct;
    });
  }

  las(arcs: Arcs): number {
    return (100 * sum(this.correctBySentence(arcs))) / this.heads.length;
  }
}
