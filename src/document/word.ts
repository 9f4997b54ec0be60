import { type InspectOptions, inspect } from 'node:util';
import { type Batch, Column } from './batch.js';
import { deprelOf, featuresOf, formOf, headOf, miscOf, optionalColumn, tagsOf } from './fields.js';
import { inspectView } from './inspect.js';
import type { Features, WordJson } from './json.js';
import type { Line } from './lines.js';

/** @internal Where a sentence is, in its batch and in its document's text. */
export interface Placement {
  readonly batch: Batch;
  readonly sentence: number;
  /** A part of the document's text that holds the sentence, and where that part starts. */
  readonly text: string;
  readonly offset: number;
  /** Each of the sentence's words' start and end in `text`. */
  readonly spans: ArrayLike<number>;
}

/** What the words of one sentence share. */
interface Family {
  readonly placement: Placement;
  readonly words: Word[];
  /** By the head's id. */
  children?: Word[][];
}

/** A word of a sentence: a light view that reads each field when asked. A missing value is `null`. */
export class Word {
  /** Counted from 1 in each sentence. */
  readonly id: number;
  readonly #family: Family;
  #feats: Readonly<Features> | undefined;

  /** @internal */
  constructor(family: Family, id: number) {
    this.#family = family;
    this.id = id;
  }

  get form(): string {
    const { batch, sentence, text } = this.#family.placement;
    return formOf(batch, sentence, this.#index, text);
  }

  get lemma(): string | null {
    return optionalColumn(this.#batch, this.#line, Column.lemma) ?? null;
  }

  get upos(): string | null {
    return optionalColumn(this.#batch, this.#line, Column.upos) ?? null;
  }

  get xpos(): string | null {
    return optionalColumn(this.#batch, this.#line, Column.xpos) ?? null;
  }

  /** Such as `{ Number: 'Sing' }`; empty for a word with no features. */
  get feats(): Readonly<Features> {
    this.#feats ??= Object.freeze(featuresOf(this.#batch, this.#line).feats);
    return this.#feats;
  }

  /** The FEATS column, only where `feats` cannot spell it: a name is repeated, or a number is out of order. */
  get rawFeats(): string | undefined {
    return featuresOf(this.#batch, this.#line).rawFeats;
  }

  /** The head's id; 0 for the root. */
  get head(): number | null {
    return headOf(this.#batch, this.#index, this.#family.words.length);
  }

  get deprel(): string | null {
    return deprelOf(this.#batch, this.#index);
  }

  /** A UTF-16 offset into the document's text. Words that do not spell their multiword token share its span. */
  get start(): number {
    const { offset, spans } = this.#family.placement;
    return offset + spans[2 * this.id - 2];
  }

  get end(): number {
    const { offset, spans } = this.#family.placement;
    return offset + spans[2 * this.id - 1];
  }

  /** The DEPS column, where it has a value. */
  get deps(): string | undefined {
    return optionalColumn(this.#batch, this.#line, Column.deps);
  }

  /** The MISC column, where it has a value. */
  get misc(): string | undefined {
    return miscOf(this.#batch, this.#line);
  }

  /** The word that this one depends on; `null` for the root. */
  get parent(): Word | null {
    const { head } = this;
    return head ? this.#family.words[head - 1] : null;
  }

  /** The words that depend on this one, from left to right. */
  get children(): readonly Word[] {
    this.#family.children ??= childrenByHead(this.#family.words);
    return Object.freeze(this.#family.children[this.id]);
  }

  /** A plain copy, which keeps nothing else alive. */
  toJSON(): WordJson {
    const { id, form, lemma, head, deprel, start, end, deps, misc } = this;
    const json: WordJson = { id, form, lemma, ...tagsOf(this.#batch, this.#line), head, deprel, start, end };
    if (deps !== undefined) json.deps = deps;
    if (misc !== undefined) json.misc = misc;
    return json;
  }

  /** @internal */
  [inspect.custom](depth: number | null, options: InspectOptions): string {
    return inspectView('Word', () => this.toJSON(), depth, options);
  }

  get #batch(): Batch {
    return this.#family.placement.batch;
  }

  get #index(): number {
    return this.#batch.sentenceStarts[this.#family.placement.sentence] + this.id - 1;
  }

  get #line(): Line {
    return this.#batch.words[this.#index];
  }
}

/** @internal */
export function wordsOf(placement: Placement): readonly Word[] {
  const family: Family = { placement, words: [] };
  for (let id = 1; 2 * id <= placement.spans.length; id++) family.words.push(new Word(family, id));
  return Object.freeze(family.words);
}

function childrenByHead(words: readonly Word[]): Word[][] {
  const children = Array.from({ length: words.length + 1 }, (): Word[] => []);
  for (const word of words) children[word.head ?? 0].push(word);
  return children;
}
