import type { Batch } from '../../core/batch/batch.js';
import { multiwordsIn, restOfLine } from '../../core/batch/columns.js';
import { Heading, type Passage } from '../../core/batch/passage.js';
import { documentsOf } from '../../core/document/document.js';
import type { Sentence } from '../../core/document/sentence.js';
import { asBuffer } from '../../node/files/decode.js';
import type { GoldToken } from '../jobs.js';

/** With the UPOS of its first word, or a guess at whether that is a mark or has content. */
export type TaggedToken = GoldToken & { readonly upos: string };
export type GoldSentence = readonly TaggedToken[];

/** Whether the data says where its spaces were. Without that, every token would seem to stand between two. */
export function hasSpacing({ bytes }: Batch): boolean {
  return ['SpaceAfter=No', '# text =', '# text='].some((sign) => asBuffer(bytes).includes(sign));
}

/** A treebank's tokens. Paragraphs end where it says, and also after `maxSentences`. */
export function goldTokens(batch: Batch, maxSentences = Number.POSITIVE_INFINITY): GoldToken[] {
  return goldSentences(batch, maxSentences).flat();
}

export function goldSentences(batch: Batch, maxSentences = Number.POSITIVE_INFINITY): GoldSentence[] {
  const sentences = documentsOf(batch).flatMap((document) => document.sentences);
  const marked = sentences.map(({ comments }) => comments?.some((line) => /^# *new(par|doc)\b/.test(line)) ?? false);
  // Where nearly every sentence is a paragraph, hardly any sentence end would be left to learn from.
  const trustsMarks = marked.filter(Boolean).length < 0.8 * sentences.length;
  let inParagraph = 0;
  return sentences.map((sentence, i) => {
    const endsParagraph = ++inParagraph >= maxSentences || i + 1 === sentences.length || (trustsMarks && marked[i + 1]);
    if (endsParagraph) inParagraph = 0;
    const lastWord = batch.sentenceStarts[i + 1] - 1;
    const lastMultiword = multiwordsIn(batch, i).find(([, endWord]) => endWord === lastWord + 1);
    const line = batch.texts ? '' : restOfLine(batch, lastMultiword?.[2] ?? batch.forms[2 * lastWord]);
    const spaceAfter = !/[\t|]SpaceAfter=No(\||$)/.test(line) || /[\t|]SpacesAfter=[^|]/.test(line);
    return tokensOf(sentence, { spaceAfter, ends: endsParagraph ? 'paragraph' : 'sentence' });
  });
}

function tokensOf(
  { words, multiwordTokens = [] }: Sentence,
  ending: Pick<GoldToken, 'spaceAfter' | 'ends'>,
): TaggedToken[] {
  const byFirst = new Map(multiwordTokens.map((token) => [token.first, token]));
  const tokens: TaggedToken[] = [];
  for (let id = 1; id <= words.length; id++) {
    const multiword = byFirst.get(id);
    const { form, end } = multiword ?? words[id - 1];
    const upos = words[id - 1].upos ?? (/^\p{P}+$/u.test(form) ? 'PUNCT' : form.length > 3 ? 'NOUN' : 'X');
    const parts = multiword ? words.slice(id - 1, multiword.last).map((word) => word.form) : [];
    id = multiword?.last ?? id;
    const after = id === words.length ? ending : ({ spaceAfter: words[id].start > end, ends: 'token' } as const);
    tokens.push({ form, words: parts, upos, ...after });
  }
  return tokens;
}

export function textOf(tokens: readonly GoldToken[]): string {
  return tokens.map(({ form, spaceAfter }) => (spaceAfter ? `${form} ` : form)).join('');
}

/** The running text of the tokens, a passage for each paragraph. */
export function passagesOf(tokens: readonly GoldToken[]): Passage[] {
  const passages: Passage[] = [];
  let text = '';
  for (const { form, spaceAfter, ends } of tokens) {
    text += spaceAfter && ends !== 'paragraph' ? `${form} ` : form;
    if (ends !== 'paragraph') continue;
    passages.push({ text, heading: Heading.paragraph });
    text = '';
  }
  return passages;
}
