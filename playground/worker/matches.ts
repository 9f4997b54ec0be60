import type { Sentence } from '../../src/core/document/sentence.js';
import type { Plan } from '../../src/core/patterns/plan.js';
import { search } from '../../src/core/patterns/search.js';
import { planOfSemgrex } from '../../src/core/patterns/semgrex/compile.js';
import type { Finding } from '../protocol.js';

/** A pattern's matches in a list of sentences that may still grow. They are counted and not kept, as there may be millions. */
export class Matches {
  /** For the index of each sentence with a match, the names that its words have, by their ids. */
  readonly names = new Map<number, Record<number, string[]>>();
  readonly #plan: Plan;
  #count = 0;
  #searched = 0;

  constructor(
    readonly pattern: string,
    readonly sentences: readonly Sentence[],
  ) {
    this.#plan = planOfSemgrex(pattern);
  }

  /** Searches one sentence, and more until the deadline. */
  advance(deadline: number): Finding {
    while (this.#searched < this.sentences.length) {
      this.#searchSentence(this.#searched++);
      if (performance.now() > deadline) break;
    }
    return { isDone: this.#searched === this.sentences.length, matches: this.#count, sentences: this.names.size };
  }

  #searchSentence(index: number): void {
    const names: Record<number, string[]> = {};
    for (const ids of search(this.#plan, this.sentences[index])) {
      this.#count++;
      this.names.set(index, names);
      for (const [i, name] of this.#plan.names.entries()) {
        if (ids[i] && !names[ids[i]]?.includes(name)) names[ids[i]] = [...(names[ids[i]] ?? []), name];
      }
    }
  }
}
