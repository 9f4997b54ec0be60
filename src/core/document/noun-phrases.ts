import { type Phrase, phraseOf } from './phrase.js';
import type { Shape } from './shape.js';
import type { Word } from './word.js';

const NOMINALS = new Set<string | null>(['NOUN', 'PROPN', 'PRON']);
/** Relations that join a word to its noun's phrase. */
const OF_NOUN = new Set([
  'det',
  'amod',
  'nummod',
  'compound',
  'flat',
  'fixed',
  'clf',
  'goeswith',
  'nmod:poss',
  'punct',
]);
/** Below those, also the *very* of *very old*, the *and* of *black and white*, and a possessor's *'s*. */
const OF_MODIFIER = new Set([...OF_NOUN, 'advmod', 'cc', 'conj', 'case']);

/** Base noun phrases, which have no gaps and never overlap, from left to right. */
export function nounPhrasesOf(words: readonly Word[], { preorder, heads }: Shape): Phrase[] {
  const nounOf = new Int32Array(words.length + 2);
  for (const id of preorder) {
    const head = heads[id - 1];
    const { deprel, upos } = words[id - 1];
    const joining = nounOf[head] === head ? OF_NOUN : OF_MODIFIER;
    if (nounOf[head] && deprel && (joining.has(deprel) || joining.has(deprel.split(':')[0]))) nounOf[id] = nounOf[head];
    else if (NOMINALS.has(upos)) nounOf[id] = id;
  }
  const edge = (noun: number, step: number): number => {
    let id = noun;
    while (nounOf[id + step] === noun) id += step;
    while (id !== noun && words[id - 1].deprel === 'punct') id -= step;
    return id;
  };
  return words
    .filter(({ id }) => nounOf[id] === id)
    .map((noun) => phraseOf(noun, words.slice(edge(noun.id, -1) - 1, edge(noun.id, 1))));
}
