import type { Batch } from '../batch/batch.js';
import { featureItems } from '../document/fields.js';
import type { Feats } from '../document/json.js';
import { FeatherparseError } from '../errors.js';
import { checkArgument, checkOptions, either, isBoolean, isRecord, type Rule } from '../options.js';
import { conlluBatch } from './conllu-reader.js';

/** A word that the user has already found, and perhaps tagged. Where it has no `upos`, the rest is predicted too. */
export interface GivenToken {
  readonly form: string;
  readonly lemma?: string | null;
  readonly upos?: string | null;
  readonly xpos?: string | null;
  /** As an object, or as CoNLL-U writes them: `Number=Sing|Person=3`. */
  readonly feats?: Readonly<Feats> | string | null;
  /** Whether the document's text has a space after it. The default is true. */
  readonly spaceAfter?: boolean;
}

/** Some eight million bare tokens. A string cannot be much longer. */
const MAX_CONLLU_LENGTH = 256 << 20;
const TOO_MANY = `as CoNLL-U the tokens are longer than the limit of ${MAX_CONLLU_LENGTH >> 20} M characters`;

const isColumn: Rule = {
  expected: 'a string that is not blank and has no tab or line break',
  accepts: (value) => typeof value === 'string' && value.trim() !== '' && !/[\t\r\n]/.test(value),
};
const isOptionalColumn: Rule = { ...isColumn, accepts: (value) => value == null || isColumn.accepts(value) };
const isFeatures: Rule = { expected: 'an object', accepts: isRecord };
const isArray = (of: string): Rule => ({ expected: `an array of ${of}`, accepts: Array.isArray });

function featsColumn(feats: GivenToken['feats']): string | undefined {
  if (!isRecord(feats)) return feats ?? undefined;
  const items = featureItems(feats);
  return items.sort((a, b) => (a.toLowerCase() < b.toLowerCase() ? -1 : 1)).join('|') || undefined;
}

function checked(given: string | GivenToken, place: string): GivenToken {
  checkArgument(place, given, either(isColumn, { expected: 'an object with a form', accepts: isRecord }));
  if (typeof given === 'string') return { form: given };
  checkArgument(`${place}.form`, given.form, isColumn);
  const rules = { lemma: isOptionalColumn, upos: isOptionalColumn, xpos: isOptionalColumn, spaceAfter: isBoolean };
  checkOptions(given, { form: isColumn, feats: either(isOptionalColumn, isFeatures), ...rules }, `${place}.`);
  const feats = featsColumn(given.feats);
  checkArgument(`${place}.feats`, feats, isOptionalColumn);
  return { ...given, feats };
}

/** One document, whose text is the tokens with their spaces. */
export function givenTokensBatch(sentences: readonly (readonly (string | GivenToken)[])[]): Batch {
  checkArgument('sentences', sentences, isArray('sentences'));
  const spans: number[] = [];
  let [conllu, text, gap] = ['', '', ''];
  for (const [i, tokens] of sentences.entries()) {
    checkArgument(`sentences[${i}]`, tokens, {
      ...isArray('one or more tokens'),
      accepts: (value) => Array.isArray(value) && value.length > 0,
    });
    for (const [k, given] of tokens.entries()) {
      const { form, lemma, upos, xpos, feats, spaceAfter = true } = checked(given, `sentences[${i}][${k}]`);
      text += gap + form;
      spans.push(text.length - form.length, text.length);
      gap = spaceAfter ? ' ' : '';
      const columns = [k + 1, form, lemma, upos, xpos, feats, '_', '_', '_', spaceAfter ? '_' : 'SpaceAfter=No'];
      conllu += `${columns.map((column) => column ?? '_').join('\t')}\n`;
      if (conllu.length > MAX_CONLLU_LENGTH) throw new FeatherparseError('INVALID_DATA', TOO_MANY);
    }
    conllu += '\n';
  }
  const documentStarts = Int32Array.of(0, sentences.length);
  return { ...conlluBatch(conllu), texts: [text], documentStarts, offsets: Int32Array.from(spans) };
}
