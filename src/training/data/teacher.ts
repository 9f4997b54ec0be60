// Has a teacher model label text for a student to learn from.

import { setImmediate } from 'node:timers/promises';
import { type Batch, Layer, wordCount } from '../../core/batch/batch.js';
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

export interface Teacher {
  readonly model: Model;
  readonly file?: string;
}

/** Sentences that a teacher has labelled. */
export interface Lessons {
  /** The unlabelled text, and then altered training sentences. */
  readonly all: Batch;
  readonly text: Batch;
}

type Sentences = readonly (readonly string[])[];

const TAG_COLUMNS = ['upos', 'xpos', 'feats'] as const;
/** Takes ID and FORM together, then UPOS, XPOS and FEATS. */
const WORD_LINE = /^(\d+\t[^\t]+)\t[^\t]+\t([^\t]+)\t([^\t]+)\t([^\t]+)/gm;
/** The event loop runs after each piece of this many sentences. */
const PIECE_SENTENCES = 200;

/** They have the teacher's trees, and its tags in the columns that the gold data has. */
export async function lessonsFrom(teacher: Teacher, corpora: Corpora, options: TrainOptions): Promise<Lessons> {
  const { onNote, seed = DEFAULT_SEED } = options;
  const engine = new Engine(teacher.model.stages, {}, teacher.file);
  let runner: Runner | undefined;
  try {
    examine(teacher, engine, corpora, options);
    const sentences = await readUnlabelled(teacher, options);
    runner = await runnerFor(engine, await threadCount(options.threads));
    const fromText = await label(runner, sentences, corpora.train, options);
    const altered = await label(runner, augment(corpora.train, fromText, seed), corpora.train, options);
    if (wordCount(fromText) + wordCount(altered) === 0) {
      const reason = 'the teacher has nothing to label: the data has no tagged words to swap, so give unlabelled text';
      throw new FeatherparseError('INVALID_DATA', reason);
    }
    onNote?.(`The teacher labelled ${wordCount(fromText)} words of text and ${wordCount(altered)} of altered data.`);
    return { all: batchOf([fromText.bytes, altered.bytes]), text: fromText };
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

async function label(runner: Runner, sentences: Sentences, gold: Batch, options: TrainOptions): Promise<Batch> {
  const { onProgress, signal } = watchOf(options, 'teacher');
  async function* chunks(): AsyncGenerator<Buffer> {
    for (let first = 0; first < sentences.length; first += PIECE_SENTENCES) {
      await setImmediate();
      yield bareConllu(sentences.slice(first, first + PIECE_SENTENCES));
    }
  }
  // The student's lemmatiser is a set of rules, which the teacher's guesses would only spoil.
  const kept = TAG_COLUMNS.map((name, i) => (hasAny(gold, Column[name]) ? `$${i + 2}` : '_')).join('\t');
  const pieces: Buffer[] = [];
  const started = performance.now();
  let labelled = 0;
  for await (const bytes of convert(runner, [{ chunks: chunks() }], { from: 'conllu', signal })) {
    const text = bytes.toString('latin1');
    pieces.push(Buffer.from(text.replace(WORD_LINE, `$1\t_\t${kept}`), 'latin1'));
    labelled += text.split('\n\n').length - 1;
    const done = labelled / sentences.length;
    const secondsLeft = secondsLeftSince(started, done);
    onProgress?.({ epoch: 1, epochs: 1, done, secondsLeft, endsEpoch: done === 1 });
  }
  return batchOf(pieces);
}
