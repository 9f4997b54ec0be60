// Has a teacher model label text for a student to learn from.

import { setImmediate } from 'node:timers/promises';
import { type Batch, Layer, sentenceCount, wordCount } from '../../core/batch/batch.js';
import { Column } from '../../core/batch/columns.js';
import { FeatherparseError } from '../../core/errors.js';
import { type Model, predictsTags } from '../../core/model/model.js';
import { Engine } from '../../core/parser/engine.js';
import { GoldArcs } from '../../evaluation/attachment.js';
import { secondsLeftSince } from '../../measure/time-left.js';
import { argumentInput } from '../../node/files/input.js';
import { conlluBatches } from '../../node/streams/conllu-stream.js';
import { convert } from '../../node/streams/convert.js';
import { type Runner, runnerFor } from '../../node/streams/runner.js';
import { threadCount } from '../../node/threads/threads.js';
import { type TrainOptions, watchOf } from '../options.js';
import { DEFAULT_UNLABELLED_WORDS, LESSONS } from '../presets/distilling.js';
import { DEFAULT_SEED } from '../presets/plan.js';
import { augment } from './augment.js';
import { batchOf, type Corpora, hasAny, selectSentences, sentenceForms } from './corpus.js';
import { type Silver, sampleOf, TAG_COLUMNS, unpacked } from './silver.js';

export interface Teacher {
  readonly model: Model;
  readonly file?: string;
}

type Sentences = readonly (readonly string[])[];

/** The event loop runs after each piece of this many sentences. */
const PIECE_SENTENCES = 200;

/** Adds the unlabelled text, and then altered training sentences, as the teacher labels them. */
export async function addLessons(
  silver: Silver,
  teacher: Teacher,
  corpora: Corpora,
  options: TrainOptions,
): Promise<void> {
  const { onNote, seed = DEFAULT_SEED } = options;
  const engine = new Engine(teacher.model.stages, {}, teacher.file);
  let runner: Runner | undefined;
  try {
    examine(teacher, engine, corpora, options);
    const sentences = await readUnlabelled(teacher, options);
    runner = await runnerFor(engine, await threadCount(options.threads));
    const [before, firstPiece] = [silver.words, silver.pieces.length];
    await silver.add(label(runner, sentences, options));
    const fromText = silver.words - before;
    const swaps = batchOf(sampleOf(silver.pieces.slice(firstPiece), LESSONS.partWords).map(unpacked));
    await silver.add(label(runner, augment(corpora.train, swaps, seed), options), true);
    if (silver.words === before) {
      const reason = 'the teacher has nothing to label: the data has no tagged words to swap, so give unlabelled text';
      throw new FeatherparseError('INVALID_DATA', reason);
    }
    onNote?.(`The teacher labelled ${fromText} words of text and ${silver.words - before - fromText} of altered data.`);
  } finally {
    runner?.close();
    engine.close();
  }
}

/** Refuses a teacher that lacks something that the student must learn, and says how good it is. */
function examine(
  { model, file }: Teacher,
  engine: Engine,
  { train, dev }: Corpora,
  { stages, onNote }: TrainOptions,
): void {
  const refusal = (what: string): FeatherparseError =>
    new FeatherparseError('INVALID_MODEL', `the teacher does not predict ${what}, which the student learns`, { file });
  const { maxWords } = engine.limit;
  const { sentenceStarts } = dev;
  if (!model.stages.parse) throw refusal('trees');
  if (!predictsTags(model.stages) && (engine.needs & Layer.tags || hasAny(train, Column.upos))) throw refusal('tags');
  const gold = selectSentences(dev, (sentence) => sentenceStarts[sentence + 1] - sentenceStarts[sentence] <= maxWords);
  const answer = engine.run(gold, { retag: predictsTags(model.stages) });
  const missing = TAG_COLUMNS.find((name) => hasAny(gold, Column[name]) && !hasAny(answer, Column[name]));
  if (missing) throw refusal(missing.toUpperCase());
  if (wordCount(gold) > 0 && (stages?.includes('parse') ?? true))
    onNote?.(`The teacher's dev LAS from gold tokens is ${new GoldArcs(gold).las(answer).toFixed(2)}.`);
}

/** The words of each sentence that is short enough, as the teacher's segmenter finds them. */
async function readUnlabelled({ model, file }: Teacher, options: TrainOptions): Promise<Sentences> {
  const { unlabelled = [], unlabelledWords = DEFAULT_UNLABELLED_WORDS, signal, onNote } = options;
  const files = [unlabelled].flat();
  const segmenter = new Engine({ segment: model.stages.segment }, {}, file);
  const sentences: string[][] = [];
  let words = 0;
  try {
    const chunks = convert(
      segmenter,
      files.map((file) => argumentInput(file)),
      { from: options.unlabelledFrom, signal },
    );
    for await (const batch of conlluBatches({ chunks })) {
      for (const forms of sentenceForms(batch)) {
        if (forms.length > LESSONS.maxSentenceWords) continue;
        sentences.push(forms);
        words += forms.length;
        if (words < unlabelledWords) continue;
        onNote?.(`Using only the first ${words} words of the unlabelled text.`);
        return sentences;
      }
    }
  } finally {
    segmenter.close();
  }
  if (words > 0 || files.length === 0) return sentences;
  const reason = `the unlabelled text has no sentence of at most ${LESSONS.maxSentenceWords} words`;
  throw new FeatherparseError('INVALID_DATA', reason, { file: files[0] });
}

function bareConllu(sentences: Sentences): Buffer {
  const line = (form: string, i: number): string => `${i + 1}\t${form}\t_\t_\t_\t_\t_\t_\t_\t_\n`;
  return Buffer.from(sentences.map((forms) => `${forms.map(line).join('')}\n`).join(''));
}

async function* label(runner: Runner, sentences: Sentences, options: TrainOptions): AsyncGenerator<Batch> {
  const { onProgress, signal } = watchOf(options, 'teacher');
  async function* chunks(): AsyncGenerator<Buffer> {
    for (let first = 0; first < sentences.length; first += PIECE_SENTENCES) {
      await setImmediate();
      yield bareConllu(sentences.slice(first, first + PIECE_SENTENCES));
    }
  }
  const started = performance.now();
  let labelled = 0;
  const labelledChunks = convert(runner, [{ chunks: chunks() }], { from: 'conllu', signal });
  for await (const batch of conlluBatches({ chunks: labelledChunks })) {
    yield batch;
    labelled += sentenceCount(batch);
    const done = labelled / sentences.length;
    const secondsLeft = secondsLeftSince(started, done);
    onProgress?.({ epoch: 1, epochs: 1, done, secondsLeft, endsEpoch: done === 1 });
  }
}
