// CoNLL-U is read as a plain reader of strings reads it, however it is stored and cut, and then loses nothing.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { cuts, isPlain, linesOf, mutated, storage, stored } from './mutation.mjs';
import { SENTENCES, tinyEngine } from './samples.mjs';
import { assertTree, attempt, built, converted, FILE, inputOf } from './support.mjs';

const { documentFromConllu, documentFromJson, draw, evaluate } = built('index');
const { documentsOf } = built('core/document/document');
const { conlluBatch } = built('core/formats/conllu-reader');
const { conlluBatches } = built('node/streams/conllu-stream');
const { runStages, writeConllu } = built('core/batch/run');

const TOKENS = [
  ...'0123459_#-.|="\\<&',
  ...['1-2', '2-3', '1.1', '2.1', '99999999999', '# text = ', '# newpar', '__proto__', 'A=b', 'SpaceAfter=No'],
  ...['SpacesAfter=', 'SpacesAfter=\\n', 'SpacesAfter=\\uD83D', 'SpacesAfter=x'],
];
const ALL = SENTENCES.join('');
const SAMPLES = [...SENTENCES, ALL, ALL, ALL.replaceAll('\n', '\r\n'), ALL.replaceAll('\n', '\r')];

/** The number of the first line that breaks the format, if any. */
function firstBadLine(rows) {
  let [word, emptyNode, token] = [0, 0, undefined];
  let hasNodes = false;
  for (const { text, number } of rows) {
    if (text.startsWith('#') && !hasNodes) continue;
    hasNodes = true;
    const columns = text.split('\t');
    const [id] = columns;
    if (columns.length !== 10 || columns.includes('')) return number;
    const last = Number(new RegExp(`^${word + 1}-([1-9]\\d*)$`).exec(id)?.[1]);
    if (id === `${word + 1}`) [word, emptyNode] = [word + 1, 0];
    else if (id === `${word}.${emptyNode + 1}`) emptyNode++;
    else if (last > word && !(token?.last > word)) token = { last, number };
    else return number;
  }
  return token?.last > word ? token.number : word === 0 ? rows[0].number : undefined;
}

/** Each sentence as clean text, or the lines that may be blamed for it. */
function plainRead(latin1) {
  const endsWithCr = /^[^\r\n]*(\r\r?[^\r\n]|\r\r\r)/.test(latin1);
  const lines = linesOf(latin1.replace(/\r\r?$/, ''), endsWithCr ? /\r\n?|\n/ : /\r?\r?\n/);
  const groups = [[]];
  for (const [i, line] of lines.entries()) {
    const rows = groups.at(-1);
    if (line?.trim() !== '') rows.push({ text: line?.replace(/^\ufeff/, '') ?? '?', number: i + 1 });
    else if (rows.some(({ text }) => !text.startsWith('#'))) groups.push([]);
  }
  const sentences = groups
    .filter((rows) => rows.length > 0)
    .map((rows) => ({ text: `${rows.map(({ text }) => text).join('\n')}\n\n`, badLine: firstBadLine(rows) }));
  return { sentences, notUtf8: lines.indexOf(undefined) + 1 };
}

async function checkReader(input, { sentences, notUtf8 }) {
  const { value, error } = await attempt('INVALID_DATA', async () => {
    let text = '';
    for await (const batch of conlluBatches(input)) text += Buffer.from(writeConllu(batch));
    return text;
  });
  const badLines = [sentences.find(({ badLine }) => badLine)?.badLine, notUtf8].filter(Boolean);
  if (badLines.length === 0) return assert.equal(error ?? value, sentences.map(({ text }) => text).join(''));
  assert.equal(error?.file, FILE, `line ${badLines[0]} is not refused`);
  assert.ok(badLines.includes(error.line), `${error.message}, not on line ${badLines}`);
}

const WORD_LINES = /(?<=^|\n)\d+\t[^\n]*/g;

/** `parse` reports or writes each sentence, with a tree and all its other bytes. */
async function checkParse(engine, input, sentences) {
  const reported = [];
  const onBadRecord = ({ line }) => reported.push(line);
  const { output, error } = await converted(engine, input, { from: 'conllu', onBadRecord });
  assert.ifError(error);
  assert.deepEqual(reported, sentences.map(({ badLine }) => badLine).filter(Boolean));
  const good = sentences.map(({ text, badLine }) => (badLine ? '' : text)).join('');
  const [given, written] = [good, output].map((text) => text.split('\n').map((line) => line.split('\t')));
  for (const [i, columns] of given.entries()) {
    if (columns.length === 10 && written[i]?.[8] === '_') columns[8] = '_';
    if (!/^\d+$/.test(columns[0])) continue;
    const gaps = columns[3] === '_' ? [2, 3, 4, 5].filter((column) => columns[column] === '_') : [];
    for (const column of [...gaps, 6, 7]) columns[column] = written[i]?.[column];
  }
  assert.deepEqual(written, given);
  for (const sentence of output.split('\n\n').slice(0, -1))
    assertTree(sentence.match(WORD_LINES).map((line) => Number(line.split('\t')[6])));
}

/** The layers that the native writer needs, where the text has whole trees. */
function treesOf(batch) {
  try {
    return built('core/batch/trees').withGivenTrees(batch);
  } catch {
    return {};
  }
}

/** The views, both JSON writers, the way back from JSON, the drawings and the scorer agree with the text. */
async function checkViews(text, clean) {
  const { value: document, error } = await attempt('INVALID_DATA', () => documentFromConllu(text));
  if (error) return assert.match(error.message, /^line \d+: (HEAD|the heads)/);
  assert.equal(document.toConllu(), clean);
  const batch = conlluBatch(text);
  const lines = documentsOf(batch).map((each) => `${JSON.stringify(each)}\n`);
  const { bytes } = runStages({ ...batch, ...treesOf(batch) }, { result: 'jsonl' });
  if (bytes) assert.equal(Buffer.from(bytes).toString(), lines.join(''));
  for (const { words, multiwordTokens = [] } of document.sentences) {
    const alone = words.filter(({ id }) => !multiwordTokens.some(({ first, last }) => first <= id && id <= last));
    for (const { form, start, end } of [...alone, ...multiwordTokens])
      assert.equal(document.text.slice(start, end), form);
  }
  const json = JSON.stringify(document);
  // JSON may not end a line with a CR, as CoNLL-U with three of them does.
  if (!clean.includes('\r\n')) assert.equal(JSON.stringify(documentFromJson(JSON.parse(json))), json);
  for (const to of ['tree', 'svg']) assert.doesNotMatch(draw(document, { to }), /(?!\n)\p{Cc}|NaN/u);
  const { value: scores } = await attempt('INVALID_DATA', () => evaluate(Buffer.from(text), Buffer.from(text)));
  if (scores && clean !== '') assert.equal(scores.LAS.f1, 100);
}

export async function conlluProperty(folder) {
  const engine = await tinyEngine(folder);
  return fc.asyncProperty(mutated(SAMPLES, TOKENS, '\t\n').filter(isPlain), storage, cuts, async (latin1, how, at) => {
    const bytes = Buffer.from(latin1, 'latin1');
    const expected = plainRead(latin1);
    await checkReader(inputOf(bytes), expected);
    await checkReader(inputOf(stored(how, bytes), at), expected);
    if (expected.notUtf8) return;
    await checkParse(engine, inputOf(bytes, at), expected.sentences);
    if (expected.sentences.some(({ badLine }) => badLine)) return;
    await checkViews(bytes.toString(), expected.sentences.map(({ text }) => text).join(''));
  });
}
