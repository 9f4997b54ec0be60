import { type Batch, errorAtWord } from '../batch/batch.js';
import { findCycle, headOf } from '../batch/trees.js';

/** A sentence's tree as flat arrays, so that no walk needs recursion. Words with no head count as roots. */
export interface Shape {
  /** The word with id n has the head `heads[n - 1]`. */
  readonly heads: Int32Array;
  /** Ids, each before its descendants, and sisters from left to right. */
  readonly preorder: Int32Array;
  /** By id: a subtree is the `sizes[id]` items of `preorder` from `ranks[id]`. */
  readonly ranks: Int32Array;
  readonly sizes: Int32Array;
}

/** Each word's head, or 0 where it has none. Refuses a cycle. */
export function acyclicHeads(batch: Batch, sentence: number): Int32Array {
  const first = batch.sentenceStarts[sentence];
  const length = batch.sentenceStarts[sentence + 1] - first;
  // The layer holds only trees.
  if (batch.heads.length > 0) return batch.heads.subarray(first, first + length);
  const heads = new Int32Array(length);
  for (let i = 0; i < length; i++) heads[i] = headOf(batch, first + i, length) ?? 0;
  const inCycle = findCycle(heads);
  if (inCycle) throw errorAtWord(batch, first + inCycle - 1, `the heads form a cycle through word ${inCycle}`);
  return heads;
}

export function shapeOf(heads: Int32Array): Shape {
  const { length } = heads;
  const firstChild = new Int32Array(length + 1);
  const nextSister = new Int32Array(length + 1);
  for (let id = length; id > 0; id--) {
    nextSister[id] = firstChild[heads[id - 1]];
    firstChild[heads[id - 1]] = id;
  }
  const preorder = new Int32Array(length);
  const ranks = new Int32Array(length + 1);
  const waiting = [firstChild[0]];
  for (let rank = 0, id = waiting.pop(); id; id = waiting.pop()) {
    ranks[id] = rank;
    preorder[rank++] = id;
    if (nextSister[id]) waiting.push(nextSister[id]);
    if (firstChild[id]) waiting.push(firstChild[id]);
  }
  const sizes = new Int32Array(length + 1).fill(1);
  for (const id of preorder.toReversed()) sizes[heads[id - 1]] += sizes[id];
  return { heads, preorder, ranks, sizes };
}

/** Whether `id` is `top` or one of its descendants. */
export function isInSubtree({ ranks, sizes }: Shape, id: number, top: number): boolean {
  return ranks[id] >= ranks[top] && ranks[id] < ranks[top] + sizes[top];
}

/** In sentence order. */
export function subtreeIds({ preorder, ranks, sizes }: Shape, top: number): Int32Array {
  return preorder.slice(ranks[top], ranks[top] + sizes[top]).sort();
}

/** Up to the lowest common ancestor and down again, with both ends; undefined if there is no such ancestor. */
export function pathIds(shape: Shape, from: number, to: number): number[] | undefined {
  const up: number[] = [];
  let top = from;
  for (; top !== 0 && !isInSubtree(shape, to, top); top = shape.heads[top - 1]) up.push(top);
  if (top === 0) return undefined;
  const down: number[] = [];
  for (let id = to; id !== top; id = shape.heads[id - 1]) down.push(id);
  return [...up, top, ...down.reverse()];
}
