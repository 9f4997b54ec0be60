import type { Document } from '../document/document.js';
import type { Sentence } from '../document/sentence.js';
import { sentencesIn } from '../document/sentences-in.js';
import type { Checked, Match, Pattern } from './pattern.js';
import { groupsAround, type Node, type Plan, planOf } from './plan.js';
import { search } from './search.js';

/** A checked pattern. It keeps nothing between calls, so one serves any number of documents. */
export class Matcher<P extends Pattern = Pattern> {
  readonly #plan: Plan;
  readonly #reported: readonly Node[];

  /** @internal */
  constructor(plan: Plan) {
    this.#plan = plan;
    this.#reported = plan.nodes.filter(({ group }) => groupsAround(group).every(({ kind }) => kind !== 'absent'));
  }

  /** Every match, in the order of the first node's words. No match crosses sentences. */
  findAll(source: Document | Sentence | readonly (Document | Sentence)[]): Match<P>[] {
    return [...this.#matches(sentencesIn(source))];
  }

  /** The first match. It looks no further. */
  find(source: Document | Sentence | readonly (Document | Sentence)[]): Match<P> | undefined {
    const [first] = this.#matches(sentencesIn(source));
    return first;
  }

  *#matches(sentences: readonly Sentence[]): Generator<Match<P>> {
    for (const sentence of sentences) {
      for (const ids of search(this.#plan, sentence)) {
        const entries = this.#reported.map(({ name, index }) => [
          name,
          ids[index] ? sentence.words[ids[index] - 1] : undefined,
        ]);
        yield Object.fromEntries(entries) as Match<P>;
      }
    }
  }
}

/**
 * Checks a pattern, and makes it ready to match.
 *
 * @example
 * const clauses = compilePattern({ verb: { upos: 'VERB' }, subject: { childOf: 'verb', deprel: 'nsubj' } });
 * for (const { subject, verb } of clauses.findAll(document)) console.log(subject.form, verb.lemma);
 */
export function compilePattern<const P extends Pattern>(pattern: P & NoInfer<Checked<P>>): Matcher<P> {
  return new Matcher(planOf(pattern));
}
