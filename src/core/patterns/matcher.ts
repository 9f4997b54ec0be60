import type { Document } from '../document/document.js';
import type { Sentence } from '../document/sentence.js';
import { sentencesIn } from '../document/sentences-in.js';
import { FeatherparseError, quote } from '../errors.js';
import { checkOptions, isBoolean } from '../options.js';
import type { Checked, Match, Pattern } from './pattern.js';
import { type Plan, planOf } from './plan.js';
import { search } from './search.js';
import { planOfSemgrex } from './semgrex/compile.js';
import type { SemgrexNodes } from './semgrex/names.js';

/** A few loose nodes have more ways to match one sentence than memory can hold. */
const MAX_MATCHES = 2 ** 21;

/** A checked pattern. It keeps nothing between calls, so one serves any number of documents. */
export class Matcher<P extends Pattern = Pattern> {
  readonly #plan: Plan;

  /** @internal */
  constructor(plan: Plan) {
    this.#plan = plan;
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
      let count = 0;
      for (const ids of search(this.#plan, sentence)) {
        if (++count > MAX_MATCHES) {
          const reason = `the sentence ${quote(sentence.text)} has more than the limit of ${MAX_MATCHES} matches`;
          throw new FeatherparseError('INVALID_DATA', `${reason}; narrow the pattern`);
        }
        const entries = this.#plan.names.map((name, i) => [name, ids[i] ? sentence.words[ids[i] - 1] : undefined]);
        yield Object.fromEntries(entries) as Match<P>;
      }
    }
  }
}

/**
 * Checks a Semgrex pattern, and makes it ready to match. With `enhanced`, its arcs are the enhanced graph's edges.
 *
 * @example
 * const clauses = compilePattern('{upos:VERB}=verb >nsubj {}=subject ?>obj {}=object');
 */
export function compilePattern<Source extends string>(
  pattern: Source,
  options?: { readonly enhanced?: boolean },
): Matcher<SemgrexNodes<Source>>;
/**
 * Checks a pattern, and makes it ready to match.
 *
 * @example
 * const clauses = compilePattern({ verb: { upos: 'VERB' }, subject: { childOf: 'verb', deprel: 'nsubj' } });
 * for (const { subject, verb } of clauses.findAll(document)) console.log(subject.form, verb.lemma);
 */
export function compilePattern<const P extends Pattern>(pattern: P & NoInfer<Checked<P>>): Matcher<P>;
export function compilePattern(pattern: Pattern | string, options: { readonly enhanced?: boolean } = {}): Matcher {
  if (typeof pattern !== 'string') return new Matcher(planOf(pattern));
  checkOptions(options, { enhanced: isBoolean });
  return new Matcher(planOfSemgrex(pattern, options.enhanced));
}
