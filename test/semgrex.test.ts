// The trees here are invented and model-labelled.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Column, columnIs, columnText } from '../src/core/batch/columns.js';
import { withGivenTrees } from '../src/core/batch/trees.js';
import { phraseText } from '../src/core/document/phrase.js';
import { conlluBatch } from '../src/core/formats/conllu-reader.js';
import { compilePattern, type Document, documentFromConllu, type Word } from '../src/index.js';
import { stuckStep } from '../src/node/search/watchdog.js';
import { conllu, refusal } from './support/conllu.js';
import { randomHeads, tree, withHeads } from './support/shapes.js';

const TREES =
  tree('Cats/NOUN/2/nsubj/Number=Plur chase/VERB/0/root mice/NOUN/2/obj/Number=Plur in/ADP/5/case barns/NOUN/2/obl') +
  tree('Who/PRON/3/nsubj/PronType=Int,Rel never/ADV/3/advmod sleeps/VERB/0/root/Number=Sing to-day/NOUN/3/obl:tmod');

function found(pattern: string, document: Document = documentFromConllu(TREES), enhanced = false): string {
  const words = (match: object): string[] => Object.values(match).map((word?: Word) => word?.form ?? '-');
  const matches = compilePattern(pattern, { enhanced }).findAll(document);
  return matches.map((match) => words(match).join(' ')).join(', ');
}

test.each([
  ['{$}', 'chase, sleeps'],
  ['{lemma:cats}', 'Cats'],
  ['{word:cats}', ''],
  ['{word:to-day}', 'to-day'],
  ['{word:/ca|Cat|a.s/}', ''],
  ['{word:/(?i)c.*/}', 'Cats, chase'],
  ['{word:/(?i:who)/}', 'Who'],
  [String.raw`{word:/\w+\-\w+|\//}`, 'to-day'],
  ['{ upos : NOUN ; lemma!:mice ; idx:/[15]/ }', 'Cats, barns'],
  ['!{upos:/NOUN|VERB/}', 'in, Who, never'],
  ['{xpos:/.*/}', ''],
  ['{pos:/PR.*/}', 'Who'],
  ['{morphofeatures:{Number:Plur}}', 'Cats, mice'],
  ['{feats:{PronType:Rel;Number!:Sing}}', 'Who'],
  ['{morphofeatures:/.*=Sing/}', 'sleeps'],
  ['[{upos:ADP} | {upos:ADV}]=x', 'in, never'],
  ['{}=a >nsubj {}=b >obj {}=c', 'chase Cats mice'],
  ['{}=a >nsubj {} & >obj {}', 'chase'],
  ['{}=a >obl ({} >case {}=b)', 'chase in'],
  ['({}=a >obl {}) >case {}', ''],
  ['{} >obl {}=a', 'barns'],
  ['{} >obl:tmod {}=a', 'to-day'],
  ['{} >/obl.*/ {}=a', 'barns, to-day'],
  ['{upos:ADP} <% {}=a', 'barns'],
  ['{}=a <nsubj {}=b', 'Cats chase, Who sleeps'],
  ['{}=a >>case {}', 'chase, barns'],
  ['{}=a <<obl {}', 'in, barns'],
  ['{}=a <>case {}=b', 'in barns, barns in'],
  ['{$}=a !>obj {}', 'sleeps'],
  ['{$}=a !>/obl.*/ ({} >case {})', 'sleeps'],
  ['{$}=a ![>obj {} | >advmod {}]', ''],
  ['{$}=a ?>obj {}=b', 'chase mice, sleeps -'],
  ['{$}=a ?>/obl.*/ ({}=b >case {}=c)', 'chase barns in, sleeps - -'],
  ['{$}=a [>obj {}=b | >advmod {}=b]', 'chase mice, sleeps never'],
  ['{$} >obj {}=a >obl {} | >advmod {}=b', 'mice -, - never'],
  ['{}=a [>obj {} | >nsubj {}]', 'chase, sleeps'],
  ['{$}=a [>nsubj {} | !> {}=a]', 'chase, sleeps'],
  ['{} >obj {}=a >obj {}=b', 'mice mice'],
  ['{} >obj {}=a > ({upos:NOUN}=b !== {}=a)', 'mice Cats, mice barns'],
  ['{} >nsubj {}=a > ({} . {}=a)', ''],
  ['{} >nsubj {}=a > ({}=b - {}=a)', 'Who never'],
  ['{}=a >> {word:in} : {}=a >> {word:mice}', 'chase'],
  ['{word:Who}=a : {upos:NOUN}=b', 'Who to-day'],
])('%s', (pattern, expected) => {
  expect(found(pattern)).toBe(expected);
});

