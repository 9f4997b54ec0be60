import type { Sentence } from '../document/sentence.js';
import type { Word } from '../document/word.js';
import { quote } from '../errors.js';
import { visible } from './escape.js';

/** The work of a layout, and the size of a text tree, can grow with the square of the length. */
export const MAX_DRAWN_WORDS = 5000;

/** What is drawn for a word. Its texts are safe to print, and empty where the word has no value. */
export interface Node {
  readonly form: string;
  readonly tag: string;
  readonly relation: string;
  /** An index into the nodes, where the word has a parent. */
  readonly parent: number | undefined;
  readonly isRoot: boolean;
}

/** Refuses a cycle, but not missing heads or several roots, which a drawing helps to find. */
export function nodesOf(sentence: Sentence): Node[] {
  const { words } = sentence;
  if (words.length > MAX_DRAWN_WORDS) {
    const reason = `the sentence ${quote(sentence.text)} has ${words.length} words; at most ${MAX_DRAWN_WORDS} can be drawn`;
    throw sentence.refusal(reason);
  }
  const isEnhanced = sentence.placement.batch.deps.length > 0;
  const { heads } = sentence.shape;
  return words.map((word, i) => ({
    form: visible(word.form),
    ...(isEnhanced ? enhancedTexts(word) : { tag: visible(word.upos ?? ''), relation: visible(word.deprel ?? '') }),
    parent: heads[i] > 0 ? heads[i] - 1 : undefined,
    isRoot: word.head === 0,
  }));
}

/** The arc gets its enhanced label, and the word's other edges follow its tag, each with its head. */
function enhancedTexts({ upos, deprel, parent, headEdges }: Word): Pick<Node, 'tag' | 'relation'> {
  const others = headEdges.filter(({ head }) => head !== parent).map(({ label, head }) => `${label}(${head?.form})`);
  const relation = headEdges.find(({ head }) => head === parent)?.label ?? deprel ?? '';
  return { tag: visible([upos ?? [], others].flat().join(' ')), relation: visible(relation) };
}
