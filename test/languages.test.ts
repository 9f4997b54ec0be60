// The languages' packages, on invented, model-labelled sentences.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { load } from '../src/index.js';
import { LANGUAGE_CODES } from '../src/node/installed.js';
import { run } from './support/cli.js';

/** A text; its words, with a bar between sentences; and the first sentence's subject, root and the root's lemma. */
const SAMPLES = {
  ar: ['كتب المعلم الدرس. هل فهم الطلاب؟', 'كتب المعلم الدرس . | هل فهم الطلاب ؟', 'المعلم كتب كَتَب'],
  cs: [
    'Sestra koupila nové kolo. Přišel, aby pomohl.',
    'Sestra koupila nové kolo . | Přišel , aby by pomohl .',
    'Sestra koupila koupit',
  ],
  de: [
    'Die Kinder spielten im Garten. Wir kommen am 3. Mai.',
    'Die Kinder spielten in dem Garten . | Wir kommen an dem 3. Mai .',
    'Kinder spielten spielen',
  ],
  es: [
    'Mi hermana llegó del mercado. ¿Quieres comprarlo?',
    'Mi hermana llegó de el mercado . | ¿ Quieres comprar lo ?',
    'hermana llegó llegar',
  ],
  fr: [
    "Les enfants jouaient au parc. L'eau est froide.",
    "Les enfants jouaient à le parc . | L' eau est froide .",
    'enfants jouaient jouer',
  ],
  hi: ['लड़की ने किताब पढ़ी। वह घर गई।', 'लड़की ने किताब पढ़ी । | वह घर गई ।', 'लड़की पढ़ी पढ़ना'],
  id: [
    'Petani itu menanam padi. Rumahnya besar.',
    'Petani itu menanam padi . | Rumah nya besar .',
    'Petani menanam tanam',
  ],
  it: [
    "La nonna vive nella città. Voglio vederlo all'alba.",
    "La nonna vive in la città . | Voglio veder lo a l' alba .",
    'nonna vive vivere',
  ],
  ja: ['先生が本を読んだ。今日は雨です。', '先生 が 本 を 読ん だ 。 | 今日 は 雨 です 。', '先生 読ん 読む'],
  ko: ['학생이 책을 읽었다. 날씨가 좋다.', '학생이 책을 읽었다 . | 날씨가 좋다 .', '학생이 읽었다 읽+었+다'],
  nl: [
    'De buurman maakte een tafel. Waar woon je?',
    'De buurman maakte een tafel . | Waar woon je ?',
    'buurman maakte maken',
  ],
  pl: [
    'Siostra kupiła nowy rower. Gdzie jest sklep?',
    'Siostra kupiła nowy rower . | Gdzie jest sklep ?',
    'Siostra kupiła kupić',
  ],
  ro: [
    'Profesorul citește o carte. Stă într-un sat.',
    'Profesorul citește o carte . | Stă într- un sat .',
    'Profesorul citește citi',
  ],
  ru: [
    'Сестра купила новую книгу. Где магазин?',
    'Сестра купила новую книгу . | Где магазин ?',
    'Сестра купила купить',
  ],
  sv: ['Grannen köpte en cykel. Var bor du?', 'Grannen köpte en cykel . | Var bor du ?', 'Grannen köpte köpa'],
  tr: ['Öğretmen kitabı okudu. İnsanlar geldi.', 'Öğretmen kitabı okudu . | İnsanlar geldi .', 'Öğretmen okudu oku'],
  uk: [
    "Сестра купила нову книгу. Де п'ять квитків?",
    "Сестра купила нову книгу . | Де п'ять квитків ?",
    'Сестра купила купити',
  ],
  zh: ['学生喜欢音乐。他住在北京。', '学生 喜欢 音乐 。 | 他 住 在 北京 。', '学生 喜欢 喜欢'],
};

test('every language that the program names has a folder and a sample, and `info` lists it', () => {
  expect(readdirSync('languages')).toEqual(LANGUAGE_CODES);
  expect(Object.keys(SAMPLES)).toEqual(LANGUAGE_CODES);
  const { installedModels } = JSON.parse(run(['info', '--json']).stdout);
  expect(installedModels).toEqual(['en', 'en-accurate', 'pt', ...LANGUAGE_CODES]);
});

describe.each(Object.entries(SAMPLES))('%s', (code, [text, words, clause]) => {
  test('is a small package of data, with its credits', () => {
    const folder = `languages/${code}`;
    expect(readdirSync(folder).sort()).toEqual(
      ['LICENSE.txt', 'README.md', `${code}.safetensors`, 'package.json'].sort(),
    );
    expect(JSON.parse(readFileSync(`${folder}/package.json`, 'utf8')).name).toBe(`featherparse-${code}`);
    expect(readFileSync(`${folder}/README.md`, 'utf8')).toMatch(/^\| \[UD_.* \| CC BY/m);
    expect(statSync(`${folder}/${code}.safetensors`).size).toBeLessThan(3.5e6);
  });

  test('cuts and parses everyday text', async () => {
    using parser = await load(code, { precompute: 'none' });
    const { sentences } = parser.parse(text);
    expect(sentences.map((sentence) => sentence.words.map(({ form }) => form).join(' ')).join(' | ')).toBe(words);
    const { root } = sentences[0];
    const subject = root.children.find(({ deprel }) => deprel === 'nsubj');
    expect(`${subject?.form} ${root.form} ${root.lemma}`).toBe(clause);
  });
});
