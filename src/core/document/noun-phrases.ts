import { type Phrase, phraseOf } from './phrase.js';
import type { Shape } from './shape.js';
import type { Word } from './word.js';

const NOMINALS = new Set<string | null>(['NOUN', 'PROPN', 'PRON']);
/** Relations that join a word to its noun's phrase. */
const OF_NOUN = new Set('det amod nummod compound flat fixed clf goeswith nmod:poss nmod:desc punct'.split(' '));
/** Below those, also *very* or *two years* before *old*, the *and* of *black and white*, and a possessor's *'s*. */
const OF_MODIFIER = new Set([...OF_NOUN, ...'advmod cc conj case obl:unmarked obl:npmod'.split(' ')]);
const HYPHEN = /^[-‐‑–]$/;
const QUOTE_OR_BRACKET = /^[\p{Ps}\p{Pe}\p{Quotation_Mark}]$/u;

/** From one word's id to another's, around a noun. */
interface Range {
  first: number;
  last: number;
  noun: number;
}

const joins = (relations: Set<string>, { deprel }: Word): boolean =>
  deprel !== null && (relations.has(deprel) || relations.has(deprel.split(':')[0]));

/** Base noun phrases, which have no gaps and never overlap, from left to right. */
export function nounPhrasesOf(words: readonly Word[], shape: Shape): Phrase[] {
  const compounds = hyphenatedWords(words);
  const nounOf = assignToNouns(words, shape, compounds);
  const ranges: Range[] = [];
  for (const { id: noun } of words.filter(({ id }) => nounOf[id] === id)) {
    const edge = (step: number): number => {
      let id = noun;
      while (nounOf[id + step] === noun) id += step;
      while (id !== noun && !mayBeAtEdge(words, id, step, noun)) id -= step;
      return id;
    };
    // Whatever the tree says, no phrase ends inside a hyphenated word.
    const range = { first: compounds.firsts[edge(-1)], last: compounds.lasts[edge(1)], noun };
    if (range.first <= (ranges.at(-1)?.last ?? 0)) range.first = (ranges.pop() as Range).first;
    ranges.push(range);
  }
  return ranges.map(({ first, last, noun }) => phraseOf(words[noun - 1], words.slice(first - 1, last)));
}

/** By id, the first and last word of what is written as one, like *US-led*. */
function hyphenatedWords(words: readonly Word[]): { firsts: Int32Array; lasts: Int32Array } {
  const firsts = Int32Array.from({ length: words.length + 1 }, (_, id) => id);
  const lasts = firsts.slice();
  for (let id = 2; id < words.length; id++) {
    const [before, word, after] = words.slice(id - 2, id + 1);
    const isTight = before.end === word.start && word.end === after.start;
    if (isTight && HYPHEN.test(word.form)) firsts.fill(firsts[id - 1], id, id + 2);
  }
  for (let id = words.length - 1; id > 0; id--) if (firsts[id] === firsts[id + 1]) lasts[id] = lasts[id + 1];
  return { firsts, lasts };
}

/** By id, the noun that a word goes with, or 0. */
function assignToNouns(words: readonly Word[], { preorder, heads }: Shape, { firsts }: { firsts: Int32Array }) {
  const firstModifiers = new Int32Array(words.length + 1).fill(words.length + 1);
  for (const word of words) {
    const head = heads[word.id - 1];
    if (word.deprel !== 'punct' && joins(OF_NOUN, word)) firstModifiers[head] = Math.min(firstModifiers[head], word.id);
  }
  const nounOf = new Int32Array(words.length + 2);
  for (const id of preorder) {
    const head = heads[id - 1];
    const noun = nounOf[head];
    const isEnclosed = firstModifiers[noun] < id && id < noun;
    const modifies = noun > 0 && (isEnclosed || joins(noun === head ? OF_NOUN : OF_MODIFIER, words[id - 1]));
    const { upos } = words[id - 1];
    const isAmount = upos === 'SYM' && firstModifiers[id] <= words.length;
    if (modifies || firsts[id] === firsts[head]) nounOf[id] = noun;
    else if (isAmount || NOMINALS.has(upos)) nounOf[id] = id;
  }
  return nounOf;
}

/** `step` is -1 at a phrase's start and 1 at its end. */
function mayBeAtEdge(words: readonly Word[], id: number, step: number, noun: number): boolean {
  const { deprel, form, head, start } = words[id - 1];
  // The article in Portuguese *do* has no text apart from the preposition.
  if (words[id - 1 + step]?.start === start) return false;
  if (deprel === 'punct') return head !== noun && QUOTE_OR_BRACKET.test(form) && isPaired(words[id - 1], step, noun);
  return step > 0 || (deprel !== 'case' && deprel !== 'cc');
}

/** Whether a mark's partner is inside the phrase, as in *"Big Apple" plan*. */
function isPaired(mark: Word, step: number, noun: number): boolean {
  const partner = mark.parent?.children.at(step > 0 ? 0 : -1);
  if (!partner || partner === mark || !QUOTE_OR_BRACKET.test(partner.form)) return false;
  return (partner.id - noun) * step > 0;
}
