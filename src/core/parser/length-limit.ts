// The longest sentence. It is lowest for the BiLSTM parsers and for drawings, whose work is quadratic.

import { addon } from '../../node/addon.js';
import { type Batch, errorAtWord, sentenceCount } from '../batch/batch.js';
import { type Fault, FeatherparseError } from '../errors.js';
import type { ParserKind } from '../model/model.js';

/** The transition parser is linear, but a sentence is never cut, so this bounds the memory of one. */
const MAX_WORDS = 100_000;

export function maxWordsFor(kind: ParserKind | undefined): number {
  return kind === undefined || kind === 'transition' ? MAX_WORDS : addon().maxBilstmWords;
}

/** Says what is wrong with a sentence of this many words. */
export type Excess = (words: number, maxWords: number) => string;

const tooLongToParse: Excess = (words, maxWords) =>
  maxWords === MAX_WORDS
    ? `the sentence has ${words} words, more than the limit of ${maxWords}; split it, or parse it as text`
    : `the sentence has ${words} words, but a BiLSTM parser takes at most ${maxWords}; ` +
      'split it, or use a transition parser';

export const tooLongToDraw: Excess = (words, maxWords) =>
  `the sentence has ${words} words; at most ${maxWords} can be drawn`;

function* overlongSentences(
  batch: Batch,
  maxWords: number,
  excess = tooLongToParse,
): Generator<{ sentence: number; reason: string }> {
  if (batch.words.length <= maxWords) return;
  for (let sentence = 0; sentence < sentenceCount(batch); sentence++) {
    const words = batch.sentenceStarts[sentence + 1] - batch.sentenceStarts[sentence];
    if (words > maxWords) yield { sentence, reason: excess(words, maxWords) };
  }
}

/** Throws at the first sentence that is too long, with its line if the batch was read from CoNLL-U. */
export function checkLengths(batch: Batch, maxWords: number, excess?: Excess): void {
  for (const { sentence, reason } of overlongSentences(batch, maxWords, excess)) {
    if (batch.source) throw new FeatherparseError('INVALID_DATA', reason);
    throw errorAtWord(batch, batch.sentenceStarts[sentence], reason);
  }
}

/** For a batch made from raw text: the fault of each document, by its index, that has a sentence that is too long. */
export function overlongDocuments(batch: Batch, maxWords: number, excess?: Excess): Map<number, Fault> {
  const faults = new Map<number, Fault>();
  for (const { sentence, reason } of overlongSentences(batch, maxWords, excess)) {
    const document = batch.source?.sentenceStarts.findLastIndex((first) => first <= sentence) ?? sentence;
    if (!faults.has(document)) faults.set(document, { code: 'INVALID_DATA', reason });
  }
  return faults;
}
