// What an attribute or a label is compared with: plain text, or a regular expression between slashes.
import type { Batch } from '../../batch/batch.js';
import { Column, columnIs, columnText } from '../../batch/columns.js';
import { encoder } from '../../utf8.js';
import type { NodeTest } from '../plan.js';
import { expressionFault } from '../word-test.js';
import type { Scanner } from './scanner.js';

export interface Value {
  readonly accepts: (text: string) => boolean;
  /** All the texts that it accepts, where it lists them. */
  readonly texts?: readonly string[];
}

const LETTERS = String.raw`[^\s(){}[\]<>/|@!#%&=?~.,$:;+-]+`;
export const PLAIN_TEXT = new RegExp(`${LETTERS}(?:-${LETTERS})*`, 'y');
export const PLAIN_LABEL = new RegExp(`${LETTERS}(?::${LETTERS})*`, 'y');
const EXPRESSION = /\/(?:\\.|[^\\/\r\n])*\//y;
const LIST = /^[\p{L}\p{N}_:'-]+(?:\|[\p{L}\p{N}_:'-]+)*$/u;
/** Such as `(a+)*`, which takes exponential time to fail. */
const NESTED_REPEAT = /(?<!\\)\((?:\?:)?(?:\\?.|\\[pP]\{\w+\}|\[[^\]]*\])[+*]\)[+*]/u;

/** Undefined if no value comes next. */
export function readValue(scanner: Scanner, plain: RegExp): Value | undefined {
  const { at } = scanner;
  if (!scanner.peek('/')) {
    const text = scanner.take(plain);
    if (text && /^(["']).+\1$/.test(text)) scanner.fail('a value takes no quotes', at);
    return text === undefined ? undefined : listed([text]);
  }
  const source = (scanner.take(EXPRESSION) ?? scanner.fail('this regular expression has no closing "/"')).slice(1, -1);
  if (LIST.test(source)) return listed(source.split('|'));
  const nested = source.search(NESTED_REPEAT);
  if (nested >= 0) scanner.fail('a repeat of a repeat can take for ever; drop the outer one', at + 1 + nested);
  try {
    const expression = wholeTextExpression(source);
    return { accepts: (text) => expression.test(text) };
  } catch (error) {
    return scanner.fail(expressionFault(error), at);
  }
}

/** Takes a word's number in its batch. */
export type ColumnTest = (batch: Batch, word: number) => boolean;

/** No expression accepts a missing value. Listed texts are compared as bytes, which is most of a search's work. */
export function columnTest(column: Column, { accepts, texts }: Value): ColumnTest {
  const encoded = texts?.map((text) => encoder.encode(text));
  return (batch, word) => {
    if (encoded) {
      for (let i = 0; i < encoded.length; i++) if (columnIs(batch, word, column, encoded[i])) return true;
      return false;
    }
    const text = columnText(batch, word, column);
    return (text !== '_' || column === Column.form) && accepts(text);
  };
}

export function nodeTest(test: ColumnTest): NodeTest {
  return ({ placement: { batch, sentence } }, id) => test(batch, batch.sentenceStarts[sentence] + id - 1);
}

function listed(texts: readonly string[]): Value {
  const [only] = texts;
  return { texts, accepts: texts.length === 1 ? (text) => text === only : (text) => texts.includes(text) };
}

/** Semgrex's expressions are Java's, which may ask for any case with `(?i)`, and may escape any sign. */
function wholeTextExpression(source: string): RegExp {
  const caseless = /^\(\?i\)(.*)$/s.exec(source) ?? /^\(\?i:([^()]*)\)$/.exec(source);
  const body = (caseless?.[1] ?? source).replace(/\\(\W)/gu, (_, sign: string) => {
    return `\\u{${sign.codePointAt(0)?.toString(16)}}`;
  });
  const { source: checked, flags } = new RegExp(body, caseless ? 'iu' : 'u');
  return new RegExp(`^(?:${checked})$`, flags);
}
