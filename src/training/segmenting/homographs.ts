// Some tokens are one word here and several there, like Portuguese "nos". The rarer reading needs more examples.
import type { GoldSentence, TaggedToken } from '../data/gold-tokens.js';
import type { Dice } from './strings.js';

/** How many tokens an example has on each side. */
const REACH = 4;

function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return groups;
}

/** Gives a maker of short texts with either reading, among other words of the same tags. Undefined if there are none. */
export function homographs(gold: readonly GoldSentence[], dice: Dice): (() => TaggedToken[]) | undefined {
  const tokens = gold.flat();
  const places = [...tokens.keys()];
  const readings = [...groupBy(places, (at) => tokens[at].form.toLowerCase()).values()]
    .map((uses) => [...groupBy(uses, (at) => String(tokens[at].words.length)).values()])
    .filter((groups) => groups.length > 1 && groups.every(({ length }) => length >= 4));
  if (readings.length === 0) return undefined;
  const kindOf = ({ upos, form, words }: TaggedToken): string => `${upos} ${words.length} ${/^\p{Lu}/u.test(form)}`;
  const alike = groupBy(tokens, kindOf);
  return () => {
    const at = dice.pick(dice.pick(dice.pick(readings)));
    const first = Math.max(0, at - REACH);
    return tokens.slice(first, at + REACH + 1).map((each, i) => {
      if (first + i === at || each.upos === 'PUNCT' || dice.chance(0.4)) return each;
      const { form, words } = dice.pick(alike.get(kindOf(each)) ?? [each]);
      return { ...each, form, words };
    });
  };
}
