// Segmenters and taggers for other scripts and other marks. The treebanks are invented and model-labelled.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { decodeModel } from '../src/core/model/model-file.js';
import { load, type Parser, train } from '../src/index.js';
import { Frames } from '../src/training/segmenting/frames.js';
import { Dice } from '../src/training/segmenting/strings.js';
import { scratchFolder } from './support/cli.js';
import { conllu, refusal } from './support/conllu.js';
import { inventTreebank } from './support/treebank.js';

const folder = scratchFolder();
function file(name: string, content: string): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** A form that ends in "~" has no space after it. */
function sentenceOf(forms: readonly string[]): string {
  const upos = (form: string): string => (/^\p{P}/u.test(form) ? 'PUNCT' : 'NOUN');
  const misc = (form: string): string => (form.endsWith('~') ? 'SpaceAfter=No' : '_');
  return conllu(
    ...forms.map((form, i) => `${i + 1} ${form.replace('~', '')} _ ${upos(form)} _ _ ${i} dep _ ${misc(form)}`),
  );
}

const cut = (parser: Parser, text: string): string[] =>
  parser.parse(text).sentences.map(({ words }) => words.map(({ form }) => form).join(' '));

describe('a script without spaces', () => {
  const dice = new Dice(1);
  const letter = (): string => String.fromCodePoint(0x4e00 + dice.between(0, 299));
  const words = dice.several(3000, 3000, () => dice.several(2, 3, letter).join(''));
  const [taught, unseen] = [words.slice(0, 2900), words.slice(2900)];
  // Like many treebanks, it has one kind of stop, and a space after that.
  const sentence = () => sentenceOf([...dice.several(4, 9, () => `${dice.pick(taught)}~`), '。']);
  const data = {
    train: file('unspaced.conllu', dice.several(400, 400, sentence).join('')),
    stages: ['segment'],
  } as const;

  test('is cut with the help of a word list, and at the stops of plain text', async () => {
    const { model } = await train({
      ...data,
      epochs: 5,
      unspacedWords: file('words.txt', words.map((word) => `${word} 5 noun\n`).join('')),
      segmenterText: file('unspaced.txt', `${taught[0]}？\n${taught[1]}！\n`.repeat(20)),
    });
    const expected = ['。', '？', '！', '。'].map((stop, i) => [...unseen.slice(6 * i, 6 * i + 6), stop].join(' '));
    const [a, b, c] = unseen;
    expected.push(`「 ${a} ${b} 。 」`, `${c} ${a} ： “ ${b} ${c} 。 ” ， ${a} 。`);
    expect(cut(await load(model), expected.join('').replaceAll(' ', ''))).toEqual(expected);
  });

  test('a bad word list is refused', async () => {
    const [bad, latin] = [file('bad.txt', '研究 5\n生命 many\n'), file('latin.txt', 'word 5\n')];
    expect(await refusal(() => train({ ...data, unspacedWords: bad }))).toMatchObject({ file: bad, line: 2 });
    expect((await refusal(() => train({ ...data, unspacedWords: latin }))).reason).toMatch(/without spaces/);
  });
});

test.each([
  ['¿Balas la kelo?', '¿', '?'],
  ['„Doro balas, feno gimas.“', '„', '.“'],
  ['«\u00a0Doro balas\u00a0!\u00a0»', '« ', ' ! »'],
  ['「猫が来た。」', '「', '。」'],
  ['هل جاء القط؟', '', '؟'],
  ['बिल्ली आई।', '', '।'],
])('the marks around %s are found', (text, opening, closing) => {
  const frames = new Frames();
  for (const line of [...Array(4).fill(text), 'Doro balas?!', ...Array(4).fill('Doro. Feno:')]) frames.add(line);
  expect(frames.weighted()).toEqual(Array(2).fill({ opening, closing }));
});

test('a few ordinals with a full stop teach others', async () => {
  const dated = [3, 17, 9, 21, 5].map((day) => sentenceOf(['Doro', 'balas', 'su', `${day}.`, 'Majo', 'kelo~', '.']));
  const { model } = await train({
    train: file('ordinals.conllu', dated.join('') + inventTreebank(600)),
    stages: ['segment'],
    epochs: 6,
  });
  expect(cut(await load(model), 'La feno gimas su 12. Majo de la miro. Kelo balas.')).toEqual([
    'La feno gimas su 12. Majo de la miro .',
    'Kelo balas .',
  ]);
});

test('data with a dotless ı gives a model that pairs I with it, behind a segmenter that is kept', async () => {
  const turkic = inventTreebank(200).replace(/[bB]al/g, (stem) => (stem === 'bal' ? 'ıal' : 'Ial'));
  const data = { train: file('turkic.conllu', turkic), epochs: 2 };
  const { model: init } = await train({ ...data, stages: ['segment'] });
  const { model } = await train({ ...data, init, stages: ['tag', 'parse'], silver: data.train, hidden: 32 });
  const { segment, tag, parse } = decodeModel(model).stages;
  expect(segment).toEqual(decodeModel(init).stages.segment);
  for (const stage of [tag, parse]) {
    expect(stage?.vocabularies.form).toContain('ıalo');
    expect(stage?.vocabularies.form).not.toContain('ialo');
  }
  expect((await load(model)).parse('Ialo doras.').sentences[0].words[0].lemma).toBe('ıalo');
});
