import type { Batch } from '../batch/batch.js';
import { Column, columnText } from '../batch/columns.js';
import type { Locator, Position } from '../batch/source.js';
import { headOf } from '../batch/trees.js';
import { FeatherparseError } from '../errors.js';
import { checkArgument } from '../options.js';
import { type Edge, type Graph, graphOf } from './edges.js';
import { featuresOf, optional } from './fields.js';
import { INSPECT, type InspectCall, inspectView } from './inspect.js';
import type { Feats, WordJson } from './json.js';
import { type Phrase, phraseOf } from './phrase.js';
import type { Sentence } from './sentence.js';
import { pathIds, subtreeIds } from './shape.js';

/** @internal Where a sentence is, in its batch and in its document's text. */
export interface Placement {
  readonly batch: Batch;
  readonly sentence: number;
  /** For raw text, its `# sent_id`: counted in its own document, whatever else shares the batch. */
  readonly id?: number;
  /** A part of the document's text that holds the sentence, and where that part starts. */
  readonly text: string;
  readonly offset: number;
  /** Each of the sentence's words' start and end in `text`. */
  readonly spans: ArrayLike<number>;
  /** From a span of `text` to its place in the file. */
  readonly locate?: Locator;
  /** What a sentence that was made from JSON has, and its batch cannot hold. */
  readonly given?: {
    /** These may have lone surrogates. */
    readonly forms: readonly string[];
    readonly tokenForms: readonly string[];
    readonly confidences: readonly (number | undefined)[];
    readonly positions: readonly (Position | undefined)[];
    /** Its lines, with the text and spacing that JSON keeps elsewhere. */
    readonly conllu: string;
  };
}

/** What the words of one sentence share. */
interface Family {
  readonly sentence: Sentence;
  readonly placement: Placement;
  readonly words: Word[];
  /** By the head's id. */
  children?: Word[][];
  graph?: Graph;
}

/** A word of a sentence: a light view that reads each field when asked. A missing value is `null`. */
export class Word {
  /** Counted from 1 in each sentence. */
  readonly id: number;
  readonly #family: Family;
  #feats: Readonly<Feats> | undefined;

  /** @internal */
  constructor(family: Family, id: number) {
    this.#family = family;
    this.id = id;
  }

  get form(): string {
    const { batch, text, spans, given } = this.#family.placement;
    const form = given?.forms[this.id - 1] ?? this.#column(Column.form);
    // UTF-8 has U+FFFD in place of a lone surrogate of the text.
    if (!batch.texts || !form.includes('\ufffd')) return form;
    const own = text.slice(spans[2 * this.id - 2], spans[2 * this.id - 1]);
    return own.toWellFormed() === form ? own : form;
  }

