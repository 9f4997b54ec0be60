// New sentences from a treebank's own, with what edited text has more of: abbreviations, initials, codes and speech.
import type { GoldSentence, TaggedToken } from '../data/gold-tokens.js';
import { type Frame, quotesOf } from './frames.js';
import { capitalised, type Dice, QUOTES, UNITS, UNSPACED } from './strings.js';
import type { Abbreviation } from './word-classes.js';

const CONTENT = new Set(['NOUN', 'PROPN', 'VERB', 'ADJ', 'ADV', 'NUM']);
const MAX_TOKENS = 24;
/** A language writes ordinals with a full stop, as in "3. Mai", if its treebank has so many. */
const LEAST_ORDINALS = 4;

export const isContent = ({ upos }: TaggedToken): boolean => CONTENT.has(upos);
const isName = ({ form, upos }: TaggedToken): boolean =>
  upos === 'PROPN' && /^(\p{Lu}\p{Ll}+|[\p{Lo}\p{M}]+)$/u.test(form);

export function token(form: string, spaceAfter = true, upos = 'X'): TaggedToken {
  return { form, words: [], spaceAfter, ends: 'token', upos };
}

export function withLast(tokens: GoldSentence, change: Partial<TaggedToken>): TaggedToken[] {
  return tokens.map((each, i) => (i + 1 === tokens.length ? { ...each, ...change } : each));
}

/** With a mark straight after the last token. */
export function closed(tokens: GoldSentence, mark: string): TaggedToken[] {
  return [...withLast(tokens, { spaceAfter: false }), token(mark, true, 'PUNCT')];
}

export function withCapital(
  tokens: GoldSentence,
  when = (_: TaggedToken, i: number): boolean => i === 0,
): TaggedToken[] {
  return tokens.map((each, i) => (when(each, i) ? { ...each, form: capitalised(each.form) } : each));
}

/** A run of one mark is one token. */
function marksIn(text: string): TaggedToken[] {
  return Array.from(text.matchAll(/((\S)\2*)( ?)/gu), ([, form, , space]) => token(form, space !== '', 'PUNCT'));
}

/** Each with the words before and after it. The full stop may be a token of its own. */
function ordinalsIn(sentence: GoldSentence): GoldSentence[] {
  return sentence.flatMap(({ form, spaceAfter }, i) => {
    const isSplit = /^\d\d?$/.test(form) && !spaceAfter && sentence[i + 1]?.form === '.';
    const next = i + (isSplit ? 2 : 1);
    const isOrdinal = i > 0 && (isSplit || /^\d\d?\.$/.test(form)) && sentence[next - 1].spaceAfter;
    return isOrdinal && /^\p{L}/u.test(sentence[next]?.form ?? '') ? [sentence.slice(i - 1, next + 1)] : [];
  });
}

export class Sentences {
  /** Those that are short, and start and end as in edited text. */
  readonly clean: readonly GoldSentence[];
  private readonly pools: Record<'name' | 'noun' | 'verb' | 'pronoun', readonly TaggedToken[]>;
  /** Whether the full stop of an abbreviation is part of its token. */
  private readonly keepsStops: boolean;
  private readonly ordinals: readonly GoldSentence[];
  private readonly quotes: readonly string[];
  /** Sentences that go on after a quotation, cut before its closing mark. */
  private readonly quoting: readonly (readonly [GoldSentence, GoldSentence])[];

