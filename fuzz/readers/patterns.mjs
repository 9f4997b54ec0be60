// Any pattern is refused in a message that is safe to print, or gives matches of the sentence's own words, each once.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { mutated } from './mutation.mjs';
import { SENTENCES } from './samples.mjs';
import { attempt, built } from './support.mjs';

const { compilePattern, documentFromConllu } = built('index');
const { planOfSemgrex } = built('core/patterns/semgrex/compile');
const { NUMBER_FIELDS, RELATIONS, TEXT_FIELDS } = built('core/patterns/pattern');

const { sentences } = documentFromConllu(SENTENCES.join(''));

const NODES = ['{}', '{$}', '{}=a', '{}=b', '!{upos:NOUN}', '{lemma:/read|hoo/}=c', '[{word:Voo} | {word:/(?i)o.*/}]'];
const SYMBOLS = '> < >> << <> >++ <-- 2,3>> 1,9<< . .. - -- $+ $-- == >nsubj </f.*/ <<flat'.split(' ');
const TOKENS = [
  ...'{}[]()!?|&:;=/\\$#@%*+,01"',
  ...NODES,
  ...SYMBOLS,
  '=__proto__',
  'feats:{',
  '(?<',
  '\\p{',
  '9'.repeat(400),
];

const { pattern: grammatical } = fc.letrec((tie) => {
  const joined = (...parts) => fc.tuple(...parts).map((each) => each.join(' '));
  const inside = (open, part, close) => part.map((text) => open + text + close);
  const shallow = { maxDepth: 2 };
  return {
    node: fc.oneof(shallow, fc.constantFrom(...NODES), inside('(', tie('term'), ')')),
    condition: joined(
      fc.constantFrom('', '', '', '!', '?'),
      fc.oneof(
        shallow,
        joined(fc.constantFrom(...SYMBOLS), tie('node')),
        inside('[', joined(tie('condition'), fc.constantFrom('|', '&'), tie('condition')), ']'),
      ),
    ),
    term: joined(tie('node'), tie('condition')),
    pattern: fc.oneof(
      tie('term'),
      joined(tie('term'), tie('condition')),
      joined(tie('term'), fc.constant(':'), tie('node')),
    ),
  };
});
const damaged = mutated(
  ['{upos:VERB;feats:{Mood!:Ind}}=v >nsubj ({}=s !. {idx:2}) ?[>obj {}=o | 1,2>> {word:/\\p{L}+/}] : {}=v'],
  TOKENS,
  ' {}:;',
).map((latin1) => Buffer.from(latin1, 'latin1').toString());

/** Undefined if the pattern is refused. */
async function matchesOf(pattern, options) {
  const lines = typeof pattern === 'string' ? 3 : 1;
  const { value: matcher } = await attempt('INVALID_ARGUMENT', () => compilePattern(pattern, options), lines);
  return (
    matcher &&
    sentences.map((sentence) => {
      const matches = matcher.findAll(sentence);
      assert.deepEqual(Object.keys(matcher.find(sentence) ?? {}), Object.keys(matches[0] ?? {}));
      const words = matches.map((match) => Object.values(match));
      assert.ok(words.flat().every((word) => !word || sentence.words.includes(word)));
      const keys = words.map((each) => each.map((word) => word?.id).join());
      assert.equal(new Set(keys).size, keys.length, 'a match is given twice');
      return words;
    })
  );
}

async function checkSemgrex(source, enhanced) {
  const matches = await matchesOf(source, { enhanced });
  if (!matches) return;
  // A search passes over a sentence that lacks a word for a clue.
  for (const { field, accepts } of planOfSemgrex(source, enhanced).clues) {
    for (const { words } of sentences.filter((_, i) => matches[i].length > 0))
      assert.ok(
        words.some((word) => accepts(word[field] ?? '_')),
        'a sentence with a match lacks a clue',
      );
  }
}

const NAMES = ['a', 'b', 'c', '__proto__', '\u001b', 'x'.repeat(1000)];
const oddValue = fc.oneof(
  fc.constantFrom(...NAMES, NAMES.slice(0, 2), true, { not: [] }, { regex: '\u001b(' }, { regex: '', flags: '\n' }),
  fc.constantFrom({ regex: '('.repeat(1000) }, { min: 2, max: 1 }, { '\u001b': 1 }, new Array(1), Symbol.iterator),
  fc.anything({ maxDepth: 2, withBigInt: true, withNullPrototype: true }),
);
const entry = (keys, ...values) => fc.tuple(fc.constantFrom(...keys), fc.constantFrom(...values));
const trait = fc.oneof(
  { weight: 3, arbitrary: entry(TEXT_FIELDS, 'NOUN', null, /o/gy, ['hoo', 'read'], { not: { regex: '^r' } }) },
  entry(NUMBER_FIELDS, 1, null, { min: 2 }, { not: [0, 4] }),
  { weight: 2, arbitrary: entry(['optional', 'absent'], true, false) },
  entry(['feats'], { Number: 'Plur' }, { constructor: null }),
  fc.tuple(fc.constantFrom(...TEXT_FIELDS, ...NUMBER_FIELDS, ...RELATIONS, 'feats', 'edge', ...NAMES), oddValue),
);
const node = fc.tuple(
  fc.array(trait, { maxLength: 2 }),
  fc.array(fc.constantFrom(...RELATIONS), { minLength: 1, maxLength: 2 }),
  fc.nat(),
);
const object = fc
  .tuple(fc.shuffledSubarray(NAMES, { maxLength: 4 }), fc.array(node, { minLength: 4, maxLength: 4 }))
  .map(([names, nodes]) =>
    Object.fromEntries(
      names.map((name, i) => {
        const [traits, relations, other] = nodes[i];
        const links = i === 0 ? [] : relations.map((relation, k) => [relation, names[(other + k) % i]]);
        return [name, Object.fromEntries([...links, ...traits])];
      }),
    ),
  );

async function checkObject(pattern) {
  for (const words of (await matchesOf(pattern))?.flat() ?? []) {
    const found = words.filter(Boolean);
    assert.equal(new Set(found).size, found.length, 'two nodes have one word');
  }
}

export function patternsProperty() {
  return fc.asyncProperty(fc.oneof(grammatical, damaged, object), fc.boolean(), (pattern, enhanced) =>
    typeof pattern === 'string' ? checkSemgrex(pattern, enhanced) : checkObject(pattern),
  );
}
