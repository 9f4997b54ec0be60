// Reads Semgrex, the pattern language of CoreNLP, into a tree of terms.
import { type Description, readDescription } from './description.js';
import { type Relation, readRelation } from './relations.js';
import { Scanner } from './scanner.js';

export interface Term extends Description {
  readonly conditions: readonly Condition[];
}

export type Condition =
  | { readonly kind: 'relation'; readonly relation: Relation; readonly term: Term }
  | { readonly kind: 'required' | 'either' | 'optional' | 'absent'; readonly parts: readonly Condition[] };

const MAX_LENGTH = 10_000;
/** Reading and matching recurse over nodes and brackets. */
const [MAX_NODES, MAX_DEPTH] = [100, 30];
const END_OF_CHAIN = /[|)\]:]|$/y;

/** The parts of a pattern, which colons divide. */
export function readSemgrex(source: string): Term[] {
  return new Grammar(source).readAll();
}

class Grammar {
  readonly #scanner: Scanner;
  readonly #names = new Set<string>();
  #nodes = 0;
  #depth = 0;
  #negations = 0;

  constructor(source: string) {
    this.#scanner = new Scanner(source);
    if (source.length > MAX_LENGTH) this.#scanner.fail(`it may have at most ${MAX_LENGTH} characters`, MAX_LENGTH);
  }

  readAll(): Term[] {
    const scanner = this.#scanner;
    const terms = [this.#term()];
    while (!scanner.isAtEnd) {
      if (scanner.peek('::')) scanner.fail('"::" operations, such as uniq, are not supported');
      if (!scanner.take(':')) scanner.fail('this closes nothing');
      terms.push(this.#term());
    }
    return terms;
  }

  /** Every relation of a chain belongs to its first node. */
  #term(): Term {
    const first = this.#node();
    return this.#endsChain() ? first : { ...first, conditions: [...first.conditions, this.#alternatives()] };
  }

  #node(): Term {
    const scanner = this.#scanner;
    if (scanner.peek('(')) return this.#inBrackets(')', () => this.#term());
    if (++this.#nodes > MAX_NODES) scanner.fail(`it may have at most ${MAX_NODES} nodes`);
    const description = readDescription(scanner);
    const { name } = description;
    if (name && this.#negations > 0 && !this.#names.has(name.text))
      scanner.fail('a node under "!" matches no word, so it cannot have a new name', name.at);
    if (name) this.#names.add(name.text);
    return { ...description, conditions: [] };
  }

  #alternatives(): Condition {
    const parts = [this.#chain()];
    while (this.#scanner.take('|')) parts.push(this.#chain());
    return parts.length === 1 ? parts[0] : { kind: 'either', parts };
  }

  #chain(): Condition {
    const parts = [this.#flagged()];
    while (this.#scanner.take('&') || !this.#endsChain()) parts.push(this.#flagged());
    return { kind: 'required', parts };
  }

  #flagged(): Condition {
    if (this.#scanner.take('?')) return { kind: 'optional', parts: [this.#condition()] };
    if (!this.#scanner.take('!')) return this.#condition();
    this.#negations++;
    const parts = [this.#condition()];
    this.#negations--;
    return { kind: 'absent', parts };
  }

  #condition(): Condition {
    if (this.#scanner.peek('[')) return this.#inBrackets(']', () => this.#alternatives());
    return { kind: 'relation', relation: readRelation(this.#scanner), term: this.#node() };
  }

  #inBrackets<T>(closing: string, read: () => T): T {
    if (++this.#depth > MAX_DEPTH) this.#scanner.fail(`brackets may be at most ${MAX_DEPTH} deep`);
    this.#scanner.take(/./y);
    const inner = read();
    this.#scanner.expect(closing);
    this.#depth--;
    return inner;
  }

  #endsChain(): boolean {
    return this.#scanner.peek(END_OF_CHAIN) !== undefined;
  }
}
