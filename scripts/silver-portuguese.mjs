// The silver data of the Portuguese model: the multilingual teacher's labels on news and everyday sentences.
import { join } from 'node:path';
import { silverOf } from './languages/teacher.mjs';
import { mixedText } from './languages/texts.mjs';
import { isFrom, sentencesOf, shuffled } from './languages/treebanks.mjs';

/** Only their text is taken, because their conventions are not Bosque's. */
const NEWS = ['GSD', 'Porttinari'];
const OTHER_THOUSANDS = 480;

function text(folders) {
  const sentences = sentencesOf(join(folders.treebanks, 'pt-extra', 'train.conllu.gz'));
  const news = NEWS.flatMap((name) => sentences.filter(isFrom(name))).map((each) => each.match(/^# text = (.*)/m)[1]);
  return shuffled([...news, ...mixedText('pt', folders.text, OTHER_THOUSANDS).split('\n\n')]).join('\n\n');
}

export const portugueseSilver = (folders) => [silverOf('pt', folders, { segmenter: 'pt', text: () => text(folders) })];
