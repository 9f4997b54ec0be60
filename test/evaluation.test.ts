import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { conlluBatch } from '../src/core/formats/conllu-reader.js';
import { evaluate, evaluateSources } from '../src/evaluation/evaluate.js';
import { argumentInputs } from '../src/evaluation/inputs.js';
import { METRICS, type Score, type Scores } from '../src/evaluation/scores.js';
import { formatPercent, formatScores } from '../src/evaluation/tables.js';
import { conllu, conlluOf, RICH, refusal, tokenised, withChainArcs } from './support/conllu.js';

// Invented and model-labelled.
const GOLD = conllu(
  '1 The the DET DT Definite=Def 2 det',
  '2 tide tide NOUN NN Gender=Com|Number=Sing 3 nsubj',
  '3 turns turn VERB VBZ _ 0 root',
  '4 slowly _ ADV RB _ 3 advmod',
  '5 . . PUNCT . _ 3 punct',
);

const score = (gold: string, system: string): Promise<Scores> =>
  evaluate(Buffer.from(gold), Buffer.from(system), { byRelation: true });
const counts = ({ correct, gold, system }: Score): number[] => [correct, gold, system];

describe('metrics', () => {
  test('a file scores 100 against itself', async () => {
    const scores = await evaluate(Buffer.from(RICH), new TextEncoder().encode(RICH));
    expect(Object.keys(scores)).toEqual([...METRICS, 'ELAS', 'EULAS']);
    expect(METRICS.map((metric) => scores[metric].f1)).toEqual(METRICS.map(() => 100));
    expect([scores.Tokens.gold, scores.Sentences.gold, scores.Words.gold]).toEqual([11, 2, 13]);
    expect(METRICS.filter((metric) => !('alignedAccuracy' in scores[metric]))).toEqual(METRICS.slice(0, 3));
  });

  test.each([
    ['a subtype', 'nsubj', 'nsubj:pass', ''],
    ['features that are reordered or not universal', 'Gender=Com|Number=Sing', 'Number=Sing|Typo=Yes|Gender=Com', ''],
    ['a lemma where gold has none', 'slowly\t_', 'slowly\tslow', ''],
    ['a lemma', 'turn\t', 'turns\t', 'Lemmas BLEX'],
    ['XPOS', 'VBZ', 'VB', 'XPOS AllTags'],
    ['UPOS', 'NOUN', 'PROPN', 'UPOS AllTags MLAS'],
    ["a function word's features", 'Definite=Def', '_', 'UFeats AllTags MLAS'],
    ["a function word's head", '2\tdet', '3\tdet', 'UAS LAS MLAS'],
    ["a function word's relation", '\tdet', '\tcase', 'LAS MLAS'],
    ["punctuation's head", '3\tpunct', '4\tpunct', 'UAS LAS'],
    ["a content word's relation", 'nsubj', 'obj', 'LAS CLAS MLAS BLEX'],
  ])('changing %s', async (_, from, to, lowered) => {
    expect(GOLD).toContain(from);
    const scores = await score(GOLD, GOLD.replace(from, to));
    expect(METRICS.filter((metric) => scores[metric].f1 < 100).join(' ')).toBe(lowered);
  });

  test('each side counts content words and relations by its own labels', async () => {
    const { CLAS, relations = {} } = await score(GOLD, GOLD.replace('advmod', '__proto__'));
    expect(CLAS).toMatchObject({ correct: 2, gold: 3, system: 2, precision: 100, recall: 100 * (2 / 3), f1: 80 });
    expect(CLAS.alignedAccuracy).toBe(100 * (2 / 3));
    expect(Object.entries(relations).map(([name, each]) => [name, ...counts(each)].join(' '))).toEqual([
      '__proto__ 0 0 1',
      'advmod 0 1 0',
      'det 1 1 1',
      'nsubj 1 1 1',
      'punct 1 1 1',
      'root 1 1 1',
    ]);
  });

  test('empty files score 0', async () => {
    expect((await score('', '')).LAS).toMatchObject({ precision: 0, recall: 0, f1: 0, alignedAccuracy: 0 });
  });

  test('batches in memory score as their written form does', async () => {
    const parsed = [RICH, GOLD].map((text) => withChainArcs(conlluBatch(text), ['root', 'det:x']));
    const scores = await evaluateSources([conlluBatch(RICH + GOLD)], parsed, { byRelation: true });
    expect(scores).toEqual(await score(RICH + GOLD, parsed.map(conlluOf).join('')));
    expect(counts(scores.LAS)).toEqual([1, 18, 18]);
  });
});

