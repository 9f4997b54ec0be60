// See README.md here before changing a stored file.
import { readdirSync, readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Engine } from '../../src/core/parser/engine.js';
import { load } from '../../src/index.js';
import { fileInput } from '../../src/node/files/input.js';
import { openModel } from '../../src/node/models.js';
import { convert } from '../../src/node/streams/convert.js';
import { STUDIES } from '../../src/study/grids.js';
import { reportOf } from '../../src/study/report/compose.js';
import { formatHtml } from '../../src/study/report/html.js';
import { readResults } from '../../src/study/results/folder.js';
import type { Results } from '../../src/study/results/schema.js';
import { PARSERS } from '../../src/training/presets/plan.js';
import { collect } from '../support/prose.js';

const at = (path: string) => join('test/compatibility', path);
const expected = (name: string) => readFileSync(at(`expected/${name}`), 'utf8');
const infoOf = (name: string) => JSON.parse(expected(`${name}.info.json`));
const MODELS = readdirSync(at('models')).map((file) => parse(file).name);

async function parsed(name: string, input: string, to: 'conllu' | 'jsonl', retag = false): Promise<string> {
  const engine = new Engine((await openModel(at(`models/${name}.safetensors`))).model.stages);
  return (await collect(convert(engine, [fileInput(at(input))], { to, retag }))).join('');
}

test('every kind of parser has a stored model', () => {
  expect(new Set(MODELS.map((name) => infoOf(name).stages.parse.kind))).toEqual(new Set(PARSERS));
});

test.each(MODELS)('%s gives its stored info', async (name) => {
  expect((await load(at(`models/${name}.safetensors`))).info).toMatchObject(infoOf(name));
});

describe.each(['conllu', 'jsonl'] as const)('as %s', (to) => {
  test.each(MODELS)('%s gives its stored trees', async (name) => {
    expect(await parsed(name, 'input.conllu', to)).toBe(expected(`${name}.${to}`));
  });

  test('the pipeline gives its stored trees for raw text', async () => {
    expect(await parsed('pipeline', 'input.txt', to)).toBe(expected(`pipeline.text.${to}`));
  });

  test('the BiLSTM that tags gives its stored tags', async () => {
    expect(await parsed('tagging-biaffine', 'input.conllu', to, true)).toBe(expected(`tagging-biaffine.retag.${to}`));
  });
});

test.each(STUDIES)('the stored results of the %s study open, and give their report', async (study) => {
  const results = (await readResults(at(`studies/${study}.json`))) as Results;
  const report = reportOf(results);
  expect(report.answer.findings).not.toEqual([]);
  expect(formatHtml(report)).toContain(results.cells[0].las.toFixed(2));
});
