// The trees and graphs here are invented and model-labelled.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compilePattern, documentFromConllu, evaluate, load, type Pattern } from '../src/index.js';
import { run } from './support/cli.js';
import { conllu, RICH, refusal } from './support/conllu.js';
import { randomHeads, tree } from './support/shapes.js';

const wordsOf = (text: string) => documentFromConllu(text).sentences[0].words;
const show = (input: string, ...args: string[]) => run(['show', '--enhanced', '--language', 'en', ...args], { input });
const depsIn = (text: string) =>
  documentFromConllu(text).sentences.flatMap(({ words }) => words.map(({ deps }) => deps));

/** The edges that are not basic arcs. */
const enhancements = (words: string): string =>
  wordsOf(tree(words))
    .flatMap(({ headEdges }) => headEdges)
    .filter(({ head, dependent, label }) => head !== dependent.parent || label !== dependent.deprel)
    .map(({ head, dependent, label }) => `${label}(${head?.form},${dependent.form})`)
    .join(' ');

const RELATIVE = 'the/DET/2/det man/NOUN/0/root who/PRON/4/nsubj/PronType=Rel left/VERB/2/acl:relcl';
const SHARED = 'she/PRON/2/nsubj buys/VERB/0/root and/CCONJ/4/cc sells/VERB/2/conj cars/NOUN/2/obj';

test.each([
  [SHARED, 'nsubj(sells,she) conj:and(buys,sells) obj(sells,cars)'],
  [
    'she/PRON/2/nsubj ate/VERB/0/root it/PRON/2/obj and/CCONJ/5/cc left/VERB/2/conj',
    'nsubj(left,she) conj:and(ate,left)',
  ],
  ['she/PRON/2/nsubj ate/VERB/0/root and/CCONJ/5/cc he/PRON/5/nsubj left/VERB/2/conj', 'conj:and(ate,left)'],
  [
    'she/PRON/2/nsubj fell/VERB/0/root and/CCONJ/5/cc was/AUX/5/aux:pass hurt/VERB/2/conj',
    'nsubj:pass(hurt,she) conj:and(fell,hurt)',
  ],
  ['ela/PRON/2/nsubj saiu/VERB/0/root/Person=3 e/CCONJ/4/cc fiquei/VERB/2/conj/Person=1', 'conj:e(saiu,fiquei)'],
  [
    'go/VERB/0/root with/ADP/3/case Al/PROPN/1/obl Bo/PROPN/3/conj or/CCONJ/7/cc to/ADP/7/case Cy/PROPN/3/conj',
    'obl:with(go,Al) obl:with(go,Bo) conj:or(Al,Bo) obl:to(go,Cy) conj:or(Al,Cy)',
  ],
  [
    'we/PRON/2/nsubj want/VERB/0/root try/VERB/2/xcomp singing/VERB/3/xcomp',
    'nsubj:xsubj(try,we) nsubj:xsubj(singing,we)',
  ],
  ['we/PRON/2/nsubj ask/VERB/0/root him/PRON/2/iobj go/VERB/2/xcomp', 'nsubj:xsubj(go,him)'],
  ['we/PRON/2/nsubj promise/VERB/0/root him/PRON/2/iobj go/VERB/2/xcomp', 'nsubj:xsubj(go,we)'],
  [RELATIVE, 'nsubj(left,man) ref(man,who)'],
  [
    'the/DET/2/det town/NOUN/0/root in/ADP/4/case which/PRON/6/obl we/PRON/6/nsubj live/VERB/2/acl:relcl',
    'obl:in(live,town) ref(town,which)',
  ],
  ['the/DET/2/det book/NOUN/0/root we/PRON/4/nsubj read/VERB/2/acl:relcl', 'obj(read,book)'],
  ['the/DET/2/det town/NOUN/0/root we/PRON/4/nsubj live/VERB/2/acl:relcl in/ADP/4/obl', 'obl:in(live,town)'],
  ['we/PRON/2/nsubj left/VERB/0/root because/ADP/5/case of/ADP/3/fixed it/PRON/2/obl', 'obl:because_of(left,it)'],
  ['the/DET/2/det Rio/PROPN/0/root de/ADP/4/case Janeiro/PROPN/2/nmod', ''],
  ['дом/NOUN/0/root У/ADP/3/case реки/NOUN/1/nmod 2/ADP/5/case x/NOUN/1/nmod', 'nmod:у(дом,реки)'],
])('the graph of %s', (words, expected) => {
  expect(enhancements(words)).toBe(expected);
});

