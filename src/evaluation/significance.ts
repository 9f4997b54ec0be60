import { sum } from '../core/sum.js';

export const SIGNIFICANCE_LEVEL = 0.05;

/** One system's LAS counts, with an item for each gold sentence. */
export interface SentenceCounts {
  readonly correct: ArrayLike<number>;
  /** The words in the gold sentence, and those that the system has there: the same, given gold tokens. */
  readonly gold: ArrayLike<number>;
  readonly system: ArrayLike<number>;
}

export interface CompareOptions {
  /** The same seed gives the same p-value. Default: 1. */
  seed?: number;
  /** How many shuffles to make; the least p-value is 1 / (rounds + 1). Default: 10,000. */
  rounds?: number;
}

const DEFAULT_SEED = 1;
const DEFAULT_ROUNDS = 10_000;

/**
 * Bikel's stratified shuffling test: how often swapping the systems' results, sentence by sentence and at random,
 * gives a difference in F1 at least as large as the observed one. It is one-sided, in the observed direction.
 */
export function shuffleTest(
  a: SentenceCounts,
  b: SentenceCounts,
  { seed = DEFAULT_SEED, rounds = DEFAULT_ROUNDS }: CompareOptions = {},
): number {
  // What a swap moves from b to a, for the sentences where it moves anything.
  const correctGains: number[] = [];
  const wordGains: number[] = [];
  for (let i = 0; i < a.correct.length; i++) {
    if (a.correct[i] === b.correct[i] && a.system[i] === b.system[i]) continue;
    correctGains.push(b.correct[i] - a.correct[i]);
    wordGains.push(b.system[i] - a.system[i]);
  }

  const [correctA, correctB] = [sum(a.correct), sum(b.correct)];
  const [wordsA, wordsB] = [sum(a.gold) + sum(a.system), sum(b.gold) + sum(b.system)];
  // Half the difference in F1, as an exact fraction, because ties count.
  const difference = (correct: number, words: number): { over: bigint; under: bigint } => ({
    over: BigInt(correctA + correct) * BigInt(wordsB - words) - BigInt(correctB - correct) * BigInt(wordsA + words),
    under: BigInt(wordsA + words) * BigInt(wordsB - words),
  });
  const observed = difference(0, 0);
  const direction = observed.over < 0n ? -1n : 1n;

  const nextBits = randomBits(seed);
  let asLarge = 0;
  for (let round = 0; round < rounds; round++) {
    let correct = 0;
    let words = 0;
    for (let i = 0, bits = 0; i < correctGains.length; i++, bits >>= 1) {
      if (i % 32 === 0) bits = nextBits();
      const swapMask = -(bits & 1);
      correct += correctGains[i] & swapMask;
      words += wordGains[i] & swapMask;
    }
    const shuffled = difference(correct, words);
    if (direction * (shuffled.over * observed.under - observed.over * shuffled.under) >= 0n) asLarge++;
  }
  return (asLarge + 1) / (rounds + 1);
}

/** 32 random bits a call, by Doty-Humphrey's Small Fast Counting generator. */
function randomBits(seed: number): () => number {
  let [a, b, c, counter] = [0, seed | 0, 0, 1];
  const next = (): number => {
    const bits = (a + b + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + bits) | 0;
    return bits;
  };
  // Near seeds need some steps to part ways.
  for (let i = 0; i < 16; i++) next();
  return next;
}
