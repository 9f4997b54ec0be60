// Compiled by patterns.test.ts, never run.
import { compilePattern, type Document, type Pattern, type Word } from '../../src/index.js';

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
declare const document: Document;

const [match] = compilePattern({
  verb: { upos: ['VERB', 'AUX'], lemma: /^s/, feats: { Tense: { not: null } } },
  subject: { childOf: 'verb', before: ['verb'] },
  place: { childOf: 'verb', optional: true },
  preposition: { childOf: 'place' },
  agent: { childOf: 'verb', absent: true },
  by: { childOf: 'agent' },
}).findAll(document);

export const names: Same<keyof typeof match, 'verb' | 'subject' | 'place' | 'preposition'> = true;
export const required: Same<typeof match.subject, Word> = true;
export const optional: Same<typeof match.place, Word | undefined> = true;
export const belowOptional: Same<typeof match.preposition, Word | undefined> = true;

const [found] = compilePattern('{word:/a=b|c\\/=d/}=verb == {} >nsubj ({} = subject) ?>obj {}=object').findAll(
  document,
);
export const semgrexNames: Same<keyof typeof found, 'verb' | 'subject' | 'object'> = true;
export const sure: Same<[typeof found.verb, typeof found.subject], [Word, Word]> = true;
export const unsure: Same<typeof found.object, Word | undefined> = true;
const [either] = compilePattern('{}=verb [>obj {}=object | >obl {}=place]').findAll(document);
export const alternatives: Same<[typeof either.verb, typeof either.object], [Word, Word | undefined]> = true;
export const unnamed: Word = compilePattern('{$}', { enhanced: true }).findAll(document)[0].match;
declare const typed: string;
const [any] = compilePattern(typed).findAll(document);
export const anyString: Same<typeof any.name, Word | undefined> = true;

declare const fromFile: Pattern;
export const anyName: Word | undefined = compilePattern(fromFile).findAll(document)[0].anything;

const widened = { verb: { upos: 'VERB' }, subject: { childOf: 'verb' } };
export const fromVariable: Word = compilePattern(widened).findAll(document)[0].subject;

// @ts-expect-error: no node has this name
compilePattern({ verb: {}, subject: { childOf: 'verbs' } });
// @ts-expect-error: no word has this field
compilePattern({ verb: { upos: 'VERB', lema: 'be' } });
// @ts-expect-error: a head is a number
compilePattern({ verb: { head: 'root' } });
