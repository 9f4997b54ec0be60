// Training the whole pipeline, and adapting a model.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { load, type TrainOptions, type TrainResult, train } from '../src/index.js';
import { run, scratchFolder } from './support/cli.js';
import { conllu, refusal } from './support/conllu.js';
import { inventTreebank } from './support/treebank.js';

const folder = scratchFolder();
let files = 0;
function file(content: string | Uint8Array): string {
  const path = join(folder, `${files++}`);
  writeFileSync(path, content);
  return path;
}

/** Changes the columns of each word line. */
const edited = (text: string, edit: (columns: string[]) => void) =>
  text.replace(/^\d+\t.*/gm, (line) => {
    const columns = line.split('\t');
    edit(columns);
    return columns.join('\t');
  });
const withoutMultiwords = (text: string) => text.replace(/^(#|\d+-).*\n/gm, '');

async function trainOn(change: (text: string) => string, options: TrainOptions = {}) {
  const notes: string[] = [];
  const data = { train: file(change(inventTreebank(400))), dev: file(change(inventTreebank(80, 2))) };
  return { ...(await train({ ...data, epochs: 8, onNote: (note) => notes.push(note), ...options })), notes };
}

let base: TrainResult & { notes: string[] };
beforeAll(async () => {
  base = await trainOn((text) => text);
});

test('one command learns tokens, sentences, multiword tokens, tags, lemmas and trees', async () => {
  expect(Object.keys(base.info.stages)).toEqual(['segment', 'tag', 'parse']);
  expect(base.notes).toEqual(['Leaving out XPOS: the data has none.']);
  expect(base.info.scoredFrom).toBe('text');
  for (const metric of ['Words', 'Sentences', 'UPOS', 'UFeats', 'Lemmas', 'LAS'])
    expect(base.info.scores[metric]).toBeGreaterThan(98);

  const { sentences } = (await load(base.model)).parse('La zanko del wuxoj quibas. Doro balas.');
  expect(sentences.map(({ words }) => words.map(({ lemma, deprel }) => `${lemma}/${deprel}`).join(' '))).toEqual([
    'la/det zanko/nsubj de/case la/det wuxo/nmod:poss quibi/root ./punct',
    'doro/nsubj bali/root ./punct',
  ]);
});

test('the same seed gives the same pipeline', async () => {
  const options = { train: file(inventTreebank(40)), epochs: 2 };
  expect(Buffer.from((await train(options)).model).equals((await train(options)).model)).toBe(true);
});

test('it learns a script without spaces', async () => {
  const han = (form: string) =>
    form
      .toLowerCase()
      .replace(/./g, (letter) => (letter === '.' ? '。' : String.fromCharCode(0x4e00 + letter.charCodeAt(0))));
  const change = (text: string) =>
    edited(withoutMultiwords(text), (columns) => {
      [columns[1], columns[9]] = [han(columns[1]), 'SpaceAfter=No'];
    });
  const { scores } = (await trainOn(change, { stages: ['segment'] })).info;
  expect(Math.min(scores.Words, scores.Sentences)).toBeGreaterThan(97);
});

test('it learns words that hold spaces, but never joins across a line break', async () => {
  const change = (text: string) =>
    edited(withoutMultiwords(text), (columns) => {
      if (columns[3] === 'VERB') columns[1] += ' sin';
    });
  const parser = await load((await trainOn(change, { stages: ['segment'] })).model);
  const forms = (text: string) => parser.parse(text).sentences[0].words.map((word) => word.form);
  expect(forms('Doro balas sin la keloj.')).toEqual(['Doro', 'balas sin', 'la', 'keloj', '.']);
  expect(forms('Doro balas\nsin la keloj.')).toContain('balas');
});

test('it learns tokens that meet inside a run of letters', async () => {
  const sentence = (verb: string) =>
    conllu(`1 ${verb} _ X _ _ 0 root _ SpaceAfter=No`, '2 ne _ X _ _ 1 dep', '3 nun _ X _ _ 1 dep');
  const data = ['balas', 'doras', 'fenas', 'gimas'].map(sentence).join('').repeat(60);
  const parser = await load((await train({ train: file(data), stages: ['segment'], epochs: 20 })).model);
  const [{ words, multiwordTokens }] = parser.parse('Dorasne nun').sentences;
  expect([words.map((word) => word.form), multiwordTokens]).toEqual([['Doras', 'ne', 'nun'], undefined]);
});

test('it says what it leaves out and why, and the model says what it cannot do', async () => {
  const unspaced = (text: string) => withoutMultiwords(text).replaceAll('SpaceAfter=No', '_');
  const { model, info, notes } = await trainOn(unspaced, { epochs: 1 });
  expect([Object.keys(info.stages), info.scoredFrom]).toEqual([['tag', 'parse'], 'tokens']);
  expect(notes[0]).toMatch(/^Leaving out the segment stage: .*SpaceAfter/);
  const parser = await load(model);
  expect(await refusal(() => parser.parse('Doro balas.'))).toMatchObject({
    code: 'INVALID_MODEL',
    reason: expect.stringMatching(/no segment stage/),
  });
  expect(parser.parseTokens([['Doro', 'balas']]).sentences[0].words[0].upos).not.toBeNull();
  expect((await refusal(() => trainOn(unspaced, { stages: ['segment'] }))).reason).toMatch(
    /segment stage cannot be trained/,
  );
});

test('data without tags gives a parser that needs none', async () => {
  const { model, notes } = await trainOn((text) => edited(text, (columns) => columns.fill('_', 2, 6)));
  expect(notes).toEqual(['Leaving out the tag stage: the data has no UPOS tags.']);
  expect((await load(model)).parse('La doro balas.').sentences[0].root.form).toBe('balas');
});

test('data without trees needs its stages named', async () => {
  const treeless = (text: string) => edited(text, (columns) => columns.fill('_', 6, 8));
  expect((await refusal(() => trainOn(treeless))).reason).toMatch(/HEAD is missing.*--stages segment,tag/);
  const { model } = await trainOn(treeless, { stages: ['segment', 'tag'] });
  expect((await load(model)).parse('Doro balas.').sentences[0].words[1].toJSON()).toMatchObject({
    upos: 'VERB',
    head: null,
  });
});

test('a parser without a tagger refuses bare words, and warns of untagged CoNLL-U', async () => {
  const model = file((await trainOn((text) => text, { stages: ['parse'], epochs: 1 })).model);
  const parse = (input: string, ...args: string[]) => run(['parse', '-m', model, ...args], { input });
  expect(parse('Doro balas', '--from', 'tokens')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no tag stage'),
  });
  expect(parse(inventTreebank(1), '--retag')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no tag stage'),
  });
  expect(parse(conllu('1 Doro', '2 balas'))).toMatchObject({ status: 0, stderr: expect.stringContaining('no UPOS') });
});

