// Trains a model for a new language from a treebank folder, saves it, and parses a sentence with it.
// usage: node examples/train-language.mjs TREEBANK_DIR MODEL_FILE "A sentence to parse."
import { load, train } from 'featherparse';

const [treebank, output, text] = process.argv.slice(2);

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