  get lemma(): string | null {
    return optional(this.#column(Column.lemma)) ?? null;
  }

  get upos(): string | null {
    return optional(this.#column(Column.upos)) ?? null;
  }

  get xpos(): string | null {
    return optional(this.#column(Column.xpos)) ?? null;
  }

  /** Such as `{ Number: 'Sing' }`; empty for a word with no features. */
  get feats(): Readonly<Feats> {
    this.#feats ??= Object.freeze(featuresOf(this.#column(Column.feats)).feats);
    return this.#feats;
  }

  /** The FEATS column, only where `feats` cannot spell it: a name is repeated, or a number is out of order. */
  get rawFeats(): string | undefined {
    return featuresOf(this.#column(Column.feats)).rawFeats;
  }

  /** The head's id; 0 for the root. */
  get head(): number | null {
    return headOf(this.#batch, this.#index, this.#family.words.length);
  }

  get deprel(): string | null {
    return optional(this.#column(Column.deprel)) ?? null;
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

  /** Where it is in the file, if that was running text, Markdown or HTML, and the document knows its source. */
  get source(): Position | undefined {
    const { locate, spans, given } = this.#family.placement;
    return given?.positions[this.id - 1] ?? locate?.(spans[2 * this.id - 2], spans[2 * this.id - 1]);
  }

  /** How sure the parser is of this word's arc, from 0 to 1, if it was loaded with `confidence: true`. */
  get confidence(): number | undefined {
    const { batch, given } = this.#family.placement;
    return given ? given.confidences[this.id - 1] : batch.confidences[this.#index];
  }

  /** The DEPS column, where it has a value. */
  get deps(): string | undefined {
    const { batch, sentence } = this.#family.placement;
    return batch.staleGraphs[sentence] && batch.deps.length === 0 ? undefined : optional(this.#column(Column.deps));
  }

  /** The MISC column, where it has a value. */
  get misc(): string | undefined {
    // Raw text shows its own spacing.
    return this.#batch.texts ? undefined : optional(this.#column(Column.misc));
  }

  get sentence(): Sentence {
    return this.#family.sentence;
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

  /** The enhanced edges from its heads. They are those of DEPS; in a sentence without any, rules derive them. */
  get headEdges(): readonly Edge[] {
    return Object.freeze(this.#graph.incoming[this.id]);
  }

  /** The enhanced edges to its dependents, from left to right. */
  get dependentEdges(): readonly Edge[] {
    return Object.freeze(this.#graph.outgoing[this.id]);
  }

  /** The parent, its parent, and so on up to the root. */
  get ancestors(): Word[] {
    const { heads } = this.sentence.shape;
    const ids: number[] = [];
    for (let id = heads[this.id - 1]; id !== 0; id = heads[id - 1]) ids.push(id);
    return this.#wordsWith(ids);
  }

  /** This word and all the words below it, in sentence order. */
  get subtree(): Word[] {
    return this.#wordsWith(subtreeIds(this.sentence.shape, this.id));
  }

  /** The subtree with its span of the text. */
  get phrase(): Phrase {
    return phraseOf(this, this.subtree);
  }

  /** The words from this one up to the lowest ancestor that the two share, and down to `other`, with both ends. */
  pathTo(other: Word): Word[] {
    checkArgument('other', other, { expected: 'a Word', accepts: (value) => value instanceof Word });
    if (other.sentence !== this.sentence) {
      throw new FeatherparseError('INVALID_ARGUMENT', 'other must be a word of the same sentence');
    }
    const ids = pathIds(this.sentence.shape, this.id, other.id);
    if (ids) return this.#wordsWith(ids);
    throw this.sentence.refusal(`no path joins words ${this.id} and ${other.id}: the sentence is not one tree`);
  }

  /** A plain copy, which keeps nothing else alive. */
  toJSON(): WordJson {
    const { id, form, lemma, upos, xpos, head, deprel, start, end, confidence, deps, misc } = this;
    const feats = featuresOf(this.#column(Column.feats));
    const json: WordJson = { id, form, lemma, upos, xpos, ...feats, head, deprel, start, end };
    const source = this.#family.placement.given?.positions[id - 1];
    if (source) json.source = { ...source };
    if (confidence !== undefined) json.confidence = Math.round(1000 * confidence) / 1000;
    if (deps !== undefined) json.deps = deps;
    if (misc !== undefined) json.misc = misc;
    return json;
  }

  /** @internal */
  [INSPECT](...call: InspectCall): string {
    return inspectView('Word', () => this.toJSON(), call);
  }

  #wordsWith(ids: Iterable<number>): Word[] {
    return Array.from(ids, (id) => this.#family.words[id - 1]);
  }

  get #graph(): Graph {
    this.#family.graph ??= graphOf(this.#family.placement, this.#family.words);
    return this.#family.graph;
  }

  get #batch(): Batch {
    return this.#family.placement.batch;
  }

  get #index(): number {
    return this.#batch.sentenceStarts[this.#family.placement.sentence] + this.id - 1;
  }

  #column(column: Column): string {
    return columnText(this.#batch, this.#index, column);
  }
}

/** @internal */
export function wordsOf(sentence: Sentence, placement: Placement): readonly Word[] {
  const family: Family = { sentence, placement, words: [] };
  for (let id = 1; 2 * id <= placement.spans.length; id++) family.words.push(new Word(family, id));
  return Object.freeze(family.words);
}

function childrenByHead(words: readonly Word[]): Word[][] {
  const children = Array.from({ length: words.length + 1 }, (): Word[] => []);
  for (const word of words) children[word.head ?? 0].push(word);
  return children;
}
