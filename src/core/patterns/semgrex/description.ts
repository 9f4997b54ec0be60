// What one word must be like, such as `{lemma:go;upos!:NOUN}=name`, `!{$}` or `[{upos:NOUN} | {upos:PRON}]`.
import { Column } from '../../batch/columns.js';
import { quote } from '../../errors.js';
import { UNIVERSAL_TAGS } from '../../parser/checks.js';
import type { NodeTest } from '../plan.js';
import type { Scanner } from './scanner.js';
import { columnTest, nodeTest, PLAIN_TEXT, readValue, type Value } from './values.js';

/** Something that a word needs in order to pass a test, and that can be looked for before parsing. */
export interface Clue extends Value {
  readonly field: 'form' | 'lemma';
}

export interface Description {
  readonly test: NodeTest;
  readonly clues: readonly Clue[];
  readonly name?: { readonly text: string; readonly at: number };
}

const inColumn = (column: Column) => (value: Value) => nodeTest(columnTest(column, value));

const FIELDS = {
  form: inColumn(Column.form),
  lemma: inColumn(Column.lemma),
  upos: inColumn(Column.upos),
  xpos: inColumn(Column.xpos),
  pos: partOfSpeechTest,
  morphofeatures: inColumn(Column.feats),
  deprel: inColumn(Column.deprel),
  idx: (value) => (_, id) => value.accepts(String(id)),
  misc:
    (value) =>
    ({ words }, id) =>
      value.accepts(words[id - 1].misc ?? ''),
} satisfies Record<string, (value: Value) => NodeTest>;
type Attribute = keyof typeof FIELDS;

const ATTRIBUTES = new Map<string, Attribute>([
  ...Object.keys(FIELDS).map((name) => [name, name] as [string, Attribute]),
  ...Object.entries({
    word: 'form',
    text: 'form',
    cpos: 'upos',
    tag: 'pos',
    feats: 'morphofeatures',
    id: 'idx',
  } as const),
]);
const NAME = /[\p{L}\p{M}\p{N}_]+/uy;
const NAMING = /=(?!=)/y;
const COMPARISON = /!?:/y;
const A_NODE = 'a node, such as {} or {lemma:go}';

/** In CoreNLP it is XPOS, but people write universal tags there too, and a treebank may have no others. */
function partOfSpeechTest(value: Value): NodeTest {
  const [upos, xpos] = [columnTest(Column.upos, value), columnTest(Column.xpos, value)];
  if (value.texts?.every((text) => UNIVERSAL_TAGS.includes(text))) return nodeTest(upos);
  const hasXpos = columnTest(Column.xpos, { accepts: () => true });
  return nodeTest((batch, word) => (hasXpos(batch, word) ? xpos : upos)(batch, word));
}

function not(test: NodeTest): NodeTest {
  return (sentence, id) => !test(sentence, id);
}

export function readDescription(scanner: Scanner): Description {
  if (!scanner.take('[')) return readBraces(scanner);
  const choices = [readBraces(scanner)];
  while (scanner.take('|')) choices.push(readBraces(scanner));
  scanner.expect(']', '"|" or "]"');
  const names = [...choices.map(({ name }) => name), readName(scanner)].filter((name) => name !== undefined);
  const isShared = choices.every(({ name }) => name?.text === choices[0].name?.text);
  if (!isShared || names.some(({ text }) => text !== names[0].text))
    scanner.fail('a choice of nodes can have only one name; put it after the "]"', names[0].at);
  return {
    test: (sentence, id) => choices.some(({ test }) => test(sentence, id)),
    clues: sharedClues(choices),
    name: names[0],
  };
}

/** A choice needs one of its alternatives' words, if each needs one in the same field. */
function sharedClues(choices: readonly Description[]): Clue[] {
  return (['form', 'lemma'] as const).flatMap((field) => {
    const own = choices.flatMap(({ clues }) => clues.find((clue) => clue.field === field) ?? []);
    if (own.length < choices.length) return [];
    const texts = own.every((clue) => clue.texts) ? own.flatMap((clue) => clue.texts ?? []) : undefined;
    return { field, texts, accepts: (text: string) => own.some(({ accepts }) => accepts(text)) };
  });
}

function readBraces(scanner: Scanner): Description {
  const isNegated = scanner.take('!');
  scanner.expect('{', A_NODE);
  const clues: Clue[] = [];
  const test = readList(scanner, () => readAttribute(scanner, clues));
  const name = readName(scanner);
  return isNegated ? { test: not(test), clues: [], name } : { test, clues, name };
}

function readName(scanner: Scanner): Description['name'] {
  if (!scanner.take(NAMING)) return undefined;
  const { at } = scanner;
  return { at, text: scanner.expect(NAME, 'a name') };
}

/** Tests between semicolons, up to the closing brace. */
function readList(scanner: Scanner, readTest: () => NodeTest): NodeTest {
  const tests: NodeTest[] = [];
  while (!scanner.take('}')) {
    if (tests.length > 0) scanner.expect(';', '";" or "}" (a value with signs in it goes between slashes)');
    tests.push(readTest());
  }
  return tests.length === 1 ? tests[0] : (sentence, id) => tests.every((test) => test(sentence, id));
}

function readAttribute(scanner: Scanner, clues: Clue[]): NodeTest {
  if (scanner.take('$')) return ({ heads }, id) => heads[id - 1] === 0;
  if (scanner.peek('#')) scanner.fail('the empty node {#} is not supported');
  const { at } = scanner;
  const name = scanner.expect(NAME, 'an attribute, such as lemma, or "}"');
  const field = ATTRIBUTES.get(name) ?? scanner.fail(unknownAttribute(name), at);
  if (field === 'morphofeatures' && scanner.take(/:\s*\{/y)) return readList(scanner, () => readFeature(scanner));
  const { value, isNegated } = readComparison(scanner);
  if (!isNegated && (field === 'form' || field === 'lemma')) clues.push({ ...value, field });
  return isNegated ? not(FIELDS[field](value)) : FIELDS[field](value);
}

function unknownAttribute(name: string): string {
  if (name === 'ner') return 'ner is not supported, since featherparse finds no entities; try upos:PROPN';
  const known = 'word, lemma, upos, xpos, pos, deprel, idx, misc, and features as in morphofeatures:{Tense:Past}';
  return `${quote(name)} is not an attribute; there are ${known}`;
}

/** A feature may have several values, as in `PronType=Int,Rel`. */
function readFeature(scanner: Scanner): NodeTest {
  const name = scanner.expect(/[\p{L}\p{N}_]+(?:\[\w+\])?/uy, 'a feature, such as Tense');
  const { value, isNegated } = readComparison(scanner);
  const accepts = (feats: string): boolean =>
    feats.split('|').some((item) => {
      const text = item.slice(name.length + 1);
      return item.startsWith(`${name}=`) && (value.accepts(text) || text.split(',').some(value.accepts));
    });
  const test = FIELDS.morphofeatures({ accepts });
  return isNegated ? not(test) : test;
}

function readComparison(scanner: Scanner): { value: Value; isNegated: boolean } {
  const isNegated = scanner.expect(COMPARISON, '":" or "!:"') !== ':';
  const value = readValue(scanner, PLAIN_TEXT) ?? scanner.fail('expected a value, or a /regular expression/');
  return { value, isNegated };
}
