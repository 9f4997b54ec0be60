// Sorts words by how text uses them: with a capital or without, at the start of a sentence or at its end.
import { type GoldSentence, textOf } from '../data/gold-tokens.js';
import { capitalised, UNSPACED } from './strings.js';

/** Outside the Latin script the bytes run out first. */
const [MAX_WORDS, MAX_BYTES] = [30_000, 330_000];
/** The limits of the classes, as shares of a word's uses. */
const CAPITAL_SHARES = [0.03, 0.25, 0.8];
const START_SHARES = [0.02, 0.15];
const END_SHARES = [0.01, 0.12];
const SEQUELS = ['name', 'number', 'anything'] as const;

/** A word between spaces and punctuation, perhaps with full stops inside, and what follows it. */
const CHUNK = /^\p{P}*([\p{L}\p{M}]{1,24}|(?:\p{L}{1,2}\.){1,4}\p{L})(\p{P}*)$/u;

export interface Abbreviation {
  /** With its full stop. */
  readonly form: string;
  readonly before: (typeof SEQUELS)[number];
}

class Uses {
  all = 0;
  starts = 0;
  ends = 0;
  /** Inside a sentence. */
  capitals = 0;
  /** Before a full stop; and of those, where the sentence surely goes on, and what comes next. */
  dotted = 0;
  goesOn = 0;
  beforeNumber = 0;
  beforeCapital = 0;
  beforeNothing = 0;
}

export class WordUses {
  private readonly words = new Map<string, Uses>();

  addSentence(sentence: GoldSentence): void {
    this.add(textOf(sentence), true);
    for (const { form, words } of sentence) {
      // The first word of "players'" has just been counted.
      const hidden = words.filter((word) => /^\p{L}+$/u.test(word) && word !== CHUNK.exec(form)?.[1]);
      for (const word of hidden) this.usesOf(word).all++;
    }
  }

  addParagraph(text: string): void {
    // Headings and shouting would pass for names.
    if (/ \p{Ll}\S{3}/u.test(text) || !/\p{Lu}/u.test(text)) this.add(text, false);
  }

  private usesOf(word: string): Uses {
    // As in the core, where İ leaves no dot behind.
    const key = word.replaceAll('İ', 'i').toLowerCase();
    let uses = this.words.get(key);
    if (!uses) {
      uses = new Uses();
      // A copy, because a slice would keep its whole line in memory.
      this.words.set(Buffer.from(key).toString(), uses);
    }
    return uses;
  }

  private add(text: string, isSentence: boolean): void {
    const chunks = text.normalize().trim().split(/\s+/);
    for (const [i, chunk] of chunks.entries()) {
      const [, word, marks] = CHUNK.exec(chunk) ?? [];
      if (word === undefined) continue;
      const [uses, next] = [this.usesOf(word), chunks[i + 1]];
      const starts = i === 0 || (!isSentence && /\p{Sentence_Terminal}\p{P}*$/u.test(chunks[i - 1]));
      uses.all++;
      if (starts) uses.starts++;
      else if (word !== word.toLowerCase()) uses.capitals++;
      if (next === undefined || /\p{Sentence_Terminal}/u.test(marks)) uses.ends++;
      if (marks !== '.' && marks !== '.,') continue;
      uses.dotted++;
      if (next === undefined) uses.beforeNothing++;
      else if (isSentence || marks === '.,' || /^[\p{Ll}\d]/u.test(next)) uses.goesOn++;
      if (/^\d/.test(next ?? '')) uses.beforeNumber++;
      if (/^\p{Lu}/u.test(next ?? '')) uses.beforeCapital++;
    }
  }

  /** The commonest first. None was seen only once. */
  common(): [string, Uses][] {
    const repeated = [...this.words].filter(([word, { all }]) => all > 1 && !UNSPACED.test(word));
    let bytes = 0;
    return repeated
      .sort(([, a], [, b]) => b.all - a.all)
      .slice(0, MAX_WORDS)
      .filter(([word]) => {
        bytes += Buffer.byteLength(word) + 1;
        return bytes <= MAX_BYTES;
      });
  }

  /** Words whose full stop is often seen inside a sentence, or that always have one and never end a paragraph. */
  abbreviations(): Abbreviation[] {
    return this.common().flatMap(([word, uses]) => {
      const { all, starts, capitals, dotted, goesOn, beforeNumber, beforeCapital, beforeNothing } = uses;
      const isLeading = dotted >= Math.max(12, 0.8 * all) && beforeNothing <= 0.02 * dotted;
      if (word.length < 2 || word.length > 7 || !(isLeading || goesOn >= Math.max(2, 0.3 * all))) return [];
      const cased = word.includes('.') ? word.toUpperCase() : capitalised(word);
      const form = `${capitals > 0.8 * (all - starts) ? cased : word}.`;
      return {
        form,
        before: beforeNumber > 0.6 * dotted ? 'number' : beforeCapital > 0.9 * dotted ? 'name' : 'anything',
      };
    });
  }
}

/** See native/stages/segmenter/word_classes.h. */
export function wordClasses(uses: WordUses, abbreviations: readonly Abbreviation[]): string[] {
  const classes = new Map<string, string[]>();
  for (const [word, { all, starts, ends, capitals }] of uses.common()) {
    const rank = (share: number, limits: number[]): number => limits.filter((limit) => share > limit).length;
    const key = [
      rank((capitals + 0.05) / (all - starts + 0.1), CAPITAL_SHARES),
      rank(starts / all, START_SHARES),
      rank((ends + 0.2) / all, END_SHARES),
    ].join();
    if (!word.includes('.') && !classes.get(key)?.push(word)) classes.set(key, [word]);
  }
  const dotted = SEQUELS.map((sequel) =>
    abbreviations.filter(({ before }) => before === sequel).map(({ form }) => form),
  );
  return [...dotted, ...classes.values()].map((words) => words.sort().join(' '));
}
