import type { Sentence } from '../document/sentence.js';
import { type Finder, finderOf, holds } from './candidates.js';
import { type Group, isGroup, type Node, type Plan } from './plan.js';

/** For each match, the word id of each of the plan's names, or 0. */
export function* search(plan: Plan, sentence: Sentence): Generator<readonly number[]> {
  const finders = findersOf(plan, sentence);
  if (!finders) return;
  const state = new Search(finders, sentence, plan.sharesWords);
  const { chosen } = state;
  const seen = plan.mayRepeat ? new Set<string>() : undefined;
  for (const _ of state.ways(plan.whole, 0)) {
    const ids = plan.reported.map((nodes) => nodes.reduce((id, { index }) => id || chosen[index], 0));
    if (!seen || seen.size < seen.add(ids.join()).size) yield ids;
  }
}

/**
 * Tests each word at most once for each node. It goes from the last node to the first, and keeps only the words from
 * which the later nodes can be reached, so that the search does not try combinations that a later node would undo.
 */
function findersOf({ nodes, needs, isRequired }: Plan, sentence: Sentence): Finder[] | undefined {
  const finders = new Array<Finder>(nodes.length);
  const { length } = sentence.heads;
  for (let index = nodes.length - 1; index >= 0; index--) {
    const { test, links } = nodes[index];
    const ids: number[] = [];
    for (let id = 1; id <= length; id++) {
      if (test(sentence, id) && reachesAll(finders, needs[index], id)) ids.push(id);
    }
    if (ids.length === 0 && isRequired[index]) return undefined;
    finders[index] = index === 0 || ids.length === 0 ? () => ids : finderOf(links[0], ids, sentence);
  }
  return finders;
}

function reachesAll(finders: readonly Finder[], later: readonly number[], id: number): boolean {
  for (const index of later) if (isEmpty(finders[index](id))) return false;
  return true;
}

function isEmpty(items: Iterable<unknown>): boolean {
  if (Array.isArray(items)) return items.length === 0;
  for (const _ of items) return false;
  return true;
}

class Search {
  readonly chosen: number[];

  constructor(
    private readonly finders: readonly Finder[],
    private readonly sentence: Sentence,
    private readonly sharesWords: boolean,
  ) {
    this.chosen = finders.map(() => 0);
  }

  /** Yields once for each way to match a group's steps from `from` on, while `chosen` holds that way. */
  *ways(group: Group, from: number): Generator<void> {
    const step = group.steps.at(from);
    if (!step) yield;
    else for (const _ of this.waysOfStep(step)) yield* this.ways(group, from + 1);
  }

  private waysOfStep(step: Node | Group): Generator<void> {
    return isGroup(step) ? this.waysOfInner(step) : this.waysOfNode(step);
  }

  private *waysOfInner(group: Group): Generator<void> {
    const { kind, steps } = group;
    if (kind === 'either') {
      for (const step of steps) yield* this.waysOfStep(step);
    } else if (kind === 'absent' || kind === 'present') {
      if (isEmpty(this.ways(group, 0)) === (kind === 'absent')) yield;
    } else {
      let isFound = false;
      for (const _ of this.ways(group, 0)) {
        isFound = true;
        yield;
      }
      if (!isFound && kind === 'optional') yield;
    }
  }

  private *waysOfNode({ index, links, namesakes }: Node): Generator<void> {
    const { chosen, sentence } = this;
    const named = namesakes?.reduce((id, other) => id || chosen[other.index], 0);
    try {
      for (const id of this.finders[index](chosen[links[0]?.other.index ?? 0])) {
        if (this.sharesWords ? named && id !== named : chosen.includes(id)) continue;
        if (!links.every((link, i) => i === 0 || holds(link, sentence, id, chosen[link.other.index]))) continue;
        chosen[index] = id;
        yield;
      }
    } finally {
      chosen[index] = 0;
    }
  }
}
