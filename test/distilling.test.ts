import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { conlluBatch } from '../src/core/formats/conllu-reader.js';
import { decodeModel } from '../src/core/model/model-file.js';
import { load, type TrainOptions, train } from '../src/index.js';
import { augment } from '../src/training/data/augment.js';
import { sentenceForms } from '../src/training/data/corpus.js';
import { rateAt } from '../src/training/loop/schedule.js';
import { distillingPlans, LESSONS, STUDENTS } from '../src/training/presets/distilling.js';
import { taggerPlan } from '../src/training/presets/feed-forward.js';
import { run, scratchFolder } from './support/cli.js';
import { refusal } from './support/conllu.js';
import { inventTreebank } from './support/treebank.js';

const folder = scratchFolder();
function file(name: string, content: string): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
const linesOf = (treebank: string) => [...treebank.matchAll(/^# text = (.*)/gm)].map((match) => match[1]);
const lines = linesOf(inventTreebank(300, 4));
const teacher = join(folder, 'teacher');
// The student's own data never shows `su`, or the relation that it marks.
const gold = inventTreebank(60, 3).replace(/# text = .*\b[Ss]u\b[\s\S]*?\n\n/g, '');
const alone = { train: file('gold.conllu', gold), dev: file('dev.conllu', inventTreebank(60, 2)), epochs: 6 };
const unlabelled = file('unlabelled.txt', lines.join('\n\n'));
const untagged = file('untagged.conllu', gold.replace(/^(\d+\t[^\t]+)(\t[^\t]+){4}/gm, '$1\t_\t_\t_\t_'));
const taught = { ...alone, teacher, unlabelled };
const stagesOf = (model: Uint8Array) => decodeModel(Buffer.from(model)).stages;

beforeAll(async () => {
  const data = { train: file('large.conllu', inventTreebank(300)), dataName: 'Large', dataLicence: 'CC BY 4.0' };
  await train({ ...data, epochs: 4, output: teacher });
});

test('a student learns what only its teacher knows, and records whom it owes', async () => {
  const stages = ['tag', 'parse'] as const;
  const [before, after] = [await train({ ...alone, stages }), await train({ ...taught, stages, dataLicence: 'CC0' })];
  expect(before.info.scores.LAS).toBeLessThan(95);
  expect(after.info.scores.LAS).toBeGreaterThan(97);
  expect(after.info.labels).toContain('obl');
  expect(after.info.data).toMatchObject({
    licence: 'CC0 + CC BY 4.0',
    words: before.info.data.words,
    teacher: { data: 'Large', files: ['unlabelled.txt'] },
  });
  for (const stage of stages) expect(after.info.stages[stage]?.settings).toEqual(before.info.stages[stage]?.settings);
});

const silver = file('silver.conllu', inventTreebank(300, 4));
const small = { layers: 1, nodes: 64, epochs: 12 };

test.each<TrainOptions>([
  { parser: 'transition' },
  { parser: 'biaffine', ...small },
  { parser: 'labelling', ...small },
  { parser: 'pointer', ...small },
])('a $parser parser learns what only the silver data shows', async (options) => {
  const { info, model } = await train({ ...alone, ...options, silver, stages: ['tag', 'parse'] });
  expect(info.data.silver).toEqual({
    files: ['silver.conllu'],
    words: inventTreebank(300, 4).match(/^\d+\t/gm)?.length,
  });
  const { words } = (await load(model)).parse('La doro balas su la gimo .', { from: 'tokens' }).sentences[0];
  expect(words[3]).toMatchObject({ upos: 'ADP', deprel: 'case' });
});

test('silver data of many parts is learned a part at a time', async () => {
  const { partWords } = LESSONS;
  onTestFinished(() => void Object.assign(LESSONS, { partWords }));
  Object.assign(LESSONS, { partWords: 2000 });
  const notes: string[] = [];
  const large = file('large-silver.conllu', inventTreebank(700, 4));
  const { info } = await train({
    ...alone,
    epochs: 3,
    silver: large,
    stages: ['tag', 'parse'],
    onNote: (note) => notes.push(note),
  });
  expect(notes.join()).toMatch(/tagger .* 9 of 9.*parser .* 9 of 9/);
  expect(info.scores.LAS).toBeGreaterThan(97);
});

test('the rate falls in one line through all the parts', () => {
  const mix = { words: 1000, formCounts: new Int32Array(0), parts: 2 };
  const { teaching } = distillingPlans(STUDENTS.tagger, taggerPlan({}, 1000), mix, 2);
  const rates = teaching.flatMap(({ schedule }) => [0, 50].map((step) => rateAt(schedule, step, 100)));
  expect(rates.map((rate) => Math.round((8 * rate) / rates[0]))).toEqual([8, 7, 6, 5, 4, 3, 2, 1]);
});

test('the segmenter learns from gold data alone', async () => {
  const segmenter = async (options: TrainOptions) =>
    stagesOf((await train({ ...options, stages: ['segment', 'tag'], epochs: 1 })).model).segment;
  expect(await segmenter(taught)).toEqual(await segmenter(alone));
});

test('the student is the same from any form of the text and on any number of threads, less long sentences', async () => {
  const weights = async (options: Partial<TrainOptions>) =>
    stagesOf((await train({ ...taught, stages: ['parse'], epochs: 1, ...options })).model);
  const treebank = inventTreebank(300, 4);
  const tokens = [...sentenceForms(conlluBatch(treebank)).map((forms) => forms.join(' ')), 'la '.repeat(3000)];
  expect(await weights({ unlabelled: file('tokens', tokens.join('\n')), unlabelledFrom: 'tokens' })).toEqual(
    await weights({ unlabelled: file('unlabelled.conllu', treebank) }),
  );
  const bytes = (threads: string) => {
    const output = join(folder, `student-${threads}`);
    const flags = ['--teacher', teacher, '--unlabelled', unlabelled, '--unlabelled-words', '1000', '--epochs', '1'];
    const { stderr } = run(['train', '--train', alone.train, ...flags, '--threads', threads, '-o', output]);
    expect(stderr).toMatch(/teacher's dev LAS[\s\S]*only the first 10\d\d words[\s\S]*mostly gold/);
    expect(run(['info', output]).stdout).toMatch(/Teacher +a model of Large, .* of unlabelled.txt, altered data/);
    return readFileSync(output);
  };
  expect(bytes('2').equals(bytes('1'))).toBe(true);
});

test('a student gets no column that its own data lacks, and needs no unlabelled text', async () => {
  const plain = file('plain.conllu', gold.replace(/\t(Number|Tense)=\w+/g, '\t_'));
  const parser = await load((await train({ train: plain, teacher, epochs: 2 })).model);
  expect(parser.parse('La doroj balas.').sentences[0].words[1].feats).toEqual({});
});

test('altered sentences swap open-class words for their like, from either batch, by the seed', () => {
  const batch = conlluBatch(inventTreebank(1, 5).repeat(30));
  const [original] = sentenceForms(batch);
  const other = conlluBatch(inventTreebank(50, 6));
  const copies = augment(batch, other, 1);
  expect(copies.length).toBeGreaterThan(10);
  const outline = (forms: string[]) =>
    forms.map((form) => form.replace(/^\p{Ll}{3,}?(oj|o|as|a)$/u, '-$1').replace(/^\p{Lu}.{2,}?(oj|o|a)$/u, 'X$1'));
  for (const copy of copies) {
    expect(copy).not.toEqual(original);
    expect(outline(copy)).toEqual(outline(original));
  }
  expect(augment(batch, other, 1)).toEqual(copies);
  expect(augment(batch, other, 2)).not.toEqual(copies);
});

test('the vocabulary has a limit', () => {
  const formCounts = Int32Array.from({ length: 100_000 }, (_, rank) => 1e6 / (rank + 1));
  const { teaching } = distillingPlans(
    STUDENTS.tagger,
    taggerPlan({}, 1000),
    { words: 1e7, formCounts, parts: 1 },
    undefined,
  );
  expect(formCounts.filter((count) => count >= teaching[0].recipe.leastCount).length).toBeLessThan(40_000);
});

test.each([
  [{ teacher: undefined }, 'INVALID_ARGUMENT', /needs a teacher/],
  [{ preset: 'paper' }, 'INVALID_ARGUMENT', /gold data alone/],
  [{ silver: teacher, output: teacher, teacher: 'en' }, 'INVALID_ARGUMENT', /overwrite/],
  [{ silver: untagged }, 'INVALID_DATA', /untagged.conllu: it has no UPOS/],
  [
    { silver: file('foreign.conllu', gold.replace(/\t(det|punct)\t/g, '\tx$1\t')) },
    'INVALID_DATA',
    /DEPREL follows other/,
  ],
  [{ silver: file('cycle.conllu', gold.replace(/\t0\troot/, '\t99\troot')) }, 'INVALID_DATA', /cycle.conllu, line \d/],
  [{ init: 'en' }, 'INVALID_ARGUMENT', /cannot go with init/],
  [{ stages: ['segment'] }, 'INVALID_ARGUMENT', /tag or parse/],
  [{ output: unlabelled }, 'INVALID_ARGUMENT', /overwrite/],
  [{ output: teacher }, 'INVALID_ARGUMENT', /overwrite the input .*teacher/],
  [{ train: untagged, unlabelled: undefined }, 'INVALID_DATA', /nothing to label/],
  [{ teacher: unlabelled }, 'INVALID_MODEL', /not a featherparse model/],
  [{ unlabelled: join(folder, 'absent.txt') }, 'IO_FAILED', /cannot read/],
  [{ unlabelled: file('empty.txt', '') }, 'INVALID_DATA', /no sentence/],
  [{ unlabelled: file('bad.jsonl', '{"text": "La doro."}\n{') }, 'INVALID_DATA', /bad.jsonl, line 2/],
  [{ train: file('xpos.conllu', gold.replaceAll('NOUN\t_', 'NOUN\tN')), dev: undefined }, 'INVALID_MODEL', /XPOS/],
])('%o is refused before training', async (options, code, message) => {
  const error = await refusal(() =>
    train({ ...taught, ...options, onProgress: () => expect.unreachable() } as TrainOptions),
  );
  expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
});

test.each([
  ['parse', /does not predict tags/],
  ['tag', /does not predict trees/],
] as const)('a teacher with only a %s stage is refused', async (stage, reason) => {
  const { model } = await train({ ...alone, stages: [stage], epochs: 1 });
  expect((await refusal(() => train({ ...taught, teacher: model }))).reason).toMatch(reason);
});
