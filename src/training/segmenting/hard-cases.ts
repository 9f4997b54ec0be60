// More examples of a treebank's rare and hard decisions, each among other words of the same tags.
import type { GoldSentence, TaggedToken } from '../data/gold-tokens.js';
import { withLast } from './sentences.js';
import type { Dice } from './strings.js';

/** How many tokens a homograph has on each side, and how often each of its readings must occur. */
const REACH = 4;
const LEAST_USES = 4;

function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return groups;
}

function kindOf({ upos, form, words }: TaggedToken): string {
  return [upos, words.length, /^\p{Lu}/u.test(form), /\p{Ll}/u.test(form)].join();
}

/** A maker of text for each sort of hard case that the treebank has. */
export function hardCases(gold: readonly GoldSentence[], dice: Dice): (() => TaggedToken[])[] {
  const tokens = gold.flat();
  const alike = groupBy(tokens, kindOf);
  const reworded = (each: TaggedToken): TaggedToken => {
    if (each.upos === 'PUNCT' || dice.chance(0.5)) return each;
    const { form, words } = dice.pick(alike.get(kindOf(each)) ?? [each]);
    return { ...each, form, words };
  };

  // Tokens that are one word here and several there, like Portuguese "nos".
  const readings = [...groupBy([...tokens.keys()], (at) => tokens[at].form.toLowerCase()).values()]
    .map((uses) => [...groupBy(uses, (at) => String(tokens[at].words.length)).values()])
    .filter((groups) => groups.length > 1 && groups.every(({ length }) => length >= LEAST_USES));
  const homograph = (): TaggedToken[] => {
    const at = dice.pick(dice.pick(dice.pick(readings)));
    const before = tokens.slice(Math.max(0, at - dice.between(1, REACH)), at).map(reworded);
    const after = tokens.slice(at + 1, at + 1 + REACH).map(reworded);
    return withLast([...before, tokens[at], ...after], { ends: 'paragraph' });
  };

  // Sentences that run into the next without a stop, like headlines and signatures.
  const unstopped = [...gold.keys()].filter((i) => {
    const { ends, form } = gold[i][gold[i].length - 1];
    return ends === 'sentence' && !/\p{Sentence_Terminal}/u.test(form);
  });
  const runOn = (): TaggedToken[] => {
    const at = dice.pick(unstopped);
    return [...gold[at], ...gold[at + 1]].map(reworded);
  };

  return [
    ...(readings.length > 0 ? [() => dice.several(4, 4, homograph).flat()] : []),
    ...(unstopped.length > 0.01 * gold.length ? [runOn] : []),
  ];
}
