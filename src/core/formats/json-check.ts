// Checks the JSON form of a document. Fields that it does not know are ignored, as a record's own fields must be.
import type { DocumentJson } from '../document/json.js';
import { FeatherparseError, printable } from '../errors.js';
import { checkArgument, isRecord, isString, numberBetween, type Rule, wholeNumber } from '../options.js';

type Fields = Record<string, unknown>;

const isObject: Rule = { expected: 'an object', accepts: isRecord };
const isArray: Rule = { expected: 'an array', accepts: Array.isArray };
const isColumn = matching(/^[^\t\n]+$/, 'a string that is not empty and has no tab or line feed');
// A carriage return that ends a line would be read back as part of the line's end.
const isLastColumn = matching(/^[^\t\n]+$(?<!\r)/, `${isColumn.expected}, nor a carriage return at its end`);
const isComment = matching(/^#[^\n]*$(?<!\r)/, 'one line that starts with #');
const isFeatures: Rule = {
  expected: 'an object of strings with no "|", tab or line feed',
  accepts: (feats) =>
    isRecord(feats) &&
    Object.entries(feats).every(
      ([name, value]) =>
        !/[=|\t\n]/.test(name) && (value === null || (typeof value === 'string' && !/[|\t\n]/.test(value))),
    ),
};
const COLUMN_RULES = {
  form: isColumn,
  feats: optional(isFeatures),
  misc: optional(isLastColumn),
  ...Object.fromEntries(
    ['lemma', 'upos', 'xpos', 'rawFeats', 'head', 'deprel', 'deps'].map((name) => [name, optional(isColumn)]),
  ),
};

function matching(expression: RegExp, expected: string): Rule {
  return { expected, accepts: (value) => typeof value === 'string' && expression.test(value) };
}

function optional({ expected, accepts }: Rule): Rule {
  return { expected, accepts: (value) => value == null || accepts(value) };
}

function checked(value: unknown, place: string, rules: Record<string, Rule>): Fields {
  checkArgument(place, value, isObject);
  for (const [name, rule] of Object.entries(rules)) checkArgument(`${place}.${name}`, (value as Fields)[name], rule);
  return value as Fields;
}

function itemsOf(list: unknown): ArrayIterator<[number, unknown]> {
  return ((list ?? []) as unknown[]).entries();
}

export function checkDocumentJson(json: unknown): asserts json is DocumentJson {
  try {
    const { text, sentences } = checked(json, 'document', { text: isString, sentences: isArray });
    let start = 0;
    for (const [i, sentence] of itemsOf(sentences)) {
      start = checkSentence(sentence, `sentences[${i}]`, start, (text as string).length);
    }
  } catch (error) {
    throw error instanceof FeatherparseError ? new FeatherparseError('INVALID_DATA', printable(error.reason)) : error;
  }
}

/** Returns the last word's start. No word starts before the one before it. */
function checkSentence(sentence: unknown, place: string, earliest: number, textLength: number): number {
  const { words, comments, multiwordTokens, emptyNodes } = checked(sentence, place, {
    words: { expected: 'an array of one or more words', accepts: (value) => Array.isArray(value) && value.length > 0 },
    comments: optional(isArray),
    multiwordTokens: optional(isArray),
    emptyNodes: optional(isArray),
  });
  const { length } = words as unknown[];
  const wordRules = {
    ...COLUMN_RULES,
    head: optional(wholeNumber(0, length)),
    confidence: optional(numberBetween(0, 1)),
  };
  let start = earliest;
  for (const [i, word] of itemsOf(words)) {
    const at = `${place}.words[${i}]`;
    const id: Rule = { expected: String(i + 1), accepts: (value) => value === i + 1 };
    checked(word, at, wordRules);
    start = checked(word, at, { id, start: wholeNumber(start, textLength) }).start as number;
    checked(word, at, { end: wholeNumber(start, textLength) });
  }
  for (const [i, comment] of itemsOf(comments)) checkArgument(`${place}.comments[${i}]`, comment, isComment);
  let last = 0;
  for (const [i, token] of itemsOf(multiwordTokens)) {
    const at = `${place}.multiwordTokens[${i}]`;
    const { first } = checked(token, at, { ...COLUMN_RULES, first: wholeNumber(last + 1, length) });
    last = checked(token, at, { last: wholeNumber(first as number, length) }).last as number;
  }
  checkEmptyNodes(emptyNodes, place, length);
  return start;
}

function checkEmptyNodes(nodes: unknown, place: string, length: number): void {
  let [word, number] = [0, 0];
  const id: Rule = {
    expected: 'the next id of an empty node in this sentence, such as "3.1"',
    accepts: (value) => {
      const [, after, nth] = (typeof value === 'string' ? (/^(\d+)\.(\d+)$/.exec(value) ?? []) : []).map(Number);
      return after === word ? nth === number + 1 : after > word && after <= length && nth === 1;
    },
  };
  for (const [i, node] of itemsOf(nodes)) {
    const fields = checked(node, `${place}.emptyNodes[${i}]`, { ...COLUMN_RULES, id });
    [word, number] = (fields.id as string).split('.').map(Number);
  }
}
