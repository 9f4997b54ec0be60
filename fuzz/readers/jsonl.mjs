// A line of JSON Lines is a record just where `JSON.parse` says so. It keeps its bytes, and gains trees of its text.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { cuts, isPlain, linesOf, mutated, storage, stored } from './mutation.mjs';
import { SENTENCES, tinyEngine } from './samples.mjs';
import { assertTree, attempt, built, converted, FILE, inputOf } from './support.mjs';

const { documentFromConllu, documentFromJson } = built('index');
const { show } = built('node/streams/show');

const TOKENS = [
  ...'{}[]",:\\01-',
  ...['null', 'true', '1e999', '0.5', '""', '"a"', '{}', '[]', 'text', 'sentences', '__proto__', 'www.owls.org/'],
  ...[
    '\\"',
    '\\n',
    '\\r',
    '\\t',
    '\\n\\n',
    '\\u0000',
    '\\ud83d',
    '\\udc00',
    '\\u200d',
    '\\ufeff',
    "can't",
    '|',
    '_',
    '#',
  ],
];
const RECORDS = [
  '{"id":12345678901234567890,"text":"Owls can\'t read 📚. Voo do mocho!","price":1.10}\n',
  ' { "text" : "hoo\\n\\nhoo \\"hoo\\" \\u00e9" , "tags" : [ { "text" : 1 } , [ ] ] } \r\n',
  '\n{"te\\u0078t":""}\n',
];
const TREES = SENTENCES.map((conllu) => `${JSON.stringify(documentFromConllu(conllu))}\n`);

/** The field's name may be in any case, and `null` is an empty text. */
function textOf(record) {
  const name = ['text', ...Object.keys(record)].find((key) => /^text$/i.test(key) && key in record);
  return name && (record[name] ?? '');
}

function recordOf(line) {
  try {
    const record = JSON.parse(line.trim());
    return typeof textOf(record) === 'string' && !Object.hasOwn(record, 'sentences') ? record : undefined;
  } catch {
    return undefined;
  }
}

const visible = (text) => text.replace(/[\p{White_Space}\p{Cc}\p{Cf}\p{Variation_Selector}]/gu, '');

function checkExtended(written, line) {
  const head = `${line.trim().slice(0, -1)},"sentences":`;
  assert.equal(written.slice(0, head.length), head);
  const record = JSON.parse(written);
  const [text, sentences] = [textOf(record), record.sentences];
  let covered = '';
  for (const { words, multiwordTokens = [] } of sentences) {
    assertTree(words.map(({ head }) => head));
    for (let id = 1; id <= words.length; id++) {
      const token = multiwordTokens.find(({ first }) => first === id) ?? words[id - 1];
      assert.equal(text.slice(token.start, token.end), token.form);
      covered += `${token.form} `;
      id = token.last ?? id;
    }
  }
  assert.equal(visible(covered), visible(text));
  assert.deepEqual(documentFromJson({ text, sentences }).toJSON(), { text, sentences });
}

async function checkParse(engine, latin1, how, at) {
  const bytes = Buffer.from(latin1, 'latin1');
  const lines = linesOf(latin1)
    .map((text, i) => ({ text, number: i + 1, isGood: recordOf(text) !== undefined }))
    .filter(({ text }) => text?.trim() !== '');
  const [good, bad] = [lines.filter(({ isGood }) => isGood), lines.filter(({ isGood }) => !isGood)];
  const reported = [];
  const formats = { from: 'jsonl', to: 'jsonl' };
  const all = await converted(engine, inputOf(bytes), { ...formats, onBadRecord: ({ line }) => reported.push(line) });
  assert.deepEqual([all.error, reported], [undefined, bad.map(({ number }) => number)]);
  const written = all.output.match(/[^\n]*\n/g) ?? [];
  assert.equal(written.length, good.length);
  for (const [i, { text }] of good.entries()) checkExtended(written[i], text);

  const { output, error } = await converted(engine, inputOf(stored(how, bytes), at), formats);
  assert.deepEqual([error?.file, error?.line], [bad[0] && FILE, bad[0]?.number]);
  assert.equal(output, written.filter((_, i) => !(good[i].number > error?.line)).join(''));
}

/** `show` refuses the first line that is no document. One that is a document has sound CoNLL-U with the same trees. */
async function checkShow(latin1, at) {
  let badLine;
  for (const [i, line] of linesOf(latin1).entries()) {
    if (line?.trim() === '') continue;
    const json = await Promise.resolve(line?.trim())
      .then(JSON.parse)
      .catch(() => undefined);
    const isObject = json && Object.getPrototypeOf(json) === Object.prototype;
    const { value } = isObject ? await attempt('INVALID_DATA', () => documentFromJson(json)) : {};
    if (!value) badLine ??= i + 1;
    const heads = ({ sentences }) =>
      sentences.map(({ words }) => words.map(({ head }) => (head === 0 ? 0 : (head ?? null))));
    if (!value) continue;
    assert.deepEqual(heads(value), heads(json));
    // A CR in the first line would pass for the file's line end.
    const conllu = `# a first line\n${value.toConllu()}`;
    if (json.sentences.length > 0) assert.deepEqual(heads(documentFromConllu(conllu)), heads(json));
  }
  const { error } = await attempt('INVALID_DATA', async () => {
    const input = { ...inputOf(Buffer.from(latin1, 'latin1'), at), file: 'fuzzed.jsonl' };
    for await (const _ of show([input], 'tree'));
  });
  assert.equal(error?.line, badLine);
}

export async function jsonlProperty(folder) {
  const engine = await tinyEngine(folder);
  const records = mutated([...RECORDS, RECORDS.join('')], TOKENS, '" \n').filter(isPlain);
  const trees = mutated([...TREES, TREES.join('')], TOKENS, '":,{}[]\n').filter(isPlain);
  return fc.asyncProperty(records, trees, storage, cuts, async (toParse, toShow, how, at) => {
    await checkParse(engine, toParse, how, at);
    await checkShow(toShow, at);
  });
}
