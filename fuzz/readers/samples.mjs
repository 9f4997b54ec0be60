// Invented, model-labelled trees, and tiny models that learn them.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { built } from './support.mjs';

const { train } = built('index');
const { Engine } = built('core/parser/engine');
const { decodeModel } = built('core/model/model-file');

const conllu = (text) => `${text.trim().replace(/^\d.*/gm, (line) => line.replaceAll(' ', '\t'))}\n\n`;

export const SENTENCES = [
  `# newdoc id = owls
# text = Owls can't  read 📚.
1 Owls owl NOUN NNS Number=Plur 4 nsubj 4:nsubj _
2-3 can't _ _ _ _ _ _ _ SpacesAfter=\\s\\s
2 ca can AUX MD VerbForm=Fin 4 aux _ _
3 n't not PART RB _ 4 advmod _ _
4 read read VERB VB Mood=Ind|VerbForm=Inf 0 root _ _
4.1 read read VERB _ _ _ _ 4:conj CopyOf=4
5 📚 📚 SYM NFP _ 4 obj _ SpaceAfter=No
6 . . PUNCT . _ 4 punct _ _`,
  `0.1 É ser AUX _ _ _ _ 1:cop _
1 Voo voo NOUN N _ 0 root _ _
1.1 _ _ _ _ _ _ _ _ _
2-3 do _ _ _ Typo=Yes _ _ _ _
2 de de ADP P _ 4 case _ _
3 o o DET D _ 4 det _ _
4 mocho mocho NOUN N Gender=Masc 1 nmod _ _`,
  Array.from({ length: 11 }, (_, i) => `${i + 1} hoo hoo INTJ UH _ ${i} ${i ? 'flat' : 'root'} _ _`).join('\n'),
].map(conllu);

export const LEXICON = `form\tlemma\tUPOS\tFEATS
went\tgo\tVERB\tTense=Past
gefragt\tfragen\tVERB
# Nouns
Mice\tMouse\tNOUN\tNumber=Plur
mice\tmike\tVERB\t_
"dêem"\tdar\tverb\tMood=Sub|Number=Plur
`;

/** The bytes of a model with every stage, and a lexicon. */
export async function tinyModel(folder, parser = 'transition') {
  const file = join(folder, 'train.conllu');
  writeFileSync(file, SENTENCES.join('').repeat(3));
  const lexicon = join(folder, 'lexicon.tsv');
  writeFileSync(lexicon, LEXICON);
  const size = parser === 'transition' ? { hidden: 8, embeddingScale: 0.1 } : { layers: 1, nodes: 16 };
  return Buffer.from(
    (await train({ train: file, lexicon, language: 'en', parser, epochs: 1, threads: 1, ...size })).model,
  );
}

export async function tinyEngine(folder) {
  return new Engine(decodeModel(await tinyModel(folder)).stages);
}
