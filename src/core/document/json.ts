import type { Position } from '../batch/source.js';

/** FEATS by name. An item with no `=`, as in CoNLL-X files, has the value `null`. */
export type Feats = Record<string, string | null>;

export interface DocumentJson {
  text: string;
  sentences: SentenceJson[];
}

export interface SentenceJson {
  text: string;
  /** UTF-16 offsets into the document's text. */
  start: number;
  end: number;
  words: WordJson[];
  /** Whole lines, each with its `#`. */
  comments?: string[];
  multiwordTokens?: MultiwordToken[];
  emptyNodes?: EmptyNode[];
}

export interface WordJson {
  /** Counted from 1 in each sentence. */
  id: number;
  form: string;
  lemma: string | null;
  upos: string | null;
  xpos: string | null;
  feats: Feats;
  /** The FEATS column, only where `feats` cannot spell it: a name is repeated, or a number is out of order. */
  rawFeats?: string;
  /** The head's id; 0 for the root. */
  head: number | null;
  deprel: string | null;
  /** UTF-16 offsets into the document's text. */
  start: number;
  end: number;
  /** Only for a word of Markdown or HTML. */
  source?: Position;
  /** From 0 to 1, to three decimals; only from a parser that was loaded with `confidence: true`. */
  confidence?: number;
  deps?: string;
  misc?: string;
}

/** The columns of a line that is not a word, each only where it has a value. */
export interface OptionalColumns {
  lemma?: string;
  upos?: string;
  xpos?: string;
  feats?: Feats;
  rawFeats?: string;
  /** As the column has it, since it need not name a word. */
  head?: string;
  deprel?: string;
  deps?: string;
  misc?: string;
}

/** One token that stands for several words, such as *don't*. */
export interface MultiwordToken extends OptionalColumns {
  /** The ids of its first and last words. */
  first: number;
  last: number;
  form: string;
  /** UTF-16 offsets into the document's text. */
  start: number;
  end: number;
}

/** A node of the enhanced graph that has no word in the text. */
export interface EmptyNode extends OptionalColumns {
  /** Such as "3.1". */
  id: string;
  form: string;
}
