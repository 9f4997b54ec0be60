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
