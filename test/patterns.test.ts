// The trees here are invented and model-labelled.
import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compilePattern, documentFromConllu, type Pattern, type PatternNode, type Word } from '../src/index.js';
import { refusal } from './support/conllu.js';
import { randomHeads, tree, withHeads } from './support/shapes.js';

const document = documentFromConllu(
  tree('Cats/NOUN/2/nsubj/Number=Plur chase/VERB/0/root mice/NOUN/2/obj/Number=Plur in/ADP/5/case barns/NOUN/2/obl') +
    tree('Who/PRON/3/nsubj/PronType=Int,Rel never/ADV/3/advmod sleeps/VERB/0/root/Number=Sing today/NOUN/3/obl:tmod'),
);
const found = (pattern: Pattern): string[] =>
  compilePattern(pattern)
    .findAll(document)
    .map((match) =>
      Object.values(match)
        .map((word) => word?.form ?? '-')
        .join(' '),
    );

test.each<[PatternNode, string]>([
  [{ lemma: 'cats' }, 'Cats'],
  [{ deprel: 'obl' }, 'barns'],
  [{ deprel: /^obl/gy }, 'barns today'],
  [{ form: { regex: '^c', flags: 'i' } }, 'Cats chase'],
  [{ upos: ['ADP', /^PR/] }, 'in Who'],
  [{ upos: { not: ['NOUN', 'VERB'] } }, 'in Who never'],
  [{ head: 0, xpos: null, misc: null, confidence: null }, 'chase sleeps'],
  [{ id: { min: 4 }, start: { max: 20 } }, 'in barns'],
  [{ confidence: { max: 1 } }, ''],
  [{ feats: { Number: 'Plur' } }, 'Cats mice'],
  [{ feats: { PronType: 'Rel', constructor: null } }, 'Who'],
  [{ upos: 'PRON', feats: { PronType: { not: 'Rel' } } }, ''],
  [{ upos: 'VERB', feats: { Number: { not: null } } }, 'sleeps'],
])('the test %j', (word, forms) => {
  expect(found({ word }).join(' ')).toBe(forms);
});

test('optional and absent nodes take the nodes that refer to them along', () => {
  const verb = { upos: 'VERB' };
  const oblique = { childOf: 'verb', deprel: /^obl/ };
  const preposition = { childOf: 'oblique', deprel: 'case' };
  expect(found({ verb, oblique: { ...oblique, optional: true }, preposition })).toEqual([
    'chase barns in',
    'sleeps - -',
  ]);
  expect(found({ verb, oblique: { ...oblique, absent: true }, preposition })).toEqual(['sleeps']);
  expect(found({ verb, oblique: { ...oblique, absent: true }, preposition: { ...preposition, absent: true } })).toEqual(
    ['chase'],
  );
});

test('an optional node does not take the word of a later required one', () => {
  const object = { childOf: 'verb', deprel: 'obj' };
  expect(found({ verb: {}, maybe: { ...object, optional: true }, object })).toEqual(['chase - mice']);
});

test('find gives the first match, from a document, a sentence or a list', () => {
  const verbs = compilePattern({ verb: { upos: 'VERB' } });
  const [first, second] = document.sentences;
  expect(verbs.find(document)?.verb).toBe(first.root);
  expect(verbs.find([second, document])?.verb).toBe(second.root);
  expect(compilePattern({ word: { upos: 'X' } }).find(first)).toBeUndefined();
});

const RELATED: Record<string, (word: Word, other: Word) => boolean> = {
  enhancedChildOf: (word, other) => word.parent === other,
  enhancedParentOf: (word, other) => other.parent === word,
  childOf: (word, other) => word.parent === other,
  parentOf: (word, other) => other.parent === word,
  descendantOf: (word, other) => word.ancestors.includes(other),
  ancestorOf: (word, other) => other.ancestors.includes(word),
  before: (word, other) => word.id < other.id,
  after: (word, other) => word.id > other.id,
  justBefore: (word, other) => word.id + 1 === other.id,
  justAfter: (word, other) => word.id - 1 === other.id,
};