  constructor(
    all: readonly GoldSentence[],
    private readonly abbreviations: readonly Abbreviation[],
    private readonly frames: readonly Frame[],
    private readonly dice: Dice,
  ) {
    this.clean = all.filter(
      (sentence) =>
        sentence.length > 2 &&
        sentence.length <= MAX_TOKENS &&
        /^[\p{Lu}\p{Lo}]/u.test(sentence[0].form) &&
        /^\p{Sentence_Terminal}$/u.test(sentence[sentence.length - 1].form),
    );
    const inner = all.flatMap((sentence) => sentence.slice(1, -1));
    const distinct = (tokens: TaggedToken[]) => [...new Map(tokens.map((each) => [each.form, each])).values()];
    const isAfterSubject = (i: number): boolean => ['PROPN', 'PRON'].includes(inner[i - 1]?.upos);
    this.pools = {
      name: distinct(inner.filter(isName)),
      noun: distinct(inner.filter(({ upos }) => upos === 'NOUN')),
      verb: distinct(inner.filter(({ upos }, i) => upos === 'VERB' && isAfterSubject(i))),
      pronoun: inner.filter(({ upos }, i) => upos === 'PRON' && inner[i + 1]?.upos === 'VERB'),
    };
    const stops = inner.filter(({ form, spaceAfter }) => spaceAfter && /^[\p{L}\p{M}]*\.$/u.test(form));
    this.keepsStops = 2 * stops.filter(({ form }) => form === '.').length <= stops.length;
    this.ordinals = all.flatMap(ordinalsIn);
    this.quotes = [...QUOTES, ...quotesOf(frames)];
    this.quoting = all.flatMap((sentence) => {
      const closes = ({ form }: TaggedToken, i: number): boolean =>
        /^[”“»」』"]$/u.test(form) &&
        /[\p{L}\p{M}]$/u.test(sentence[i - 1]?.form ?? '') &&
        !sentence[i - 1].spaceAfter &&
        /^[\p{Ll}\p{Lo},]/u.test(sentence[i + 1]?.form ?? '') &&
        (form !== '“' || sentence.some((other) => other.form === '„'));
      const at = sentence.findIndex(closes);
      return at < 0 ? [] : [[sentence.slice(0, at), sentence.slice(at)] as const];
    });
  }

  plain(): GoldSentence {
    return this.dice.pick(this.clean);
  }

  /** A few words in a row without punctuation, of which the last could end a heading. */
  phrase(most: number): GoldSentence {
    const sentence = this.plain();
    const first = this.dice.chance(0.4) ? 0 : this.dice.between(0, sentence.length - 2);
    const words = sentence.slice(first, first + this.dice.between(1, most));
    const mark = words.findIndex(({ upos }) => upos === 'PUNCT');
    const run = mark < 0 ? words : words.slice(0, mark);
    const length = run.map(isContent).lastIndexOf(true) + 1;
    return length > 0 ? run.slice(0, length) : [this.word('noun')];
  }

  altered(): GoldSentence {
    const { dice } = this;
    const sentence = this.plain();
    const abbreviated = () => this.abbreviated(sentence);
    const framed = () => this.framed(sentence);
    const stopped = () => this.stoppedQuotation() ?? sentence;
    if (!/^\p{Lu}/u.test(sentence[0].form)) {
      // The other alterations are about capitals and spaces.
      const mayAbbreviate = this.abbreviations.length > 0 && !UNSPACED.test(sentence[0].form);
      return dice.pick([framed, framed, framed, stopped, mayAbbreviate ? abbreviated : framed])();
    }
    const ordinal = () => this.insert(sentence, this.ordinal());
    const spoken = () => this.spoken(sentence);
    return dice.pick([
      abbreviated,
      abbreviated,
      abbreviated,
      abbreviated,
      spoken,
      spoken,
      framed,
      () => (dice.chance(0.3) ? stopped() : framed()),
      ...(this.ordinals.length >= LEAST_ORDINALS ? [ordinal, ordinal] : []),
      () => this.insert(sentence, this.initials()),
      () => this.insert(sentence, this.longName()),
      () => this.insert(sentence, [token(dice.code())]),
      () => this.insert(sentence, dice.chance(0.5) ? [token(dice.code())] : this.measure()),
      () => this.endWith(sentence, [this.word('noun'), token(dice.capitals(1, 1))]),
      () => this.endWith(sentence, [dice.pick([token(dice.number()), token(dice.code()), this.word('name')])]),
      () => closed(withCapital(this.phrase(4)), '.'),
      () => [...withLast(framed(), { ends: 'sentence' }), ...this.spoken(this.plain())],
    ])();
  }

  private word(pool: keyof Sentences['pools']): TaggedToken {
    const words = this.pools[pool].length > 0 ? this.pools[pool] : this.plain().slice(0, 1);
    return { ...this.dice.pick(words), spaceAfter: true };
  }

  /** Some surnames are common words too. */
  private surname(): TaggedToken {
    return this.dice.chance(0.25) ? withCapital([this.word('noun')])[0] : this.word('name');
  }

  private dotted(form: string): TaggedToken[] {
    return this.keepsStops ? [token(form)] : closed([token(form.slice(0, -1))], '.');
  }

  private framed(sentence: GoldSentence): GoldSentence {
    if (this.frames.length === 0) return sentence;
    const { opening, closing } = this.dice.pick(this.frames);
    const words = this.dice.chance(0.2) ? withCapital(this.phrase(5)) : sentence.slice(0, -1);
    return [...marksIn(opening), ...withLast(words, { spaceAfter: closing[0] === ' ' }), ...marksIn(`${closing} `)];
  }

  /** A stop that ends a quotation, but not the sentence around it. */
  private stoppedQuotation(): GoldSentence | undefined {
    if (this.quoting.length === 0 || this.frames.length === 0) return undefined;
    const [before, after] = this.dice.pick(this.quoting);
    const [stop] = this.dice.pick(this.frames).closing.match(/\p{Sentence_Terminal}/u) ?? '?';
    return [...before, token(stop, false, 'PUNCT'), ...after];
  }

  private ordinal(): GoldSentence {
    const { dice } = this;
    const [before, number, ...rest] = dice.pick(this.ordinals);
    const form = number.form.replace(/\d+/, String(dice.between(1, dice.pick([9, 31, 99]))));
    const sequel = dice.chance(0.5) ? rest[rest.length - 1] : this.word('noun');
    return [before, { ...number, form }, ...rest.slice(0, -1), { ...sequel, spaceAfter: true }];
  }

  private measure(): TaggedToken[] {
    return [token(this.dice.number(), false), token(this.dice.pick(UNITS))];
  }

  private initials(): TaggedToken[] {
    const letters = this.dice.several(1, this.dice.pick([1, 2, 3]), () => `${this.dice.capitals(1, 1)}.`);
    const initials = (this.dice.chance(0.2) ? [letters.join('')] : letters).flatMap((form) => this.dotted(form));
    return [...(this.dice.chance(0.4) ? [this.word('name')] : []), ...initials, this.surname()];
  }

  /** Of a person or a work: capitals that start no sentence. */
  private longName(): GoldSentence {
    const { dice } = this;
    if (dice.chance(0.6)) return dice.several(1, 3, () => this.surname());
    return withLast([this.word('noun'), ...withCapital(withCapital(this.phrase(4)), isContent)], { spaceAfter: true });
  }

  /** Between two words, in place of a noun or name if there is one there. */
  private insert(sentence: GoldSentence, tokens: GoldSentence): GoldSentence {
    const places = sentence.flatMap((_, i) => (i === 0 || sentence[i - 1].spaceAfter ? [i] : []));
    const at = this.dice.pick(places);
    const { upos, spaceAfter, form } = sentence[at];
    const replaces = (upos === 'NOUN' || upos === 'PROPN') && at + 1 < sentence.length;
    if (replaces && (spaceAfter || !tokens[tokens.length - 1].form.endsWith('.') || sentence[at + 1].form === ','))
      return [...sentence.slice(0, at), ...withLast(tokens, { spaceAfter }), ...sentence.slice(at + 1)];
    const displaced = at === 0 && upos !== 'PROPN' ? { ...sentence[0], form: form.toLowerCase() } : sentence[at];
    return [...sentence.slice(0, at), ...tokens, displaced, ...sentence.slice(at + 1)];
  }

  private endWith(sentence: GoldSentence, tokens: GoldSentence): GoldSentence {
    const kept = sentence.slice(0, this.dice.between(2, sentence.length - 1));
    return closed([...withLast(kept, { spaceAfter: true }), ...tokens], '.');
  }

  private abbreviated(sentence: GoldSentence): GoldSentence {
    const { dice } = this;
    const letters = [...dice.capitals(2, 3), ''].join('.');
    const some = this.abbreviations.length > 0 && dice.chance(0.9) ? dice.pick(this.abbreviations) : undefined;
    // Those with stops inside have no class, so each must be met often.
    const inner = dice.chance(0.2) ? this.abbreviations.filter(({ form }) => /\../.test(form)) : [];
    const { form: listed, before } = dice.pick(inner) ?? some ?? { form: letters, before: 'anything' };
    const form = dice.chance(0.25) ? capitalised(listed) : listed;
    if (dice.chance({ name: 0.04, number: 0.25, anything: 0.4 }[before]))
      return this.endWith(sentence, [token(form.slice(0, -1))]);
    const number = [token(dice.chance(0.1) ? dice.pick(['II', 'IV', 'XIX', 'S1']) : dice.number())];
    const year = [token('(', false), ...closed([token(dice.number())], ')')];
    const sequels = {
      name: [[this.surname()], [this.surname()], [this.word('name'), this.surname()], this.initials(), []],
      number: [number, number, number, number, []],
      anything: [[], [], [], number, year, [this.word('name')]],
    };
    const isBare = before === 'name' && dice.chance(0.1);
    const tokens = [...(isBare ? [token(form.slice(0, -1))] : this.dotted(form)), ...dice.pick(sequels[before])];
    return this.insert(sentence, tokens);
  }

  /** Who speaks, without a stop. */
  private attribution(): TaggedToken[] {
    const titles = this.dice.chance(0.15) ? this.abbreviations.filter(({ before }) => before === 'name') : [];
    const title = titles.length > 0 ? this.dotted(capitalised(this.dice.pick(titles).form)) : [];
    const speaker = [...title, this.word(title.length > 0 || this.dice.chance(0.7) ? 'name' : 'pronoun')];
    const pair = [speaker, [this.word('verb')]];
    const other = this.plain();
    const verb = other.findIndex(({ upos, spaceAfter }) => upos === 'VERB' && spaceAfter);
    const rest = verb >= 0 && this.dice.chance(0.35) ? other.slice(verb + 1, -1) : [];
    return [...(this.dice.chance(0.2) ? pair.reverse() : pair).flat(), ...rest];
  }

  private spoken(sentence: GoldSentence): GoldSentence {
    const { dice } = this;
    const words = dice.chance(0.5) ? sentence.slice(0, -1) : withCapital(this.phrase(5));
    const [open, close] = dice.pick(this.quotes);
    const quoted = (marks: string) => [token(open, false), ...closed(closed(words, dice.pick(marks)), close)];
    const attributed = () => closed([...quoted('?!'), ...this.attribution()], '.');
    return dice.pick([
      attributed,
      attributed,
      attributed,
      () => quoted('..?!'),
      () => closed([token(open, false), ...closed(closed(words, close), ','), ...this.attribution()], '.'),
      () => [...closed(withCapital(this.attribution()), dice.pick(',,:')), ...quoted('.?!')],
      () => [...closed(withCapital(this.phrase(8)), ','), ...quoted('.?!')],
      () =>
        closed([token('—'), ...closed(words, dice.pick('?!')), token('—'), this.word('verb'), this.word('name')], '.'),
    ])();
  }
}