test('any tree gets a graph that reaches every word, with sorted heads and no loop', () => {
  const label = fc.constantFrom(
    ...'nsubj obj obl conj conj xcomp ccomp acl:relcl advcl:relcl case cc fixed'.split(' '),
  );
  const traits = fc.array(fc.tuple(label, fc.constantFrom('VERB', 'ADP'), fc.constantFrom('_', 'PronType=Rel')), {
    minLength: 12,
    maxLength: 12,
  });
  fc.assert(
    fc.property(randomHeads(12), traits, (heads, traits) => {
      const spelled = heads.map(
        (head, i) => `of/${traits[i][1]}/${head}/${head ? traits[i][0] : 'root'}/${traits[i][2]}`,
      );
      const words = wordsOf(tree(spelled.join(' ')));
      const reached = new Set(words.filter(({ headEdges }) => headEdges[0].head === null));
      for (const word of reached) for (const { dependent } of word.dependentEdges) reached.add(dependent);
      expect(reached.size).toBe(words.length);
      for (const { id, headEdges } of words) {
        const ids = headEdges.map(({ head }) => head?.id ?? 0);
        expect(ids).toEqual([...new Set(ids)].filter((each) => each !== id).sort((a, b) => a - b));
      }
    }),
    { numRuns: 1000 },
  );
});

test('many subjects of many verbs do not cost their product', () => {
  const conjuncts = (head: number): string => ` w/VERB/${head}/conj`.repeat(10_000);
  const words = wordsOf(tree(`v/VERB/0/root s/NOUN/1/nsubj${conjuncts(2)}${conjuncts(1)}`));
  expect(words.flatMap(({ headEdges }) => headEdges).length).toBeLessThan(3 * words.length);
});

test('words follow given DEPS, but not to empty nodes, and refuse malformed ones', async () => {
  const [a, b] = wordsOf(conllu('1 a a X _ _ 0 root 0:root|2:obl:in', '2 b b X _ _ 1 dep 1.1:obj'));
  expect(b.dependentEdges).toEqual([{ head: b, dependent: a, label: 'obl:in', relation: 'obl' }]);
  expect(b.headEdges).toEqual([]);
  const error = await refusal(() => wordsOf(conllu('1 a a X _ _ 0 root 7:obj'))[0].headEdges);
  expect(error.message).toContain('the DEPS of word 1');
});

test('patterns follow edges in both directions, by their labels', () => {
  const found = (pattern: Pattern): string[] =>
    compilePattern(pattern)
      .findAll(documentFromConllu(tree(SHARED)))
      .map(({ a, b }) => `${a.form} ${b.form}`);
  expect(found({ a: {}, b: { enhancedChildOf: 'a', edge: 'obj' } })).toEqual(['buys cars', 'sells cars']);
  expect(found({ a: {}, b: { enhancedParentOf: 'a', edge: /^conj:/ } })).toEqual(['sells buys']);
  expect(found({ a: {}, b: { justAfter: 'a', enhancedChildOf: 'a' } })).toEqual(['sells cars']);
  expect(found({ a: {}, b: { justAfter: 'a', enhancedChildOf: 'a', edge: 'nsubj' } })).toEqual([]);
  expect(() => found({ a: {}, b: { childOf: 'a', edge: 'obj' } })).toThrow('pattern.b.edge needs enhancedChildOf');
});

