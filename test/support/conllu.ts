import fc from 'fast-check';
import type { Batch } from '../../src/core/batch/batch.js';
import { runStages, writeConllu } from '../../src/core/batch/run.js';
import { FeatherparseError } from '../../src/core/errors.js';

/** CoNLL-U from lines whose columns are parted by spaces. Missing columns are `_`, and `·` is a space in a column. */
export function conllu(...lines: string[]): string {
  return expandLines(lines);
}

function expandLines(lines: string[]): string {
  const expand = (line: string): string => {
    if (line === '' || line.startsWith('#')) return line;
    const columns = line.split(' ').map((column) => column.replaceAll('·', ' '));
    return [...columns, ...Array(10 - columns.length).fill('_')].join('\t');
  };
  return `${lines.map(expand).join('\n')}\n\n`;
}

/** Sentences of tokens, where "ab=a+b" is a multiword token. Each word hangs on the one before it. */
export function tokenised(...sentences: string[]): string {
  const linesOf = (sentence: string): string[] => {
    let id = 0;
    return sentence.split(' ').flatMap((token) => {
      const [form, parts] = token.split('=');
      const words = parts?.split('+') ?? [form];
      const range = parts ? [`${id + 1}-${id + words.length} ${form}`] : [];
      return [...range, ...words.map((word) => `${++id} ${word} _ _ _ _ ${id - 1} dep`)];
    });
  };
  return sentences.map((sentence) => expandLines(linesOf(sentence))).join('');
}

/** An invented, model-labelled text with every kind of line. */
export const RICH = conllu(
  '# newdoc id = herons',
  "# text = Herons don't hurry,  cranes 🦩 do.",
  '1 Herons heron NOUN NNS Number=Plur 4 nsubj 4:nsubj',
  "2-3 don't",
  '2 do do AUX VBP Mood=Ind|Tense=Pres 4 aux',
  "3 n't not PART RB _ 4 advmod",
  '4 hurry hurry VERB VB VerbForm=Inf 0 root _ SpaceAfter=No',
  '5 , , PUNCT , _ 8 punct _ SpacesAfter=\\s\\s',
  '6 cranes crane NOUN NNS Number=Plur 8 nsubj',
  '7 🦩 _ SYM _ _ 6 discourse',
  '8 do do AUX VBP _ 4 parataxis _ SpaceAfter=No',
  '8.1 hurry hurry VERB _ VerbForm=Inf _ _ 4:parataxis CopyOf=4',
  '9 . . PUNCT . _ 4 punct',
  '',
  '1 Pé pé NOUN _ _ 0 root',
  '2-3 do _ _ _ Typo=Yes _ _ _ Note=x',
  '2 de de ADP _ _ 4 case',
  '3 o o DET _ _ 4 det',
  '4 grou grou NOUN _ _ 1 nmod:poss',
);

/** The error that some work must end in. */
export async function refusal(work: () => unknown): Promise<FeatherparseError> {
  try {
    await work();
  } catch (error) {
    if (error instanceof FeatherparseError) return error;
    throw error;
  }
  throw new Error('the work was not refused');
}

/** Hangs each word on the one before it. */
export function withChainArcs(batch: Batch, labelNames: readonly string[] = ['root', 'dep']): Batch {
  const heads = new Int32Array(batch.forms.length / 2);
  for (let sentence = 1; sentence < batch.sentenceStarts.length; sentence++) {
    const first = batch.sentenceStarts[sentence - 1];
    for (let word = first; word < batch.sentenceStarts[sentence]; word++) heads[word] = word - first;
  }
  const labels = Array.from(heads, (head) => labelNames[Math.min(head, labelNames.length - 1)]);
  return { ...withLayer(batch, 'labels', labels), heads };
}

/** With a text for each word in a layer, as a stage would add it. An empty one leaves the word as it is. */
export function withLayer(batch: Batch, name: 'labels' | 'lemmas' | 'tags', texts: readonly string[]): Batch {
  let end = batch.bytes.length;
  const spans = texts.flatMap((text, word) => {
    const start = end;
    end += Buffer.byteLength(text);
    return text ? [start, end] : [...batch[name].subarray(2 * word, 2 * word + 2)];
  });
  return { ...batch, bytes: Buffer.concat([batch.bytes, Buffer.from(texts.join(''))]), [name]: Int32Array.from(spans) };
}

