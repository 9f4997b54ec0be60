// What the page asks of its worker, and the plain data that comes back.
import type { SentenceJson } from '../src/core/document/json.js';
import type { ModelInfo } from '../src/core/model/info.js';

export interface Reading {
  /** How much of the text has its trees, from 0 to 1. */
  readonly share: number;
  readonly sentences: number;
  readonly words: number;
  /** How many of the sentences came with their trees, in CoNLL-U. */
  readonly given: number;
  readonly milliseconds: number;
}

export interface Finding {
  readonly isDone: boolean;
  readonly matches: number;
  readonly sentences: number;
}

/** A page by its number from 0, or the one that shows a place in the text. */
export type Place = { readonly page: number } | { readonly offset: number };

export interface Shown {
  /** Counted from 1 in the whole text. */
  readonly number: number;
  readonly json: SentenceJson;
  readonly conllu: string;
  /** Each part of a word has its id as `data-word`. */
  readonly svg: string;
  readonly isRightToLeft: boolean;
  /** The pattern's names for each word that is in a match, by its id. */
  readonly names: Readonly<Record<number, readonly string[]>>;
}

export interface Page {
  readonly page: number;
  readonly pages: number;
  readonly sentences: readonly Shown[];
  /** Stands in for a sentence that is too long to show. */
  readonly refusal?: string;
}

export type DownloadFormat = 'svg' | 'conllu' | 'csv' | 'json';

/** `read` and `search` do a short slice of their work, so that a newer text never waits long. Call them until done. */
export interface Calls {
  load(model: Blob): Promise<ModelInfo>;
  read(text: string): Reading;
  /** Undefined for a blank pattern. */
  search(pattern: string): Finding | undefined;
  show(place: Place, onlyMatches: boolean): Page;
  /** An SVG has the page last shown, and the others the whole text. */
  download(format: DownloadFormat): Blob;
}

export interface Request {
  readonly name: keyof Calls;
  readonly args: readonly unknown[];
}

export type Reply = { readonly value: unknown } | { readonly error: string };
