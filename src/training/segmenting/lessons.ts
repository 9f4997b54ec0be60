// What a segmenter learns from besides its treebank's tokens. See native/stages/segmenter/trainer.h.
import type { Batch } from '../../core/batch/batch.js';
import { fileInput } from '../../node/files/input.js';
import { withoutEndlessRuns } from '../../node/files/input-limits.js';
import { readWordList, textLines } from '../../node/files/word-list.js';
import { goldSentences, textOf } from '../data/gold-tokens.js';
import type { TrainOptions } from '../options.js';
import { DEFAULT_SEED } from '../presets/plan.js';
import { Frames } from './frames.js';
import { inventText } from './paragraphs.js';
import { STOCK } from './strings.js';
import { UNSPACED_WORD, unspacedWordNames } from './unspaced-words.js';
import { type Abbreviation, WordUses, wordClasses } from './word-classes.js';

const ABBREVIATION = /^(?:\p{L}[\p{L}\p{M}]*\.)+(?: [\p{Lu}\d]\S*)?$/u;
const SPLIT = /^(?:\*[^\s*]+ = \*[^\s*]*|[^\s*]+ = [^\s*]+)(?: [^\s*]+){1,15}$|^([^\s*]+) = \1$/;

export async function segmenterLessons(options: TrainOptions, train: Batch): Promise<Record<string, unknown>> {
  const { segmenterText = [], unspacedWords, seed = DEFAULT_SEED, signal } = options;
  const given = await readList(options.abbreviations, ABBREVIATION, '"etc.", "Prof. Name" or "fig. 1"');
  const splits = await readList(options.splits, SPLIT, '"gonna = gon na" or "*-me = * me"');
  const unspaced = await readList(unspacedWords, UNSPACED_WORD, '"word", "word 120" or "word 120 tag"');
  const sentences = goldSentences(train);
  const [uses, marks] = [new WordUses(), new Frames()];
  for (const sentence of sentences) {
    uses.addSentence(sentence);
    marks.add(textOf(sentence));
  }
  for (const file of [segmenterText].flat()) {
    for await (const lines of textLines(withoutEndlessRuns(fileInput(file)))) {
      signal?.throwIfAborted();
      for (const line of lines) {
        uses.addParagraph(line);
        marks.add(line);
      }
    }
  }
  const listed = new Set(given.map((line) => line.split(' ')[0].toLowerCase()));
  const found = uses.abbreviations().filter(({ form }) => !listed.has(form.toLowerCase()));
  const abbreviations = [...given.map(abbreviationOf), ...found];
  const frames = marks.weighted();
  return {
    wordClasses: wordClasses(uses, abbreviations),
    rankedWords: segmenterText.length > 0 ? uses.common().map(([word]) => word) : [],
    invented: inventText(sentences, abbreviations, frames, seed),
    stock: [
      ...STOCK,
      ...new Set(frames.flatMap(({ opening, closing }) => [...opening, ...closing])),
      ...abbreviations.map(({ form }) => form).filter((form) => /\../.test(form)),
    ],
    splits: splits.map((line) => line.replace(' = ', ' ')),
    unspacedWords: unspacedWords === undefined ? [] : unspacedWordNames(unspaced, unspacedWords),
  };
}

function abbreviationOf(line: string): Abbreviation {
  const [form, next] = line.split(' ');
  return { form, before: next === undefined ? 'anything' : /^\d/.test(next) ? 'number' : 'name' };
}

async function readList(file: string | undefined, pattern: RegExp, examples: string): Promise<string[]> {
  if (file === undefined) return [];
  const faultOf = (line: string) => (pattern.test(line) ? undefined : `a line must be like ${examples}`);
  return (await readWordList(file, faultOf)).map((line) => line.normalize());
}