export const conlluOf = (batch: Batch): string => Buffer.from(writeConllu(batch)).toString();

/** What the native JSON writer gives, or undefined where it leaves the batch to the views. */
export function jsonOf(batch: Batch, result: 'jsonl' | 'sentences' = 'jsonl'): string | undefined {
  const { bytes } = runStages(batch, { result });
  return bytes && Buffer.from(bytes).toString();
}

const textOf = (units: string[], maxLength: number): fc.Arbitrary<string> =>
  fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength });
const form = textOf([...'ab_#="\\!]\u0000\u001f\u007fé語🦩\ufffd\u2028'], 9);
const column = fc.oneof(fc.constant('_'), form);
const feats = fc.oneof(
  column,
  fc
    .array(fc.constantFrom('Case=Nom', 'Case=Acc', 'sg', '3', '1=x', '__proto__=a', 'toJSON=b', 'A=b=c', 'é="', ''), {
      minLength: 2,
      maxLength: 4,
    })
    .map((items) => items.join('|')),
);
const SPACINGS = { _: ' ', 'SpaceAfter=No': '', 'A="|SpaceAfter=No': '', 'SpacesAfter=\\s\\u00A0': ' \u00a0', B: ' ' };
const word = fc.record({ form, tags: fc.tuple(column, column, column, feats), deprel: column, deps: column });
const token = fc.record({
  words: fc.array(word, { minLength: 1, maxLength: 3 }),
  /** Null for a multiword token that its words spell. */
  form: fc.option(form, { freq: 2 }),
  feats: fc.constantFrom('_', '_', 'Typo=Yes'),
  spacing: fc.constantFrom(...Object.entries(SPACINGS)),
  hasEmptyNode: fc.constantFrom(false, false, false, true),
});

/** A random sentence with awkward characters, and the text and word spans that it should be found to have. */
export const randomSentence: fc.Arbitrary<{ conllu: string; text: string; spans: number[][] }> = fc
  .record({
    tokens: fc.array(token, { minLength: 1, maxLength: 6 }),
    comments: fc.array(form, { maxLength: 2 }),
    textComment: fc.constantFrom('right', 'wrong', 'none'),
    hasHeads: fc.boolean(),
  })
  .map(({ tokens, comments, textComment, hasHeads }) => {
    const rows: (string | number)[][] = [];
    const spans: number[][] = [];
    let text = '';
    let gap = '';
    for (const { words, spacing, ...token } of tokens) {
      const spelled = words.map((each) => each.form).join('');
      const isMultiword = words.length > 1;
      const tokenForm = (isMultiword && token.form) || spelled;
      let at = text.length + gap.length;
      text += gap + tokenForm;
      gap = spacing[1];
      const range = `${spans.length + 1}-${spans.length + words.length}`;
      if (isMultiword) rows.push([range, tokenForm, '_', '_', '_', token.feats, '_', '_', '_', spacing[0]]);
      for (const { form, tags, deprel, deps } of words) {
        const id = spans.push([at, tokenForm === spelled ? at + form.length : text.length]);
        if (tokenForm === spelled) at += form.length;
        rows.push([id, form, ...tags, hasHeads ? id - 1 : '_', deprel, deps, isMultiword ? '_' : spacing[0]]);
      }
      if (token.hasEmptyNode) rows.push([`${spans.length}.1`, tokenForm, ...words[0].tags, '_', '_', '1:dep', '_']);
    }
    const lines = comments.map((comment) => `#${comment}`);
    if (textComment !== 'none') lines.push(`# text = ${text}${textComment === 'wrong' ? ' ?' : ''}`);
    return { conllu: `${[...lines, ...rows.map((row) => row.join('\t'))].join('\n')}\n\n`, text, spans };
  });

export const randomConllu: fc.Arbitrary<string> = fc
  .array(randomSentence, { minLength: 1, maxLength: 4 })
  .map((sentences) => sentences.map((sentence) => sentence.conllu).join(''));
