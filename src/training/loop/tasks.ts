// What each stage learns from and is scored by, whatever its kind.
import { type Batch, sentenceCount, wordCount } from '../../core/batch/batch.js';
import { Column, columnText } from '../../core/batch/columns.js';
import { textBatch } from '../../core/batch/passage.js';
import { withGivenTrees } from '../../core/batch/trees.js';
import type { StageName, Stages } from '../../core/model/model.js';
import { Engine } from '../../core/parser/engine.js';
import { GoldArcs } from '../../evaluation/attachment.js';
import { hasAny, retagged } from '../data/corpus.js';
import { goldTokens, passagesOf } from '../data/gold-tokens.js';
import type { GoldToken } from '../jobs.js';
import type { Pass } from './epochs.js';

interface Task {
  /** The fields of the job that hold the data, and its size. */
  examples(gold: Batch): { fields: object; size: Pass['size'] };
  /** Gives a function that scores the stage in per cent. A parser reads the tags of `input`. */
  scorer(dev: Batch, input: Batch): (stages: Stages) => number;
}

/** Training paragraphs are cut to this length, so that the network also meets the starts and ends of texts. */
const MAX_PARAGRAPH_SENTENCES = 20;

const sizeOf = (batch: Batch): Pass['size'] => ({ items: sentenceCount(batch), words: wordCount(batch) });

export const TASKS: Record<StageName, Task> = {
  segment: {
    examples(gold) {
      const tokens = goldTokens(gold, MAX_PARAGRAPH_SENTENCES);
      return { fields: { tokens }, size: { items: tokens.length, words: tokens.length } };
    },
    scorer(dev) {
      const tokens = goldTokens(dev);
      const [passages, gold] = [passagesOf(tokens), marksOf(tokens)];
      return (stages) => {
        const found = marksOf(goldTokens(Engine.using(stages, (engine) => engine.run(textBatch(passages, 'text')))));
        return (f1(gold.words, found.words) + f1(gold.sentences, found.sentences)) / 2;
      };
    },
  },
  tag: {
    examples: (gold) => ({ fields: { gold }, size: sizeOf(gold) }),
    scorer: (dev) => (stages) => tagAccuracy(dev, retagged(stages, dev)),
  },
  parse: {
    examples: (gold) => ({ fields: { gold: withGivenTrees(gold) }, size: sizeOf(gold) }),
    scorer(dev, input) {
      const gold = new GoldArcs(dev);
      return (stages) => gold.las(Engine.using(stages, (engine) => engine.run(input)));
    },
  },
};

/** The share of words that are right in all of UPOS, XPOS and FEATS that the gold data has, in per cent. */
function tagAccuracy(gold: Batch, tagged: Batch): number {
  const columns = [Column.upos, Column.xpos, Column.feats].filter((column) => hasAny(gold, column));
  const isRight = (word: number): boolean =>
    columns.every((column) => columnText(gold, word, column) === columnText(tagged, word, column));
  return (100 * Array.from({ length: wordCount(gold) }).filter((_, word) => isRight(word)).length) / wordCount(gold);
}

/** Words and sentences, each named by where it ends in the text without its spaces. */
interface Marks {
  readonly words: Set<string>;
  readonly sentences: Set<string>;
}

function marksOf(tokens: readonly GoldToken[]): Marks {
  const marks: Marks = { words: new Set(), sentences: new Set() };
  let [offset, sentenceStart] = [0, 0];
  for (const { form, words, ends } of tokens) {
    offset += form.replace(/\s/g, '').length;
    for (const [i, word] of (words.length > 0 ? words : [form]).entries())
      marks.words.add(`${offset} ${i} ${word.toLowerCase()}`);
    if (ends === 'token') continue;
    marks.sentences.add(`${sentenceStart} ${offset}`);
    sentenceStart = offset;
  }
  return marks;
}

function f1(gold: Set<string>, found: Set<string>): number {
  let correct = 0;
  for (const mark of found) if (gold.has(mark)) correct++;
  return (200 * correct) / (gold.size + found.size);
}
