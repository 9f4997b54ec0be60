import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compare, lasBySentence } from '../src/evaluation/compare.js';
import { evaluate } from '../src/evaluation/evaluate.js';
import { type SentenceCounts, shuffleTest } from '../src/evaluation/significance.js';
import { formatComparison } from '../src/evaluation/tables.js';
import { memoryInput } from '../src/node/files/input.js';
import { refusal, tokenised } from './support/conllu.js';

/** The share of all ways to swap in which the difference is at least the observed one. */
function exactP(a: SentenceCounts, b: SentenceCounts): number {
  const f1 = (own: SentenceCounts, other: SentenceCounts, swaps: number): number => {
    let [correct, words] = [0, 0];
    for (let i = 0; i < own.gold.length; i++) {
      const counts = (swaps >> i) & 1 ? other : own;
      correct += counts.correct[i];
      words += counts.gold[i] + counts.system[i];
    }
    return (2 * correct) / words;
  };
  const differences = Array.from({ length: 2 ** a.gold.length }, (_, swaps) => f1(a, b, swaps) - f1(b, a, swaps));
  const direction = differences[0] < 0 ? -1 : 1;
  return differences.filter((each) => direction * (each - differences[0]) > -1e-12).length / differences.length;
}

const onGoldTokens = (correct: number[]): SentenceCounts => {
  const words = correct.map(() => 9);
  return { correct, gold: words, system: words };
};

test('the p-value matches exact enumeration, with and without gold tokens', () => {
  const result = fc.record({ correct: fc.nat(4), system: fc.integer({ min: 4, max: 9 }) });
  const sentence = fc.record({ gold: fc.integer({ min: 4, max: 9 }), a: result, b: result });
  fc.assert(
    fc.property(fc.array(sentence, { minLength: 1, maxLength: 8 }), fc.boolean(), (sentences, hasGoldTokens) => {
      const [a, b] = (['a', 'b'] as const).map((side) => ({
        correct: sentences.map((each) => each[side].correct),
        gold: sentences.map((each) => each.gold),
        system: sentences.map((each) => (hasGoldTokens ? each.gold : each[side].system)),
      }));
      // Four standard errors.
      expect(Math.abs(shuffleTest(a, b, { rounds: 40_000 }) - exactP(a, b))).toBeLessThan(0.01);
    }),
    { numRuns: 40 },
  );
});

test('more sentences than one draw has bits follow the binomial law', () => {
  const wins = Array.from({ length: 100 }, (_, i) => (i < 58 ? 1 : 0));
  const p = shuffleTest(onGoldTokens(wins), onGoldTokens(wins.map((win) => 1 - win)), { rounds: 100_000 });
  // The chance of 58 heads or more in 100 tosses.
  expect(p).toBeCloseTo(0.0666, 2);
});

test('equal systems give 1, and a sure win the least value', () => {
  const [good, bad] = [9, 1].map((correct) => onGoldTokens(Array(60).fill(correct)));
  expect([shuffleTest(good, good), shuffleTest(good, bad), shuffleTest(bad, good)]).toEqual([
    1,
    1 / 10_001,
    1 / 10_001,
  ]);
});

test('the seed fixes the result', () => {
  const [a, b] = [onGoldTokens([3, 5, 4, 8, 1]), onGoldTokens([4, 2, 4, 6, 2])];
  expect(shuffleTest(a, b, { seed: 7 })).toBe(shuffleTest(b, a, { seed: 7 }));
  expect(shuffleTest(a, b, { seed: 7 })).not.toBe(shuffleTest(a, b, { seed: 8 }));
});

test('systems with their own tokens and sentences are compared by gold sentence', async () => {
  const gold = tokenised('a b c', 'de=d+e f', 'g h');
  const systems = [tokenised('a b c de=d+e f', 'g h'), tokenised('a', 'b c', 'd e fg h')];
  const [a, b] = await lasBySentence(
    memoryInput(gold),
    systems.map((text) => memoryInput(text)),
  );
  expect([a.gold, a.system, a.correct].map((counts) => Array.from(counts).join())).toEqual(['3,3,2', '3,3,2', '3,2,2']);
  expect([b.gold, b.system, b.correct].map((counts) => Array.from(counts).join())).toEqual(['3,3,2', '3,3,1', '2,2,0']);

  const [goldBytes, bytesA, bytesB] = [gold, ...systems].map((text) => Buffer.from(text));
  const result = await compare(goldBytes, bytesA, bytesB);
  expect(result.a).toBe((await evaluate(goldBytes, bytesA)).LAS.f1);
  expect(result.b).toBe((await evaluate(goldBytes, bytesB)).LAS.f1);
  expect(Math.abs(result.p - exactP(a, b))).toBeLessThan(0.02);
});

test('bad options and texts are refused', async () => {
  const [same, other] = ['a', 'b'].map((text) => Buffer.from(tokenised(text)));
  expect((await refusal(() => compare(same, same, same, { rounds: 0 }))).code).toBe('INVALID_ARGUMENT');
  expect(await refusal(() => compare(same, same, other))).toMatchObject({ code: 'INVALID_DATA', file: 'b', line: 1 });
});

test('the summary names the leader and the verdict', () => {
  expect(formatComparison({ a: 80, b: 81.5, p: 1 / 10_001 }, 'old', 'new').split('\n')).toEqual([
    'A  LAS  80.00  old',
    'B  LAS  81.50  new',
    'B is ahead by 1.50: p = 0.0001 (one-sided), significant at 0.05',
  ]);
});