test('pos is XPOS, but for universal tags', () => {
  const document = documentFromConllu(conllu('1 Two two NUM CD _ 2 nummod', '2 cats cat NOUN NNS _ 0 root'));
  expect(['{pos:/N.*/}', '{tag:CD}', '{pos:NUM}'].map((each) => found(each, document))).toEqual(['cats', 'Two', 'Two']);
});

test('enhanced edges are followed on request, round cycles too', () => {
  const document = documentFromConllu(
    tree('cats/NOUN/0/root that/PRON/3/nsubj/PronType=Rel eat/VERB/1/acl:relcl and/CCONJ/5/cc sleep/VERB/3/conj'),
  );
  expect(found('{}=a >nsubj {}=b', document)).toBe('eat that');
  expect(found('{}=a >nsubj {}=b', document, true)).toBe('eat cats, sleep cats');
  expect(found('{word:cats} <nsubj {}=a', document, true)).toBe('eat, sleep');
  expect(found('{word:sleep} >> {upos:VERB}=a', document, true)).toBe('eat');
});

test('DEPS give the same edges as bytes and as objects', () => {
  const document = documentFromConllu(
    conllu(
      '1 a a X _ _ 2 dep 2:obj|2:obl:in|3:obl',
      '2 b b X _ _ 0 root 0:root|2:obj',
      '3 c c X _ _ 2 dep 1.1:obj|2:obj',
    ),
  );
  for (const [label, pairs] of [
    ['', 'b a, b c, c a'],
    ['obl', 'c a'],
    ['/obl.*/', 'b a, c a'],
    ['obj', 'b a, b c'],
  ]) {
    // Only a relation with a direction reads the bytes.
    const patterns = [`{}=x >${label} {}=y`, `{}=x : {}=y <${label} {}=x`, `{}=x <>${label} ({}=y !> {}=x)`];
    for (const pattern of patterns) expect(found(pattern, document, true).split(', ').sort().join(', ')).toBe(pairs);
  }
});

const above = (a: Word, b: Word): number => b.ancestors.indexOf(a) + 1;
const DEFINITIONS: Record<string, (a: Word, b: Word) => boolean> = {
  '>': (a, b) => b.head === a.id,
  '<': (a, b) => a.head === b.id,
  '<dep': (a, b) => a.head === b.id,
  '<>': (a, b) => a.head === b.id || b.head === a.id,
  '>>': (a, b) => above(a, b) > 0,
  '<<': (a, b) => above(b, a) > 0,
  '<<dep': (a, b) => above(b, a) > 0,
  '2,3>>': (a, b) => [2, 3].includes(above(a, b)),
  '1,2<<': (a, b) => [1, 2].includes(above(b, a)),
  '>++': (a, b) => b.head === a.id && b.id > a.id,
  '>--': (a, b) => b.head === a.id && b.id < a.id,
  '<++': (a, b) => a.head === b.id && b.id > a.id,
  '<--': (a, b) => a.head === b.id && b.id < a.id,
  '.': (a, b) => b.id === a.id + 1,
  '-': (a, b) => b.id === a.id - 1,
  '..': (a, b) => b.id > a.id,
  '--': (a, b) => b.id < a.id,
  '$+': (a, b) => a.head === b.head && b.id === a.id + 1,
  '$-': (a, b) => a.head === b.head && b.id === a.id - 1,
  '$++': (a, b) => a.head === b.head && b.id > a.id,
  '$--': (a, b) => a.head === b.head && b.id < a.id,
  '==': (a, b) => a === b,
};

test('relations and their combinations agree with trying every word', () => {
  const symbol = fc.constantFrom(...Object.keys(DEFINITIONS));
  const property = fc.property(randomHeads(9), symbol, symbol, (heads, first, second) => {
    const document = documentFromConllu(withHeads(heads));
    const { words } = document.sentences[0];
    const [one, two] = [DEFINITIONS[first], DEFINITIONS[second]];
    const cases: Record<string, (a: Word, b: Word) => boolean> = {
      [`{}=a ${first} {}=b`]: one,
      [`{}=a ${first} ({} ${second} {}=b)`]: (a, b) => words.some((c) => one(a, c) && two(c, b)),
      [`{}=a ${first} ({}=b ${second} {})`]: (a, b) => one(a, b) && words.some((c) => two(b, c)),
      [`{}=a ${first} ({}=b !${second} {})`]: (a, b) => one(a, b) && !words.some((c) => two(b, c)),
      [`{}=a ${first} {}=b !${second} {}=b`]: (a, b) => one(a, b) && !two(a, b),
      [`{}=a [${first} {}=b | ${second} {}=b]`]: (a, b) => one(a, b) || two(a, b),
    };
    for (const [pattern, holds] of Object.entries(cases)) {
      const pairs = words.flatMap((a) => words.filter((b) => holds(a, b)).map((b) => `${a.form} ${b.form}`));
      expect(found(pattern, document).split(', ').filter(Boolean).sort(), pattern).toEqual(pairs.sort());
    }
    expect(words.map(phraseText)).toEqual(words.map(({ phrase }) => phrase.text));
  });
  fc.assert(property, { numRuns: 300 });
});