test('init learns new words, tags and labels from a little data, and keeps what it knew', async () => {
  const small = ['Doro', 'Kelo', 'Balo', 'Miro']
    .map((noun) =>
      conllu(
        `# text = ${noun} fenas hej.`,
        `1 ${noun} ${noun.toLowerCase()} NOUN _ Number=Sing 2 nsubj`,
        '2 fenas feni VERB _ Tense=Pres 0 root',
        '3 hej hejo INTJ _ Polite=Infm 2 discourse _ SpaceAfter=No',
        '4 . . PUNCT _ _ 2 punct',
      ),
    )
    .join('');
  const data = file(small.repeat(5) + inventTreebank(5, 7));
  const { model, info } = await train({ train: data, dev: data, init: base.model, dataName: 'mine' });
  expect(info.data.name).toBe(`${base.info.data.name} + mine`);
  const parser = await load(model);
  expect(parser.parse('Gimo doras hej.').sentences[0].words[2].toJSON()).toMatchObject({
    lemma: 'hejo',
    upos: 'INTJ',
    deprel: 'discourse',
  });

  const unseen = inventTreebank(60, 9);
  const arcs = (from: typeof parser) =>
    from
      .parse(unseen, { from: 'conllu', retag: true })
      .sentences.flatMap(({ words }) => words.map((word) => `${word.head} ${word.deprel}`));
  const [before, after] = [arcs(await load(base.model)), arcs(parser)];
  expect(after.filter((arc, i) => arc === before[i]).length / before.length).toBeGreaterThan(0.95);
});

test('init on data with only UPOS keeps predicting features', async () => {
  const { model } = await trainOn((text) => edited(text, (columns) => columns.fill('_', 4, 6)), {
    init: base.model,
    stages: ['tag'],
  });
  const { words } = (await load(model)).parse('Doroj balas la kelo.').sentences[0];
  expect(words.map((word) => word.feats.Number)).toEqual(['Plur', undefined, undefined, 'Sing', undefined]);
});

test('init keeps the stages that it does not train, and the shape of those it does', async () => {
  const options = { train: file(inventTreebank(20)), init: base.model, epochs: 1 };
  expect(Object.keys((await train({ ...options, stages: ['tag'] })).info.stages)).toEqual(['segment', 'tag', 'parse']);
  expect((await refusal(() => train({ ...options, hidden: 32 }))).reason).toMatch(/hidden cannot go with init/);
});
