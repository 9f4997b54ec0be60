// What a given sentence must be like to be parsed. Each check throws at the first that is not.
import { type Batch, errorAtWord, sentenceCount, sentenceLength, wordCount } from '../batch/batch.js';
import { Column, columnText } from '../batch/columns.js';
import { quote } from '../errors.js';
import { encoder } from '../utf8.js';

/** The longest sentence, and what to say of a longer one after "the sentence has N words". */
export interface LengthLimit {
  readonly maxWords: number;
  readonly excess: string;
}

export function parsingLimit(maxWords: number): LengthLimit {
  return { maxWords, excess: `, over this model's limit of ${maxWords}; split it, or parse it as text` };
}

export function checkLengths(batch: Batch, { maxWords, excess }: LengthLimit): void {
  for (let sentence = 0; wordCount(batch) > maxWords && sentence < sentenceCount(batch); sentence++) {
    const words = sentenceLength(batch, sentence);
    if (words > maxWords)
      throw errorAtWord(batch, batch.sentenceStarts[sentence], `the sentence has ${words} words${excess}`);
  }
}

export const UNIVERSAL_TAGS = 'ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X'.split(
  ' ',
);
/** A sentence is judged by this many of its tags. */
const SAMPLE = 8;
const TAB = 0x09;
const MISSING = keyAt(encoder.encode('_\t'), 0);

/** A hash of the UPOS that starts at an offset, whatever the case of its ASCII letters. */
function keyAt(bytes: Uint8Array, start: number): number {
  let key = 0;
  for (let at = start; bytes[at] !== TAB; at++) key = (Math.imul(key, 97) + (bytes[at] | 0x20)) & 0x3fffffff;
  return key;
}

/** The UPOS values that a parser can work with. It copes with an odd one, but not with another tag set. */
export class TagSet {
  readonly #keys: ReadonlySet<number>;

  constructor(learned: readonly string[]) {
    // A small treebank lacks some of the universal tags.
    const isUniversal = 2 * learned.filter((tag) => UNIVERSAL_TAGS.includes(tag)).length > learned.length;
    const tags = [...learned, ...(isUniversal ? UNIVERSAL_TAGS : [])];
    this.#keys = new Set(
      tags.flatMap((tag) => [tag, tag.toLowerCase()]).map((tag) => keyAt(encoder.encode(`${tag}\t`), 0)),
    );
  }

  /** Refuses a sentence in which unknown tags outnumber the known ones. */
  check(batch: Batch, advice: string): void {
    const word = this.#firstForeign(batch.bytes, batch.tags, batch.sentenceStarts);
    if (word < 0) return;
    const tag = quote(columnText(batch, word, Column.upos));
    throw errorAtWord(batch, word, `the UPOS ${tag} is from a tag set that the model does not know; ${advice}`);
  }

  #firstForeign(bytes: Uint8Array, tags: Int32Array, starts: Int32Array): number {
    for (let sentence = 1; sentence < starts.length; sentence++) {
      let known = 0;
      let unknown = 0;
      let first = 0;
      for (let word = starts[sentence - 1]; word < starts[sentence] && 2 * known < SAMPLE; word++) {
        const key = keyAt(bytes, tags[2 * word]);
        if (this.#keys.has(key)) known++;
        else if (key !== MISSING && unknown++ === 0) first = word;
        if (2 * unknown > SAMPLE) break;
      }
      if (unknown > known) return first;
    }
    return -1;
  }
}
