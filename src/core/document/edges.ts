import type { Batch } from '../batch/batch.js';
import { Column, columnText } from '../batch/columns.js';
import { withGraphs } from '../batch/graphs.js';
import type { Placement, Word } from './word.js';

/** An edge of the enhanced graph. */
export interface Edge {
  /** `null` for the root. */
  readonly head: Word | null;
  readonly dependent: Word;
  /** In full, such as `obl:in` or `nsubj:xsubj`. */
  readonly label: string;
  /** The label's first part, such as `obl`. */
  readonly relation: string;
}

/** @internal A sentence's edges, by the id of their dependent and by that of their head. */
export interface Graph {
  readonly incoming: readonly (readonly Edge[])[];
  readonly outgoing: readonly (readonly Edge[])[];
}

const enhanced = new WeakMap<Batch, Batch>();

function depsByRule({ batch, sentence }: Placement, words: readonly Word[]): string[] {
  const own = enhanced.get(batch) ?? withGraphs(batch);
  enhanced.set(batch, own);
  return words.map((_, i) => columnText(own, own.sentenceStarts[sentence] + i, Column.deps));
}

/** @internal From the sentence's DEPS; if it has none, from its tree. */
export function graphOf(placement: Placement, words: readonly Word[]): Graph {
  const given = words.map(({ deps }) => deps);
  const [incoming, outgoing] = [0, 1].map(() => Array.from({ length: words.length + 1 }, (): Edge[] => []));
  for (const [i, deps] of (given.some(Boolean) ? given : depsByRule(placement, words)).entries()) {
    for (const item of deps?.split('|') ?? []) {
      const [, id, label, relation] = /^(\d+(?:\.\d+)?):(([^:]+).*)$/s.exec(item) ?? [];
      if (id?.includes('.')) continue;
      if (!(Number(id) <= words.length)) {
        throw words[i].sentence.refusal(
          `the DEPS of word ${i + 1} are not HEAD:LABEL pairs with heads in the sentence`,
        );
      }
      const edge = Object.freeze({ head: words[Number(id) - 1] ?? null, dependent: words[i], label, relation });
      incoming[i + 1].push(edge);
      outgoing[Number(id)].push(edge);
    }
  }
  return { incoming, outgoing };
}
