import type { Sentence } from '../document/sentence.js';
import { isInSubtree, type Shape } from '../document/shape.js';
import type { EdgeRelation, Relation } from './pattern.js';
import type { Link } from './plan.js';

/** Whether the word `id` stands in each relation to the word `other`. */
const HOLDS: Record<Exclude<Relation, EdgeRelation>, (shape: Shape, id: number, other: number) => boolean> = {
  childOf: ({ heads }, id, other) => heads[id - 1] === other,
  parentOf: ({ heads }, id, other) => heads[other - 1] === id,
  descendantOf: (shape, id, other) => id !== other && isInSubtree(shape, id, other),
  ancestorOf: (shape, id, other) => id !== other && isInSubtree(shape, other, id),
  before: (_, id, other) => id < other,
  after: (_, id, other) => id > other,
  justBefore: (_, id, other) => id === other - 1,
  justAfter: (_, id, other) => id === other + 1,
};

export function holds({ relation, acceptsLabel }: Link, sentence: Sentence, id: number, other: number): boolean {
  if (typeof relation === 'function') return [...relation(sentence, other)].includes(id);
  if (typeof relation === 'object') return [...relation.inverse(sentence, id)].includes(other);
  const { words, shape } = sentence;
  if (relation !== 'enhancedChildOf' && relation !== 'enhancedParentOf') return HOLDS[relation](shape, id, other);
  const [top, below] = relation === 'enhancedChildOf' ? [other, id] : [id, other];
  return words[below - 1].headEdges.some(({ head, label }) => head?.id === top && acceptsLabel(label));
}

/** Gives the candidates that stand in one relation to a word, without looking at the others. */
export type Finder = (other: number) => Iterable<number>;

const NONE: readonly number[] = [];

/** `ids` are the candidates, in rising order. */
export function finderOf({ relation, acceptsLabel }: Link, ids: readonly number[], sentence: Sentence): Finder {
  const { heads } = sentence;
  if (relation === 'childOf' || typeof relation === 'object') {
    const byOther: number[][] = [];
    const add = (other: number, id: number): void => {
      byOther[other] ??= [];
      byOther[other].push(id);
    };
    for (const id of ids) {
      if (relation === 'childOf') add(heads[id - 1], id);
      else for (const other of relation.inverse(sentence, id)) add(other, id);
    }
    return (other) => byOther[other] ?? NONE;
  }
  const idSet = new Set(ids);
  if (typeof relation === 'function') return (other) => among(idSet, relation(sentence, other));
  const only = (id: number): readonly number[] => (idSet.has(id) ? [id] : NONE);
  switch (relation) {
    case 'parentOf':
      return (other) => only(heads[other - 1]);
    case 'enhancedParentOf':
      return (other) =>
        new Set(
          sentence.words[other - 1].headEdges.flatMap(({ head, label }) =>
            head && acceptsLabel(label) ? only(head.id) : [],
          ),
        );
    case 'enhancedChildOf':
      return (other) =>
        new Set(
          sentence.words[other - 1].dependentEdges.flatMap(({ dependent, label }) =>
            acceptsLabel(label) ? only(dependent.id) : [],
          ),
        );
    case 'justBefore':
      return (other) => only(other - 1);
    case 'justAfter':
      return (other) => only(other + 1);
    case 'before':
      return (other) => between(ids, (id) => id, 0, other);
    case 'after':
      return (other) => between(ids, (id) => id, other + 1, Infinity);
    case 'descendantOf': {
      const { ranks, sizes } = sentence.shape;
      const byRank = ids.toSorted((a, b) => ranks[a] - ranks[b]);
      return (other) => between(byRank, (id) => ranks[id], ranks[other] + 1, ranks[other] + sizes[other]);
    }
    case 'ancestorOf': {
      const nearest = new Int32Array(heads.length + 1);
      for (const id of sentence.shape.preorder)
        nearest[id] = idSet.has(heads[id - 1]) ? heads[id - 1] : nearest[heads[id - 1]];
      return (other) => chain(nearest, other);
    }
  }
}

/** Those whose key is at least `least` and below `end`, among ids that are sorted by that key. */
function* between(
  ids: readonly number[],
  keyOf: (id: number) => number,
  least: number,
  end: number,
): Generator<number> {
  let low = 0;
  for (let high = ids.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (keyOf(ids[middle]) < least) low = middle + 1;
    else high = middle;
  }
  for (; low < ids.length && keyOf(ids[low]) < end; low++) yield ids[low];
}

function* among(wanted: ReadonlySet<number>, ids: Iterable<number>): Generator<number> {
  for (const id of ids) if (wanted.has(id)) yield id;
}

function* chain(next: Int32Array, from: number): Generator<number> {
  for (let id = next[from]; id !== 0; id = next[id]) yield id;
}
