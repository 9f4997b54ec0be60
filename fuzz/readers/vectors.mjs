// Each row of word vectors is its line as `Number` reads it. A refusal names the line after the last row.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { isPlain, linesOf, mutated, storage, stored } from './mutation.mjs';
import { attempt, built } from './support.mjs';

const { readVectorRows } = built('training/vectors/vector-file');

const TOKENS = [...'01279+-.eE, a', 'e-45', 'e38', 'e999', 'e-999', 'NaN', '0x1', '0'.repeat(330), '7'.repeat(30)];
const GLOVE = 'the 0.5 -1.25 3\nêtre 2 3e2 -.5\n1990 -0.0 1E-3 +4.\nNew York 0.125 0.000001 16777217\n';
const SAMPLES = [GLOVE, `4 3\n${GLOVE.replaceAll('\n', ' \r\n')}`, 'a 1\n\nb 2'];

const isNumber = (field) =>
  /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(field) && Math.abs(Math.fround(field)) < Infinity;

function checkRow(text, [word, values]) {
  assert.equal(text.slice(0, word.length + 1), `${word} `);
  const fields = text.slice(word.length + 1).split(' ');
  assert.ok(word !== '' && fields.length === values.length && fields.every(isNumber), `"${text}" is no row`);
  for (const [i, value] of values.entries()) {
    // Digits past the sixteenth are rounded as they come, which may move the result by one place.
    const slack = /\d{16}/.test(fields[i].replace('.', '')) ? Math.abs(value) * 2 ** -23 : 0;
    assert.ok(Math.abs(value - Math.fround(fields[i])) <= slack, `${fields[i]} is not ${value}`);
  }
}

export async function vectorsProperty(folder) {
  const file = join(folder, 'vectors.txt');
  // A word that is not UTF-8 is skipped, which test/vectors.test.ts checks.
  const isText = (latin1) => isPlain(latin1) && !linesOf(latin1).includes(undefined);
  return fc.asyncProperty(mutated(SAMPLES, TOKENS, ' \n').filter(isText), storage, async (latin1, how) => {
    writeFileSync(file, stored(how, Buffer.from(latin1, 'latin1')));
    const rows = [];
    const visit = (word, vector) => rows.push([word, [...vector]]);
    const { error } = await attempt('INVALID_DATA', () => readVectorRows(file, visit));
    const lines = linesOf(latin1)
      .map((text, i) => ({ text: text?.replace(/[ \t]+$/, ''), number: i + 1 }))
      .filter(({ text }) => text !== '');
    const [header, count, headerWidth] = /^(\d+) (\d+)$/.exec(lines[0]?.text) ?? [];
    const headerLine = header && lines.shift().number;
    const width = header ? Number(headerWidth) : rows[0]?.[1].length;
    for (const [i, row] of rows.entries()) {
      assert.equal(row[1].length, width);
      checkRow(lines[i].text, row);
    }
    const next = lines[rows.length];
    if (!error) return assert.ok(!next && rows.length > 0 && (!header || rows.length === Number(count)));
    assert.equal(error.file, file);
    if (width < 1 || width > 4096) return assert.equal(error.line, headerLine);
    if (!next) return assert.equal(error.line, rows.length < Number(count) ? headerLine : rows.length === 0 && 1);
    assert.equal(error.line, next.number);
    const [word, ...fields] = next.text?.split(' ') ?? [];
    const isSound = word && fields.length > 0 && fields.length === (width ?? fields.length) && fields.every(isNumber);
    assert.ok(!isSound || rows.length === Number(count), `a sound line is refused: ${error.message}`);
  });
}
