// The BiLSTM parsers score every pair of words, so their sentences have a longest length.
import { type Batch, errorAtWord, sentenceCount } from '../document/batch.js';
import { type Fault, FeatherparseError } from '../errors.js';
import type { ParserKind } from '../model/model.js';
import { addon } from '../native/addon.js';

export function maxWordsFor(kind: ParserKind | undefined): number {
  return kind === undefined || kind === 'transition' ? Number.POSITIVE_INFINITY : addon().maxBilstmWords;
}

function* overlongSentences(batch: Batch, maxWords: number): Generator<{ sentence: number; reason: string }> {
  if (batch.words.length <= maxWords) return;
  for (let sentence = 0; sentence < sentenceCount(batch); sentence++) {
    const words = batch.sentenceStarts[sentence + 1] - batch.sentenceStarts[sentence];
    if (words <= maxWords) continue;
    const reason =
      `the sentence has ${words} words, but a BiLSTM parser takes at most ${maxWords}; ` +
      'split it, or use a transition parser';
    yield { sentence, reason };
  }
}

/** Throws at the first sentence that is too long, with its line if the batch was read from CoNLL-U. */
export function checkLengths(batch: Batch, maxWords: number): void {
  for (const { sentence, reason } of overlongSentences(batch, maxWords)) {
    if (batch.source) throw new FeatherparseError('INVALID_DATA', reason);
    throw errorAtWord(batch, batch.sentenceStarts[sentence], reason);
  }
}

/** For a batch made from raw text: the fault of each document, by its index, that has a sentence that is too long. */
export function overlongDocuments(batch: Batch, maxWords: number): Map<number, Fault> {
  const faults = new Map<number, Fault>();
  for (const { sentence, reason } of overlongSentences(batch, maxWords)) {
    const document = batch.source?.sentenceStarts.findLastIndex((first) => first <= sentence) ?? sentence;
    if (!faults.has(document)) faults.set(document, { code: 'INVALID_DATA', reason });
  }
  return faults;
}