test('unnamed nodes are not tried in every combination', () => {
  const document = documentFromConllu(withHeads(Array.from({ length: 300 }, (_, i) => i)));
  expect(found(`{$} ${'>> {} '.repeat(20)}`, document)).toBe('w1');
});

test('comparing bytes agrees with comparing strings', () => {
  const given = conlluBatch(TREES);
  const columns = [Column.form, Column.lemma, Column.upos, Column.xpos, Column.feats, Column.deprel];
  for (const batch of [given, withGivenTrees(given)]) {
    const cells = columns.flatMap((column) => Array.from({ length: 9 }, (_, word) => [word, column] as const));
    const texts = cells.map((cell) => columnText(batch, ...cell)).flatMap((text) => [text, text.slice(0, -1)]);
    for (const cell of cells) {
      const equal = texts.filter((text) => columnIs(batch, ...cell, Buffer.from(text)));
      expect(equal).toEqual(texts.filter((text) => text === columnText(batch, ...cell)));
    }
  }
});

// The place of the caret is marked by "▸".
test.each([
  ['▸', 'expected a node'],
  ['▸lemma:go', 'expected a node'],
  ['{▸lema:go}', '"lema" is not an attribute'],
  ['{▸constructor:go}', 'is not an attribute'],
  ['{▸ner:PERSON}', 'no entities'],
  ['{lemma▸=go}', 'expected ":"'],
  ['{lemma:▸}', 'expected a value'],
  ['{lemma:▸"go"}', 'no quotes'],
  ['{lemma:go▸', 'but the pattern ends'],
  ['{tag:VB▸.*}', 'between slashes'],
  ['{word:▸/a}', 'no closing'],
  ['{word:▸/a)(b/}', 'bad regular expression'],
  ['{word:/x▸(a+)+b/}', 'a repeat of a repeat'],
  ['{▸#}', 'not supported'],
  ['{} ▸@ {}', 'not supported'],
  ['{} >obj▸=edge {}', 'not supported'],
  ['{}=a ▸:: uniq a', 'not supported'],
  ['{} ▸{}', 'expected a relation'],
  ['{} >obj ▸', 'expected a node'],
  ['{} .▸obj {}', 'expected a node'],
  ['{} ▸1,2> {}', 'only >> and <<'],
  ['{} ▸3,2>> {}', 'the lesser first'],
  ['{} > ({}▸', 'expected ")"'],
  ['{} > {}▸)', 'closes nothing'],
  ['{}\n!>obj {}=▸b', 'a new name'],
  ['[{}=▸a | {}=b]', 'only one name'],
  [`${'('.repeat(30)}▸({})`, '30 deep'],
])('%j is refused', async (marked, reason) => {
  const { code, message } = await refusal(() => compilePattern(marked.replace('▸', '')));
  const [first, ...place] = message.split('\n');
  expect([code, first]).toEqual(['INVALID_ARGUMENT', expect.stringContaining(reason)]);
  expect(place).toEqual([`  ${marked.replace('▸', '').replace('\n', ' ')}`, `${' '.repeat(marked.indexOf('▸') + 2)}^`]);
});

test('a large pattern is refused in a short message that cannot steer a terminal', async () => {
  for (const pattern of [`{}${' > {}'.repeat(100)}`, `{word:${'\x1b'.repeat(10_000)}}`]) {
    const { message } = await refusal(() => compilePattern(pattern));
    expect(message).toMatch(/^.*at most.*\n {2}….{0,800}\n +\^$/);
    expect(message).not.toContain('\x1b');
  }
});

test('the watchdog ends a regular expression that would not end', () => {
  const texts = ['a', `${'a'.repeat(60)}!`];
  expect(stuckStep((i) => i < 2 && /^(a|aa?)+$/.test(texts[i]), 0.3)).toBe(1);
});