test('matches are those that trying every combination finds', () => {
  const links = fc.uniqueArray(fc.tuple(fc.constantFrom(...Object.keys(RELATED)), fc.nat()), {
    minLength: 1,
    maxLength: 2,
    selector: ([relation]) => relation,
  });
  const nodes = fc.array(fc.record({ form: fc.constantFrom('a', 'b', undefined, undefined), links }), {
    minLength: 2,
    maxLength: 4,
  });
  const flags = fc.constantFrom('none', 'optional', 'absent');
  fc.assert(
    fc.property(randomHeads(8), nodes, flags, (heads, nodes, lastFlag) => {
      const [sentence] = documentFromConllu(withHeads(heads, (i) => 'aab'[i % 3])).sentences;
      const pattern: Record<string, PatternNode> = {};
      let expected: Word[][] = [[]];
      for (const [i, { form, links }] of nodes.entries()) {
        const flag = i === nodes.length - 1 ? lastFlag : 'none';
        const used = i === 0 ? [] : links;
        const relations = Object.fromEntries(used.map(([relation, other]) => [relation, `n${other % i}`]));
        pattern[`n${i}`] = { form, ...relations, optional: flag === 'optional', absent: flag === 'absent' };
        expected = expected.flatMap((taken) => {
          const longer = sentence.words
            .filter((word) => !taken.includes(word) && (form ?? word.form) === word.form)
            .filter((word) => used.every(([relation, other]) => RELATED[relation](word, taken[other % i])))
            .map((word) => [...taken, word]);
          if (flag !== 'none' && longer.length === 0) return [taken];
          return flag === 'absent' ? [] : longer;
        });
      }
      const spell = (words: (Word | undefined)[]): string => words.flatMap((word) => word?.id ?? []).join();
      const matches = compilePattern(pattern).findAll(sentence);
      expect(matches.map((match) => spell(Object.values(match))).sort()).toEqual(expected.map(spell).sort());
    }),
    { numRuns: 1500 },
  );
});

test('huge trees are searched without trying every combination', () => {
  const length = 100_000;
  const chain = documentFromConllu(withHeads(Array.from({ length }, (_, i) => i)));
  const above = compilePattern({
    top: {},
    leaf: { descendantOf: 'top', id: length },
    root: { ancestorOf: 'top', id: 1 },
  });
  expect(above.findAll(chain).length).toBe(length - 2);
  const star = documentFromConllu(withHeads(Array.from({ length }, (_, i) => Math.min(i, 1))));
  const child = { childOf: 'top' };
  expect(compilePattern({ top: {}, a: child, b: child, c: child, d: { childOf: 'c' } }).findAll(star)).toEqual([]);
  expect(compilePattern({ top: {}, a: child, b: child }).find(star)?.b.id).toBe(3);
});

test.each<[unknown, string]>([
  [{}, 'pattern must be an object with 1 to'],
  [[{}], 'pattern must be an object'],
  [{ a: 'VERB' }, 'pattern.a must be an object'],
  [{ a: { pos: 'VERB' } }, "unknown option 'pattern.a.pos'"],
  [{ a: { upos: 3 } }, 'pattern.a.upos must be a string'],
  [{ a: { upos: [] } }, 'pattern.a.upos must be a list of one or more'],
  [{ a: { upos: { not: [() => true] } } }, 'pattern.a.upos.not[0] must be'],
  [{ a: { upos: { not: 'X', regex: 'Y' } } }, "unknown option 'pattern.a.upos.regex'"],
  [{ a: { form: { regex: '(' } } }, 'pattern.a.form: bad regular expression'],
  [{ a: { head: '0' } }, 'pattern.a.head must be a number'],
  [{ a: { id: { min: 2, max: 1 } } }, 'pattern.a.id.max must be at least'],
  [{ a: { feats: 'Number=Sing' } }, 'pattern.a.feats must be an object'],
  [{ a: { feats: { Person: 3 } } }, 'pattern.a.feats.Person must be a string'],
  [{ a: {}, b: {} }, 'pattern.b needs a relation'],
  [{ a: { childOf: 'b' }, b: {} }, 'pattern.a.childOf names "b", which is not an earlier node'],
  [{ a: { absent: true } }, 'pattern.a is the first node'],
  [{ a: {}, b: { childOf: 'a', absent: true, optional: true } }, 'pattern.b cannot be both'],
  [{ a: {}, 1: { childOf: 'a' } }, 'pattern.1 has a number for a name'],
  [
    { a: {}, b: { childOf: 'a', optional: true }, c: { childOf: 'a', optional: true }, d: { after: ['b', 'c'] } },
    'pattern.d refers to separate',
  ],
])('the pattern %j is refused', async (pattern, message) => {
  const error = await refusal(() => compilePattern(pattern as Pattern));
  expect(error).toMatchObject({ code: 'INVALID_ARGUMENT', message: expect.stringContaining(message) });
});

test('only views can be searched', async () => {
  const error = await refusal(() => compilePattern({ a: {} }).findAll(document.toJSON() as never));
  expect(error.message).toMatch(/^source must be a Document/);
});

test('the compiler knows the names of a match', () => {
  const flags =
    '--ignoreConfig --noEmit --strict --skipLibCheck --module node16 --target es2023 --lib es2024 --types node';
  const args = ['node_modules/typescript/bin/tsc', ...flags.split(' '), 'test/types/patterns.ts'];
  expect(spawnSync(process.execPath, args, { encoding: 'utf8' })).toMatchObject({ stdout: '', status: 0 });
});
