// Trains a model for a new language from a treebank folder, saves it, and parses a sentence with it.
import { load, train } from 'featherparse';

const [treebank, output, text] = process.argv.slice(2);
if (text === undefined) {
  console.error('usage: node train-language.mjs TREEBANK_DIR MODEL_FILE "A sentence to parse."');
  process.exit(2);
}

const { info } = await train({
  treebank,
  output,
  onNote: (note) => console.error(note),
  onProgress: ({ stage, epoch, epochs, metric, score }) => {
    if (score !== undefined) console.error(`${stage} ${epoch}/${epochs}: ${metric} ${score.toFixed(1)}`);
  },
});
console.error('Dev scores:', info.scores);

const parser = await load(output);
for (const sentence of parser.parse(text).sentences) {
  for (const word of sentence.words) console.log(word.form, word.upos, word.deprel, word.parent?.form ?? 'ROOT');
}
