// The unlabelled text of a language, and who is owed credit for it.
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { shuffled, textOf } from './treebanks.mjs';

const WIKIPEDIA = "; passages by Wikipedia's contributors, CC BY-SA";
/** Each source's weight in the mix, and its credit. Short prompts and old novels weigh least. */
const SOURCES = {
  arcd: [3, `ARCD: Mozannar et al., 2019 (MIT${WIKIPEDIA})`],
  bitcoin: [1, 'Bitcoin.org: its contributors and translators (MIT)'],
  chatbot: [1, 'Chatbot_data: Youngsook Song (MIT)'],
  cmrc: [6, `CMRC 2018: Cui et al., 2019 (CC BY-SA 4.0${WIKIPEDIA})`],
  'common-voice': [1, 'Mozilla Common Voice prompts (CC0)'],
  django: [1, 'The Django Girls Tutorial: its authors and translators (CC BY-SA 4.0)'],
  eltec: [1, 'The European Literary Text Collection, COST Action CA16204 (public domain; markup CC BY 4.0)'],
  factrueval: [4, 'factRuEval-2016: Dialogue Evaluation and OpenCorpora (MIT)'],
  flores: [3, 'FLORES-200: NLLB Team, 2022 (CC BY-SA 4.0)'],
  guides: [2, 'Open Source Guides: GitHub, Inc. and contributors (CC BY 4.0)'],
  jglue: [4, `JSQuAD: Kurihara, Kawahara and Shibata, 2022 (CC BY-SA 4.0${WIKIPEDIA})`],
  klue: [6, 'KLUE: Park et al., 2021 (CC BY-SA 4.0)'],
  nsmc: [1, 'The Naver sentiment movie corpus: Lucy Park (CC0)'],
  ntrex: [4, 'NTREX-128: Federmann, Kocmi and Xin, 2022 (CC BY-SA 4.0)'],
  nusax: [2, 'NusaX: Winata et al., 2023 (CC BY-SA 4.0)'],
  openboek: [1, 'OpenBoek: van Cranenburgh and van Noord, 2022 (CC BY 4.0)'],
  pratham: [2, 'Stories from Pratham Books: their authors and translators, named in global-asp/pb-source (CC BY 4.0)'],
  react: [1, 'react.dev: Meta Platforms, Inc. and translators (CC BY 4.0)'],
  ronec: [6, 'RONEC: Dumitrescu and Avram, 2020 (MIT)'],
  stockmark: [4, `ner-wikipedia-dataset: Stockmark Inc. (CC BY-SA 3.0${WIKIPEDIA})`],
  superlim: [6, 'SweFAQ and ABSAbank-Imm: Språkbanken Text (CC BY 4.0)'],
  tatoeba: [2, 'Tatoeba: contributors to tatoeba.org, collected by Tiedemann, 2020 (CC BY 2.0 FR)'],
  thquad: [4, `THQuAD: Soygazi, Çiftçi, Kök and Cengiz, 2021 (MIT${WIKIPEDIA})`],
  tico: [2, 'TICO-19: Anastasopoulos et al., 2020 (CC0)'],
  tydiqa: [6, `TyDi QA: Clark et al., 2020 (Apache 2.0${WIKIPEDIA})`],
  'ua-gec': [6, 'UA-GEC: Syvokon, Nahorna et al., Grammarly (CC BY 4.0)'],
  xquad: [3, `XQuAD: Artetxe, Ruder and Yogatama, 2020 (CC BY-SA 4.0${WIKIPEDIA})`],
};
const CHARACTERS_IN_WORD = { ja: 1.8, zh: 1.7 };

const sourcesOf = (code, folder) => readdirSync(join(folder, code)).map((file) => basename(file, '.txt.gz'));

export const textCredits = (code, folder) => sourcesOf(code, folder).map((name) => SOURCES[name][1]);

/** About so many words, in paragraphs that are drawn from the sources by weight for as long as each lasts. */
export function mixedText(code, folder, thousands) {
  const sizeOf = (line) =>
    code in CHARACTERS_IN_WORD ? line.length / CHARACTERS_IN_WORD[code] : line.split(' ').length;
  const turns = sourcesOf(code, folder).flatMap((name) => {
    let drawn = 0;
    const lines = textOf(join(folder, code, `${name}.txt.gz`)).split('\n');
    return shuffled(lines).map((line) => {
      drawn += sizeOf(line);
      return { line, turn: drawn / SOURCES[name][0] };
    });
  });
  let words = 0;
  const chosen = turns
    .sort((a, b) => a.turn - b.turn)
    .filter(({ line }) => {
      words += sizeOf(line);
      return words <= 1000 * thousands;
    });
  return shuffled(chosen.map(({ line }) => line)).join('\n\n');
}
