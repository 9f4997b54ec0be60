import type { Sentence } from '../document/sentence.js';
import { type Finder, finderOf, holds } from './candidates.js';
import { type Group, isGroup, type Node, type Plan } from './plan.js';

/** For each match, the word id of each node, or 0. The array is reused. */
export function* search(plan: Plan, sentence: Sentence): Generator<readonly number[]> {
  const finders = findersOf(plan, sentence);
  if (!finders) return;
  const state = new Search(finders, sentence);
  for (const _ of state.ways(plan.whole, 0)) yield state.chosen;
}

/**
 * Tests each word at most once for each node. It goes from the last node to the first, and keeps only the words from
 * which the later nodes can be reached, so that the search does not try combinations that a later node would undo.
 */
function findersOf({ nodes, whole }: Plan, sentence: Sentence): Finder[] | undefined {
  const finders = new Array<Finder>(nodes.length);
  for (const node of nodes.toReversed()) {
    const needed = nodes.filter(({ links, group }) => links[0]?.other === node && group === node.group);
    const ids = sentence.words
      .filter((word) => node.test(word) && needed.every(({ index }) => !isEmpty(finders[index](word.id))))
      .map(({ id }) => id);
    if (ids.length === 0 && node.group === whole) return undefined;
    finders[node.index] = node.index === 0 ? () => ids : finderOf(node.links[0], ids, sentence);
  }
  return finders;
}

function isEmpty(items: Iterable<unknown>): boolean {
  for (const _ of items) return false;
  return true;
}

class Search {
  readonly chosen: number[];

  constructor(
    private readonly finders: readonly Finder[],
    private readonly sentence: Sentence,
  ) {
    this.chosen = finders.map(() => 0);
  }

  /** Yields once for each way to match a group's steps from `from` on, while `chosen` holds that way. */
  *ways(group: Group, from: number): Generator<void> {
    const step = group.steps.at(from);
    if (!step) yield;
    else
      for (const _ of isGroup(step) ? this.waysOfInner(step) : this.waysOfNode(step)) yield* this.ways(group, from + 1);
  }

  private *waysOfInner(group: Group): Generator<void> {
    let isFound = false;
    for (const _ of this.ways(group, 0)) {
      if (group.kind === 'absent') return;
      isFound = true;
      yield;
    }
    if (!isFound) yield;
  }

  private *waysOfNode({ index, links }: Node): Generator<void> {
    const { chosen, sentence } = this;
    try {
      for (const id of this.finders[index](chosen[links[0]?.other.index ?? 0])) {
        if (chosen.includes(id)) continue;
        if (!links.every((link) => holds(link, sentence, id, chosen[link.other.index]))) continue;
        chosen[index] = id;
        yield;
      }
    } finally {
      chosen[index] = 0;
    }
  }
}
