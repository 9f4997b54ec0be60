// Some tokens are one word here and several there, like Portuguese "nos". The rarer reading needs more examples.
import type { GoldSentence, TaggedToken } from '../data/gold-tokens.js';
import { withLast } from './sentences.js';
import type { Dice } from './strings.js';

/** How many tokens a homograph has on each side, and how often each of its readings must occur. */
const REACH = 4;
const LEAST_USES = 4;
/** A rarer reading is probably a slip, like "your" for "you're". */
const LEAST_SHARE = 0.1;

function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return groups;
}

function kindOf({ upos, form, words }: TaggedToken): string {
  return [upos, words.length, /^\p{Lu}/u.test(form), /\p{Ll}/u.test(form)].join();
}

/** Gives a maker of short texts with either reading, among other words of the same tags, if there are homographs. */
export function homographs(gold: readonly GoldSentence[], dice: Dice): (() => TaggedToken[]) | undefined {
  const tokens = gold.flat();
  const alike = groupBy(tokens, kindOf);
  const reworded = (each: TaggedToken): TaggedToken => {
    if (each.upos === 'PUNCT' || dice.chance(0.5)) return each;
    const { form, words } = dice.pick(alike.get(kindOf(each)) ?? [each]);
    return { ...each, form, words };
  };

  const readings = [...groupBy([...tokens.keys()], (at) => tokens[at].form.toLowerCase()).values()]
    .map((uses) => [...groupBy(uses, (at) => String(tokens[at].words.length)).values()])
    .filter((groups) => {
      const least = Math.max(LEAST_USES, LEAST_SHARE * groups.flat().length);
      return groups.length > 1 && groups.every(({ length }) => length >= least);
    });
  const homograph = (): TaggedToken[] => {
    const at = dice.pick(dice.pick(dice.pick(readings)));
    const before = tokens.slice(Math.max(0, at - dice.between(1, REACH)), at).map(reworded);
    const after = tokens.slice(at + 1, at + 1 + REACH).map(reworded);
    return withLast([...before, tokens[at], ...after], { ends: 'paragraph' });
  };

  return readings.length > 0 ? () => dice.several(4, 4, homograph).flat() : undefined;
}