test('show replaces DEPS and empty nodes, and keeps the rest, from CoNLL-U and from JSON', () => {
  const { stdout } = show(RICH, '--to', 'conllu');
  const withoutDeps = (text: string) => text.replace(/^8\.1.*\n/m, '').replace(/\t[^\t\n]*(\t[^\t\n]*)$/gm, '$1');
  expect(stdout).not.toContain('8.1');
  expect(withoutDeps(stdout)).toBe(withoutDeps(RICH));
  expect(depsIn(stdout).slice(0, 2)).toEqual(['4:nsubj', '4:aux']);
  const json = run(['show', '--to', 'jsonl'], { input: RICH }).stdout;
  expect(depsIn(show(json, '--to', 'conllu').stdout)).toEqual(depsIn(stdout));
  const own = '{"n":12345678901234567890,"in":{"sentences":"\\",}"},';
  const [line] = show(own + json.slice(1), '--to', 'jsonl').stdout.split('\n');
  expect(line).toBe(own + show(RICH, '--to', 'jsonl').stdout.split('\n')[0].slice(1));
});

test('the letter case of tags does not matter', () => {
  expect(enhancements(SHARED.toLowerCase())).toBe(enhancements(SHARED));
});

test('tables and drawings show the graph; show takes a language, and needs whole trees', () => {
  expect(show(tree(SHARED), '--to', 'csv').stdout).toMatch(/,end,deps\n.*,2:nsubj\|4:nsubj\n/);
  expect(show(tree(SHARED)).stdout).toMatch(/PRON nsubj\(sells\) +she\n/);
  expect(show(tree(SHARED), '--to', 'conllu', '--language', 'pt').stdout).toContain('\t2:conj\t');
  expect(show(tree(SHARED), '--language', 'English').status).toBe(2);
  const { status, stderr } = show(conllu('1 a a X _ _ _ _'));
  expect([status, stderr]).toEqual([1, expect.stringContaining('HEAD is missing')]);
});

test('every way to parse gives the graphs that show gives', async () => {
  const input = readFileSync('test/fixtures/trees-en.txt', 'utf8');
  const expected = show(run(['parse'], { input }).stdout, '--to', 'conllu').stdout;
  expect(expected).toContain(':conj:and');
  expect(run(['parse', '--enhanced', '--threads', '2'], { input }).stdout).toBe(expected);
  expect(run(['parse', '--enhanced'], { input: RICH }).stdout).toBe(
    show(run(['parse'], { input: RICH }).stdout, '--to', 'conllu').stdout,
  );
  const parser = await load('en', { enhanced: true });
  for (const [text, from] of [[input, 'text'] as const, [RICH, 'conllu'] as const]) {
    const document = await parser.parseAsync(text, { from });
    const deps = document.sentences.flatMap(({ words }) => words.map(({ deps }) => deps));
    expect(deps).not.toContain(undefined);
    expect(deps).toEqual(depsIn(document.toConllu()));
    expect(
      Buffer.from(await parser.parseToJson(text, { from }))
        .toString()
        .trim(),
    ).toBe(JSON.stringify(document));
  }
  parser.close();
});

test('ELAS and EULAS count edges, where the gold file has any', async () => {
  const file = (...deps: string[]) =>
    Buffer.from(conllu(...deps.map((each, i) => `${i + 1} w w X _ _ ${i} dep ${each}`)));
  const gold = file('0:root', '1:obl:in|1:obl:on|3:obj', '2:obj|2.1:nsubj');
  const { ELAS, EULAS } = await evaluate(gold, file('0:root|3:dep', '1:obl:in', '1:obj'));
  expect(ELAS).toMatchObject({ correct: 2, gold: 5, system: 4 });
  expect(EULAS).toMatchObject({ correct: 3, gold: 5, system: 4 });
  expect(await evaluate(file('_', '_', '_'), gold)).not.toHaveProperty('ELAS');
});
