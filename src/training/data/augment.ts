// New sentences from old ones, for a teacher to label.
import { type Batch, wordCount } from '../../core/batch/batch.js';
import { Column, columnText } from '../../core/batch/columns.js';
import { LESSONS } from '../presets/distilling.js';
import { sentenceForms } from './corpus.js';

/** Swapping a word of another class would seldom leave a sentence of the language. */
const OPEN_CLASSES = new Set(['NOUN', 'PROPN', 'VERB', 'ADJ', 'ADV', 'NUM']);

/** Words of one kind can stand in for each other. Undefined for a word that is never swapped. */
function kindOf(batch: Batch, word: number): string | undefined {
  const upos = columnText(batch, word, Column.upos);
  if (!OPEN_CLASSES.has(upos)) return undefined;
  const hasCapital = /^\p{Lu}/u.test(columnText(batch, word, Column.form));
  return [upos, columnText(batch, word, Column.xpos), columnText(batch, word, Column.feats), hasCapital].join('\t');
}

/** Each kind's forms. One seen n times is listed √n times, so that rare words get more than their share. */
function formsByKind(batches: readonly Batch[]): Map<string | undefined, string[]> {
  const counts = new Map<string, Map<string, number>>();
  for (const batch of batches) {
    for (let word = 0; word < wordCount(batch); word++) {
      const kind = kindOf(batch, word);
      if (kind === undefined) continue;
      const [form, forms] = [columnText(batch, word, Column.form), counts.get(kind) ?? new Map<string, number>()];
      counts.set(kind, forms.set(form, (forms.get(form) ?? 0) + 1));
    }
  }
  const listed = ([form, count]: [string, number]): string[] => Array(Math.round(Math.sqrt(count))).fill(form);
  return new Map([...counts].map(([kind, forms]) => [kind, [...forms].flatMap(listed)]));
}

/** Numbers from 0 up to 1 (Mulberry32). */
export function randomFrom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Copies of the gold sentences, some of whose words are swapped for others with the same tags from either batch. */
export function augment(gold: Batch, tagged: Batch, seed: number): string[][] {
  const pools = formsByKind([gold, tagged]);
  const random = randomFrom(seed);
  return sentenceForms(gold).flatMap((forms, sentence) => {
    if (forms.length > LESSONS.maxSentenceWords) return [];
    const choices = forms.map((_, i) => pools.get(kindOf(gold, gold.sentenceStarts[sentence] + i)));
    const altered = (): string[] =>
      choices.map((pool, i) =>
        pool && random() < LESSONS.swapChance ? pool[Math.floor(random() * pool.length)] : forms[i],
      );
    return Array.from({ length: LESSONS.copies }, altered).filter((copy) => copy.some((form, i) => form !== forms[i]));
  });
}