describe('alignment', () => {
  test.each([
    ['a split word', 'a bc d', 'a b c d', [2, 3, 4], 2, 1],
    ['spaces in a form', 'a b·\u00a0c', 'a bc', [2, 2, 2], 2, 2],
    ['a multiword token against plain words', 'x ab=a+b y', 'x a b y', [2, 3, 4], 4, 4],
    ['forms in another case', 'x éb=É+b', 'x éb=é+B', [2, 2, 2], 3, 3],
    ['other words in the token', 'do=de+o x', 'do=da+o x', [2, 2, 2], 2, 1],
    ['overlapping multiword tokens', 'ab=a+b cd=c+d', 'a bc=b+c d', [0, 2, 3], 4, 4],
    ['a word that straddles the token', 'a bc=b+c', 'ab c', [0, 2, 2], 1, 0],
    ['a tie, which drops the gold word', 'x=a+b', 'x=b+a', [1, 1, 1], 1, 0],
    ['a tie, which then keeps the later pair', 'x=a+b y', 'x=b+a+a y', [2, 2, 2], 2, 0],
    ['a longer subsequence later on', 'x=c+a+b', 'x=a+b+c', [1, 1, 1], 2, 1],
  ])('%s', async (_, gold, system, tokens, words, heads) => {
    const { Tokens, Words, UAS } = await score(tokenised(gold), tokenised(system));
    expect([counts(Tokens), Words.correct, UAS.correct]).toEqual([tokens, words, heads]);
  });

  test('heads are compared across other sentence splits', async () => {
    const { Sentences, UAS } = await score(tokenised('a b', 'c d', 'e'), tokenised('a b c d', 'e'));
    expect([counts(Sentences), counts(UAS)]).toEqual([
      [1, 3, 2],
      [4, 5, 5],
    ]);
  });

  test('a tree 100,000 words deep is scored', async () => {
    const deep = tokenised(Array(100_000).fill('a').join(' '));
    expect(counts((await score(deep, deep)).MLAS)).toEqual([100_000, 100_000, 100_000]);
  });

  test('a huge multiword token is aligned with its like, and otherwise refused', async () => {
    const [gold, system] = ['a', 'b'].map((word) => tokenised(`y x=${Array(5000).fill(word).join('+')}`));
    expect((await score(gold, gold)).Words.f1).toBe(100);
    const error = await refusal(() => score(gold, system));
    expect(error.message).toMatch(/^system, line 2: .*5000 words.*gold \(line 2\).*too many to align/);
  });
});

describe('refusals', () => {
  test.each([
    [['a', 'b d e'], 'system, line 4: the texts differ: this file has "d e" where gold (line 4) has "c"'],
    [['a'], 'system, line 1: the texts differ: this file ends where gold (line 3) has "b c"'],
    [['a b c d'], 'system, line 4: the texts differ: this file has "d" where gold ends'],
    [[], 'system: the texts differ: this file ends where gold (line 1) has "a b c"'],
    [['a ·'], 'system, line 2: the FORM is nothing but spaces'],
  ])('the text %j', async (sentences, message) => {
    const error = await refusal(() => score(tokenised('a', 'b c'), tokenised(...sentences)));
    expect([error.code, error.message]).toEqual(['INVALID_DATA', message]);
  });

  test('a bad tree is refused with its path and line', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'featherparse-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const file = join(folder, 'system.conllu');
    writeFileSync(file, GOLD.replace('3\tadvmod', '0\troot'));
    expect(await refusal(() => evaluate(Buffer.from(GOLD), file))).toMatchObject({ file, line: 4 });
  });

  test.each<[string, () => unknown]>([
    ['CoNLL-U where a path belongs', () => evaluate(GOLD, GOLD)],
    ['no system', () => evaluate('gold.conllu', undefined as never)],
    ['an unknown option', () => evaluate('gold.conllu', 'system.conllu', { relations: true } as never)],
    ['standard input twice', () => argumentInputs('-', 'a', '-')],
  ])('%s is misuse', async (_, work) => {
    expect((await refusal(work)).code).toBe('INVALID_ARGUMENT');
  });
});

describe('the table', () => {
  test('exact ties round to even', () => {
    const figures = [3.125, 9.375, 0.625, 99.875, 2.675, 12.5, 0, 100].map(formatPercent);
    expect(figures).toEqual(['3.12', '9.38', '0.62', '99.88', '2.67', '12.50', '0.00', '100.00']);
  });

  test('it has a row for each metric and relation, with control characters escaped', async () => {
    const lines = formatScores(await score(GOLD, GOLD.replace('punct', '\u001b'))).split('\n');
    expect(lines).toContain('Words         100.00  100.00  100.00');
    expect(lines).toContain('LAS            80.00   80.00   80.00    80.00');
    expect(lines).toContain('\\u001b         0.00    0.00    0.00        0     0       1');
  });
});

test('very long lemmas are told apart by their last letter', async () => {
  const withLemma = (last: string) => conllu(`1 a ${'a'.repeat(20_000)}${last} _ _ _ 0 root`);
  const lemmaScore = async (last: string) => (await score(withLemma('x'), withLemma(last))).Lemmas.f1;
  expect([await lemmaScore('x'), await lemmaScore('y')]).toEqual([100, 0]);
});
