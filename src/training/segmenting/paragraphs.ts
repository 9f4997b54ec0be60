// Treebanks have no line breaks. This lays their sentences out as lists, headings and wrapped prose.
import { type GoldSentence, type TaggedToken, textOf } from '../data/gold-tokens.js';
import type { Frame } from './frames.js';
import { homographs } from './homographs.js';
import { closed, isContent, Sentences, token, withCapital, withLast } from './sentences.js';
import { BULLETS, Dice, UNSPACED } from './strings.js';
import type { Abbreviation } from './word-classes.js';

/** How many tokens are invented for each of the treebank's, and at most. */
const SHARE = 2;
const MAX_TOKENS = 400_000;

const asLine = (tokens: GoldSentence): TaggedToken[] => withLast(tokens, { ends: 'sentence', endsLine: true });

export function inventText(
  gold: readonly GoldSentence[],
  abbreviations: readonly Abbreviation[],
  frames: readonly Frame[],
  seed: number,
): TaggedToken[] {
  const dice = new Dice(seed);
  const sentences = new Sentences(gold, abbreviations, frames, dice);
  const some = (least: number, most: number, make: () => GoldSentence): TaggedToken[] =>
    dice.several(least, most, () => ended(make(), dice)).flat();
  const prose = (): TaggedToken[] => some(1, 3, () => (dice.chance(0.6) ? sentences.altered() : sentences.plain()));
  const edited = (): TaggedToken[] => some(2, 6, () => sentences.altered());
  const excerpt = (): TaggedToken[] => {
    const first = dice.between(0, gold.length - 1);
    const run = gold.slice(first, first + dice.between(1, 4));
    const last = run.findIndex((sentence) => sentence[sentence.length - 1].ends === 'paragraph');
    return wrapped(run.slice(0, last < 0 ? undefined : last + 1).flat(), dice);
  };
  const headed = (): TaggedToken[] => [...heading(sentences, dice), ...asLine(prose())];
  const listed = (): TaggedToken[] => [
    ...dice.pick([() => [], () => [], () => heading(sentences, dice), () => asLine(prose())])(),
    ...list(sentences, dice),
    ...(dice.chance(0.2) ? prose() : []),
  ];
  const laidOut = (): TaggedToken[] => {
    const tokens = dice.several(1, dice.pick([1, 2]), () => dice.pick([headed, listed])()).flat();
    return dice.chance(0.15) ? wrapped(tokens, dice) : tokens;
  };
  const kinds = sentences.clean.length > 0 ? [excerpt, excerpt, edited, edited, laidOut, laidOut] : [excerpt];
  if (sentences.clean.length > 0) kinds.push(() => wrapped(prose(), dice));
  const ambiguous = homographs(gold, dice);
  if (ambiguous) kinds.push(ambiguous);

  const size = Math.min(MAX_TOKENS, SHARE * gold.reduce((sum, { length }) => sum + length, 0));
  const paragraphs: TaggedToken[][] = [];
  for (let count = 0; count < size; count += paragraphs[paragraphs.length - 1].length)
    paragraphs.push(withLast(dice.pick(kinds)(), { ends: 'paragraph' }));
  return paragraphs.flat();
}

/** Scripts without spaces mostly have none between sentences either, whatever their treebank says. */
function ended(tokens: GoldSentence, dice: Dice): TaggedToken[] {
  const isWide = tokens.slice(-2).some(({ form }) => /[。！？．]/.test(form) || UNSPACED.test(form));
  const isStopped = tokens[tokens.length - 1].upos === 'PUNCT';
  return withLast(tokens, { ends: 'sentence', ...(isWide && isStopped && { spaceAfter: dice.chance(0.25) }) });
}

function heading(sentences: Sentences, dice: Dice): TaggedToken[] {
  const phrase = withCapital(sentences.phrase(dice.pick([2, 4, 9])));
  const shouted = phrase.map((each) => ({ ...each, form: each.form.toUpperCase() }));
  const title = withCapital(phrase, isContent);
  const words = dice.pick([phrase, phrase, title, title, title, shouted]);
  const mark = dice.pick(['#', '##', dice.number(), `${dice.between(1, 9)}.${dice.between(1, 9)}`]);
  if (dice.chance(0.15)) return asLine([token(mark), ...words]);
  if (dice.chance(0.1)) return asLine([...words, token(dice.number())]);
  return asLine(dice.chance(0.15) ? closed(words, words.length < 4 ? dice.pick(':,') : ':') : words);
}

function list(sentences: Sentences, dice: Dice): TaggedToken[] {
  const first = dice.pick([1, 1, 1, dice.between(2, 30)]);
  const number = (i: number): string => String(first + i);
  const label = dice.pick([
    number,
    number,
    number,
    number,
    (i: number) => 'abcde'[i],
    (i: number) => 'ABCDE'[i],
    (i: number) => ['i', 'ii', 'iii', 'iv', 'v'][i],
  ]);
  const bullet = (mark: string) => () => [token(mark)];
  const numbered = (mark: string) => (i: number) => closed([token(label(i))], mark);
  const bracketed = (i: number) => [token('(', false), ...numbered(')')(i)];
  const markers = [
    bullet('•'),
    bullet('-'),
    bullet(dice.pick(BULLETS)),
    numbered('.'),
    numbered('.'),
    numbered(')'),
    bracketed,
  ];
  const marker = dice.chance(0.15) ? undefined : dice.pick(markers);
  const isLower = marker && dice.chance(0.25);
  const style = dice.pick(['sentence', 'sentence', 'unstopped', 'phrase', 'phrase'] as const);
  const isInline = style === 'sentence' && dice.chance(0.2);
  return dice
    .several(2, 5, (i) => {
      const words =
        style === 'phrase' ? sentences.phrase(6) : sentences.plain().slice(0, style === 'unstopped' ? -1 : undefined);
      const amount = style === 'phrase' && dice.chance(0.15) ? [token(dice.number())] : [];
      const item = [...amount, ...words];
      const tokens = [...(marker?.(i) ?? []), ...(isLower ? item : withCapital(item))];
      return isInline ? withLast(tokens, { ends: 'sentence' }) : asLine(tokens);
    })
    .flat();
}

/** Mostly as an editor wraps, at one width. A person breaks lines earlier, but not where that would look like a heading. */
function wrapped(tokens: GoldSentence, dice: Dice): TaggedToken[] {
  const isByHand = dice.chance(0.35);
  const width = dice.between(28, Math.max(40, Math.min(100, textOf(tokens).length)));
  const mayBreakAfter = (i: number): boolean =>
    tokens[i].spaceAfter || !!tokens[i].endsLine || UNSPACED.test(tokens[i + 1]?.form[0] ?? '');
  let [column, margin] = [0, width];
  return tokens.map((each, i) => {
    if (column === 0 && isByHand) margin = dice.between(2, width);
    column += each.form.length + Number(each.spaceAfter);
    let needed = column;
    for (let next = i + 1; next < tokens.length && (next === i + 1 || !mayBreakAfter(next - 1)); next++)
      needed += tokens[next].form.length;
    const misleads = isContent(each) && each.ends === 'token' && !/^\p{Ll}/u.test(tokens[i + 1]?.form ?? '');
    const endsLine = each.endsLine || (mayBreakAfter(i) && needed > (misleads ? width : margin));
    if (endsLine) column = 0;
    return { ...each, endsLine };
  });
}
