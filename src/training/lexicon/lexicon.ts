// Turns lexicon files into the text that a model stores. See native/text/lexicon.h.
import { type Batch, wordCount } from '../../core/batch/batch.js';
import { Column, columnText } from '../../core/batch/columns.js';
import { FeatherparseError } from '../../core/errors.js';
import { addsTags, type StageName } from '../../core/model/model.js';
import { UNIVERSAL_TAGS } from '../../core/parser/checks.js';
import { type Entry, readEntries } from '../../node/files/lexicon-file.js';
import type { TrainOptions } from '../options.js';
import type { Plan } from '../presets/plan.js';
import { Automaton, digitsOf, END, type State } from './automaton.js';

/** An edit may drop this many letters from a word's start, as for German participles. */
const MAX_PREFIX = 4;

/** Such as a soft hyphen or a direction mark. */
const INVISIBLE = /(?![\u{e0020}-\u{e007f}]|\u200c|\u200d)\p{Cf}/gu;

/** For composed text, as `lowercased(plain(text))` in native/text/characters/spelling.h. */
function keyOf(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
  const lower = text.replaceAll('İ', 'i').replaceAll('Σ', 'σ').toLowerCase();
  return lower
    .replace(/[‘’‚‛ʼ´]/g, "'")
    .replace(/[“”„‟]/g, '"')
    .replace(/\p{White_Space}/gu, ' ');
}

/**
 * Look-ups compose a word, but do not reorder its marks or replace its letters as Unicode's normal form does. So where
 * that matters, as for Greek with an oxia or Arabic with vowels, a form is stored as it is spelled too.
 */
function spellingsOf(form: string): string[] {
  const visible = form.replace(INVISIBLE, '');
  const normal = visible.normalize();
  return visible === normal || visible === visible.normalize('NFD') ? [normal] : [normal, visible];
}

/** As `casingOf` there. */
function casingOf(text: string): number {
  if (!/\p{Lu}/u.test(text)) return 0;
  if (/^\p{Lu}\P{Lu}*$/u.test(text)) return 1;
  return /\p{Ll}/u.test(text) ? 3 : 2;
}

function editOf(form: string, lemma: string): string {
  const [from, to] = [[...form], [...lemma]];
  let [start, kept] = [0, 0];
  for (let skipped = 0; skipped <= MAX_PREFIX; skipped++) {
    let same = 0;
    while (same < to.length && from[skipped + same] === to[same]) same++;
    if (same > kept + Math.sign(skipped)) [start, kept] = [skipped, same];
  }
  return digitsOf(start) + digitsOf(from.length - start - kept) + to.slice(kept).join('') + END;
}

/** With its UPOS. */
interface Lemma {
  lines: number;
}

class Analyses {
  /** Each is an edit and a tag, both up to their END. */
  readonly #numbers = new Map<string, number>();
  readonly #byForm = new Map<string, { number: number; lemma: Lemma }[]>();
  readonly #lemmas = new Map<string, Lemma>();

  get formCount(): number {
    return this.#byForm.size;
  }

  add({ form, lemma, upos, feats = '_' }: Entry): void {
    const shared = this.#lemmas.get(`${upos}\t${lemma}`) ?? { lines: 0 };
    if (shared.lines++ === 0) this.#lemmas.set(`${upos}\t${lemma}`, shared);
    const lemmaKey = keyOf(spellingsOf(lemma)[0]);
    for (const key of spellingsOf(form).map(keyOf)) {
      const analysis = `${editOf(key, lemmaKey)}${casingOf(lemma)}${upos}|${feats}${END}`;
      const number = this.#numbers.get(analysis) ?? this.#numbers.size;
      this.#numbers.set(analysis, number);
      const entry = { number, lemma: shared };
      if (!this.#byForm.get(key)?.push(entry)) this.#byForm.set(key, [entry]);
    }
  }

  write(): string {
    const analyses = [...this.#numbers.keys()];
    const uses = new Uint32Array(analyses.length);
    for (const entries of this.#byForm.values()) for (const { number } of entries) uses[number]++;
    const automaton = new Automaton();
    const known = new Map<string, State>();
    const stateOf = (form: string): State => {
      // Of analyses that fit equally well the first wins, so the lemmas with the most lines come first. Then
      // come rare edits: a lexicon gives regular forms to every word, and irregular ones only where they are in use.
      const entries = this.#byForm.get(form) ?? [];
      const numbers = entries
        .sort((a, b) => b.lemma.lines - a.lemma.lines || uses[a.number] - uses[b.number] || a.number - b.number)
        .map(({ number }) => number);
      const state = known.get(`${numbers}`) ?? listOf([...new Set(numbers)].map((number) => analyses[number]));
      known.set(`${numbers}`, state);
      return state;
    };
    const listOf = (all: string[]): State => {
      // One without FEATS adds nothing to the same one with them.
      const withoutFeats = (one: string): string => `${one.slice(0, one.indexOf('|', one.indexOf(END)))}|_${END}`;
      const vague = new Set(all.filter((one) => !one.endsWith(`|_${END}`)).map(withoutFeats));
      const parts = all.filter((one) => !vague.has(one)).map((one) => one.split(END));
      return automaton.state(parts.map(([edit, tag]) => [edit + END, automaton.state([], tag + END)]));
    };
    return automaton.write(automaton.accepting([...this.#byForm.keys()], stateOf));
  }
}

/** The files as one part of a lexicon, which the stage that predicts tags adds to those that it has. */
export async function lexiconFor(
  { lexicon, signal, onNote }: TrainOptions,
  train: Batch,
  plans: Partial<Record<StageName, Plan>>,
): Promise<[string] | undefined> {
  if (lexicon === undefined) return undefined;
  if (!Object.values(plans).some(addsTags))
    throw new FeatherparseError(
      'INVALID_ARGUMENT',
      'a lexicon serves the tags and lemmas, which this run does not train',
    );
  const own = Array.from({ length: wordCount(train) }, (_, word) => columnText(train, word, Column.upos));
  const tags = [...new Set([...UNIVERSAL_TAGS, ...own])];
  const analyses = new Analyses();
  for (const file of [lexicon].flat()) {
    let isEmpty = true;
    await readEntries(file, { required: 3, tags }, (entry) => {
      signal?.throwIfAborted();
      // As in a list cut from a treebank, where it means no lemma.
      if (entry.lemma === '_') return;
      analyses.add(entry);
      isEmpty = false;
    });
    if (isEmpty) throw new FeatherparseError('INVALID_DATA', 'the lexicon has no entries', { file });
  }
  const text = analyses.write();
  onNote?.(`The lexicon has ${analyses.formCount} forms, and takes ${Math.ceil(Buffer.byteLength(text) / 1000)} kB.`);
  return [text];
}
