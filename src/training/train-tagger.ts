import { type Batch, Column, columnText, sentenceCount } from '../core/batch/batch.js';
import type { TagStage } from '../core/model/model.js';
import type { Weights } from '../core/native.js';
import { Engine } from '../core/parser/engine.js';
import { secondsLeftSince } from '../measure/time-left.js';
import { batchOf, type Corpora, hasAny, selectSentences } from './corpus.js';
import { runEpochs, type Watch } from './epochs.js';
import type { Plan } from './presets.js';

const FOLDS = 5;

/** Without `dev` it keeps the last epoch. */
export async function trainTagger(
  plan: Plan,
  { train, dev }: Pick<Corpora, 'train'> & Partial<Corpora>,
  watch: Watch = {},
): Promise<TagStage> {
  const { settings, recipe, schedule, start } = plan;
  const stageOf = (weights: Weights): TagStage => ({ kind: 'tagger', settings, ...weights });
  const weights = await runEpochs({
    job: { kind: 'tagger', settings, recipe, start, gold: train },
    schedule,
    size: { items: sentenceCount(train), words: train.words.length },
    score: dev && ((current) => tagAccuracy(dev, retag(stageOf(current), dev))),
    ...watch,
  });
  return stageOf(weights);
}

export function retag(tag: TagStage, batch: Batch): Batch {
  return Engine.using({ tag }, (engine) => engine.tag(batch, true));
}

/** The share of words that are right in all of UPOS, XPOS and FEATS that the gold data has, in per cent. */
function tagAccuracy(gold: Batch, tagged: Batch): number {
  const columns = [Column.upos, Column.xpos, Column.feats].filter((column) => hasAny(gold, column));
  const isRight = (word: number): boolean =>
    columns.every((column) => columnText(gold, word, column) === columnText(tagged, word, column));
  return (100 * gold.words.filter((_, word) => isRight(word)).length) / gold.words.length;
}

/**
 * Tags each fifth of the data with a tagger trained on the rest, so that its errors are like those on new text. A
 * fifth is one stretch, which keeps a document's words unknown to its tagger. Undefined if there is too little data.
 */
export async function jackknife(
  plan: Plan,
  batch: Batch,
  { onProgress, signal }: Watch = {},
): Promise<Batch | undefined> {
  const count = sentenceCount(batch);
  if (count < FOLDS) return undefined;
  const started = performance.now();
  const pieces: Buffer[] = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    const isHeld = (sentence: number): boolean => Math.floor((sentence * FOLDS) / count) === fold;
    const train = selectSentences(batch, (sentence) => !isHeld(sentence));
    if (!hasAny(train, Column.upos)) return undefined;
    const tagger = await trainTagger(
      plan,
      { train },
      {
        signal,
        onProgress: ({ epoch, epochs, done: ofFold, endsEpoch }) => {
          const done = (fold + ofFold) / FOLDS;
          const secondsLeft = secondsLeftSince(started, done);
          onProgress?.({ epoch: fold * epochs + epoch, epochs: FOLDS * epochs, done, secondsLeft, endsEpoch });
        },
      },
    );
    pieces.push(retag(tagger, selectSentences(batch, isHeld)).bytes);
  }
  return batchOf(pieces);
}
