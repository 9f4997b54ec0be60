import type { SegmentStage } from '../core/model/model.js';
import type { GoldToken, Weights } from '../core/native.js';
import { Engine } from '../core/parser/engine.js';
import type { Corpora } from './corpus.js';
import { runEpochs, type Watch } from './epochs.js';
import { goldTokens, passagesOf } from './gold-tokens.js';
import type { Plan } from './presets.js';

/** Training paragraphs are cut to this length, so that the network also meets the starts and ends of texts. */
const MAX_PARAGRAPH_SENTENCES = 20;

/** Words and sentences, each named by where it ends in the text without its spaces. */
interface Marks {
  readonly words: Set<string>;
  readonly sentences: Set<string>;
}

export async function trainSegmenter(plan: Plan, { train, dev }: Corpora, watch: Watch = {}): Promise<SegmentStage> {
  const { settings, recipe, schedule, start } = plan;
  const tokens = goldTokens(train, MAX_PARAGRAPH_SENTENCES);
  const devTokens = goldTokens(dev);
  const passages = passagesOf(devTokens);
  const gold = marksOf(devTokens);
  const stageOf = (weights: Weights): SegmentStage => ({ kind: 'segmenter', settings, ...weights });
  const weights = await runEpochs({
    job: { kind: 'segmenter', settings, recipe, start, tokens },
    schedule,
    size: { items: tokens.length, words: tokens.length },
    score: (current) => {
      const found = Engine.using({ segment: stageOf(current) }, (engine) =>
        marksOf(goldTokens(engine.segment(passages, 'text'))),
      );
      return (f1(gold.words, found.words) + f1(gold.sentences, found.sentences)) / 2;
    },
    ...watch,
  });
  return stageOf(weights);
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
