// Enhanced edges as the official scorer counts them: those of empty nodes are left out.
import { type Batch, sentenceLength } from '../core/batch/batch.js';
import { Column, columnText } from '../core/batch/columns.js';
import { type Score, scoreOf } from './scores.js';
import { type Symbols, withoutSubtype } from './symbols.js';

const ROOT = -1;
/** The head of an edge that is malformed. It agrees with nothing. */
const NOWHERE = -3;

/** A file's edges, with words numbered through the file. */
export class Edges {
  /** Each word's first edge, and then the number of edges. */
  readonly starts = [0];
  readonly heads: number[] = [];
  readonly labels: number[] = [];

  get count(): number {
    return this.heads.length;
  }

  add(batch: Batch, sentence: number, firstWord: number, { edgeLabels }: Symbols): void {
    const length = sentenceLength(batch, sentence);
    for (let i = 0; i < length; i++) {
      const deps = columnText(batch, batch.sentenceStarts[sentence] + i, Column.deps);
      for (const item of deps === '_' ? [] : deps.split('|')) {
        if (/^[^:]*\./.test(item)) continue;
        const head = Number(/^\d+(?=:)/.exec(item)?.[0]);
        this.heads.push(head === 0 ? ROOT : head <= length ? firstWord + head - 1 : NOWHERE);
        this.labels.push(edgeLabels.idOf(item.slice(item.indexOf(':') + 1)));
      }
      this.starts.push(this.count);
    }
  }
}

/** `goldOf` has the gold word of each system word, or a negative number. */
export function edgeScores(
  gold: Edges,
  system: Edges,
  goldOf: Int32Array,
  { edgeLabels }: Symbols,
): Record<'ELAS' | 'EULAS', Score> {
  const scoreBy = (classOf: readonly number[]): Score => {
    let correct = 0;
    for (const [s, g] of goldOf.entries()) {
      if (g < 0) continue;
      // Each pair that agrees counts, even if two edges of one word differ only in their subtypes.
      const counts = new Map<string, number>();
      for (let edge = gold.starts[g]; edge < gold.starts[g + 1]; edge++) {
        const key = `${gold.heads[edge]} ${classOf[gold.labels[edge]]}`;
        counts.set(key, (counts.get(key) ?? 0) + 1);
      }
      for (let edge = system.starts[s]; edge < system.starts[s + 1]; edge++) {
        const head = system.heads[edge];
        if (head !== NOWHERE)
          correct += counts.get(`${head === ROOT ? ROOT : goldOf[head]} ${classOf[system.labels[edge]]}`) ?? 0;
      }
    }
    return scoreOf(correct, gold.count, system.count);
  };
  const labels = [...edgeLabels.names];
  // A path through an empty node has a label for each step, as in `conj:and>obl:in`.
  const universal = labels.map((label) => edgeLabels.idOf(label.split('>').map(withoutSubtype).join('>')));
  return { ELAS: scoreBy([...labels.keys()]), EULAS: scoreBy(universal) };
}
