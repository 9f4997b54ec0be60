import type { Word } from '../document/word.js';
import { excerpt, FeatherparseError, messageOf, printable } from '../errors.js';
import { checkArgument, checkOptions, isRecord, isString, type Rule } from '../options.js';
import { NUMBER_FIELDS, type PatternNode, TEXT_FIELDS } from './pattern.js';

type WordTest = (word: Word) => boolean;
type Test = (value: string | number | null) => boolean;
type ItemCompiler = (item: unknown, place: string) => Test;

const isNumber: Rule = { expected: 'a number', accepts: (value) => typeof value === 'number' && !Number.isNaN(value) };
const isTextItem: Rule = {
  expected: 'a string, null, a RegExp, { regex, flags }, a list of those, or { not }',
  accepts: (item) => item === null || typeof item === 'string' || item instanceof RegExp || hasAny(item, 'regex'),
};
const isNumberItem: Rule = {
  expected: 'a number, null, { min, max }, a list of those, or { not }',
  accepts: (item) => item === null || isNumber.accepts(item) || hasAny(item, 'min', 'max'),
};

function hasAny(item: unknown, ...keys: string[]): item is Record<string, unknown> {
  return isRecord(item) && keys.some((key) => item[key] !== undefined);
}

/** Checks a node's tests, and joins them in one. `place` names the node in errors. */
export function compileWordTest(node: PatternNode, place: string): WordTest {
  const tests: WordTest[] = [];
  for (const field of [...TEXT_FIELDS, ...NUMBER_FIELDS]) {
    if (node[field] === undefined) continue;
    const compileItem = NUMBER_FIELDS.some((each) => each === field) ? numberItem : textItem;
    const test = compileTest(node[field], `${place}.${field}`, compileItem);
    tests.push((word) => test(word[field] ?? null));
  }
  for (const [name, given] of Object.entries(node.feats ?? {})) {
    const test = compileTest(given, `${place}.feats.${excerpt(name)}`, featureItem);
    tests.push(({ feats }) => test(Object.hasOwn(feats, name) ? (feats[name] ?? '') : null));
  }
  return (word) => tests.every((test) => test(word));
}

export function compileLabelTest({ edge }: PatternNode, place: string): (label: string) => boolean {
  return edge === undefined ? () => true : compileTest(edge, `${place}.edge`, textItem);
}

function compileTest(given: unknown, place: string, compileItem: ItemCompiler): Test {
  if (!hasAny(given, 'not')) return compileList(given, place, compileItem);
  checkOptions(given, { not: { expected: 'a test', accepts: () => true } }, `${place}.`);
  const test = compileList(given.not, `${place}.not`, compileItem);
  return (value) => !test(value);
}

function compileList(given: unknown, place: string, compileItem: ItemCompiler): Test {
  if (!Array.isArray(given)) return compileItem(given, place);
  checkArgument(place, given, { expected: 'a list of one or more items', accepts: () => given.length > 0 });
  const tests = Array.from(given, (item, i) => compileItem(item, `${place}[${i}]`));
  return (value) => tests.some((test) => test(value));
}

function textItem(item: unknown, place: string): Test {
  checkArgument(place, item, isTextItem);
  if (!isRecord(item)) return (value) => value === item;
  const expression = expressionOf(item, place);
  return (value) => typeof value === 'string' && expression.test(value);
}

/** A feature may have several values, as in `PronType=Int,Rel`. */
function featureItem(item: unknown, place: string): Test {
  const test = textItem(item, place);
  return (value) => test(value) || (typeof value === 'string' && value.split(',').some(test));
}

function expressionOf(item: object, place: string): RegExp {
  const given = item instanceof RegExp ? { regex: item.source, flags: item.flags } : item;
  checkOptions(given, { regex: isString, flags: isString }, `${place}.`);
  const { regex, flags = '' } = given as { regex: string; flags?: string };
  try {
    // With these flags a test would start where the last one ended.
    return new RegExp(regex, flags.replace(/[gy]/g, ''));
  } catch (cause) {
    throw new FeatherparseError('INVALID_ARGUMENT', `${place}: ${expressionFault(cause)}`, {}, { cause });
  }
}

/** Words the error of `new RegExp`, whose own message repeats the whole source. */
export function expressionFault(error: unknown): string {
  return `bad regular expression: ${printable(messageOf(error).replace(/^.*: /s, '').slice(0, 80))}`;
}

function numberItem(item: unknown, place: string): Test {
  checkArgument(place, item, isNumberItem);
  if (!isRecord(item)) return (value) => value === item;
  checkOptions(item, { min: isNumber, max: isNumber }, `${place}.`);
  const { min = -Infinity, max = Infinity } = item as { min?: number; max?: number };
  checkArgument(`${place}.max`, max, { expected: `at least its min, ${min}`, accepts: () => max >= min });
  return (value) => typeof value === 'number' && value >= min && value <= max;
}
