// Data besides the treebank that a stage learns from.
import type { Batch } from '../../core/batch/batch.js';
import type { StageName } from '../../core/model/model.js';
import { lexiconFor } from '../lexicon/lexicon.js';
import type { TrainOptions } from '../options.js';
import type { Plan } from '../presets/plan.js';
import { segmenterLessons } from '../segmenting/lessons.js';
import type { Vectors } from '../vectors/vectors.js';
import { formCounts } from './corpus.js';

const DEFAULT_VECTOR_WORDS = 50_000;

/** For each stage, more fields of its job. They reach all its passes, and a checkpoint is refused if one changes. */
export type Extras = Partial<Record<StageName, Readonly<Record<string, unknown>>>>;

export async function readExtras(
  options: TrainOptions,
  train: Batch,
  plans: Partial<Record<StageName, Plan>>,
): Promise<Extras> {
  const lexicon = await lexiconFor(options, train, plans);
  return {
    segment: plans.segment ? await segmenterLessons(options, train) : {},
    tag: { lexicon },
    parse: { lexicon, vectors: await vectorsFor(options, train, plans.parse) },
  };
}

async function vectorsFor(options: TrainOptions, train: Batch, parser: Plan | undefined): Promise<Vectors | undefined> {
  const { vectors: file, vectorWords: first = DEFAULT_VECTOR_WORDS, signal, onNote } = options;
  if (file === undefined || !parser || !('wordSize' in parser.settings)) return undefined;
  const { readVectors } = await import('../vectors/vectors.js');
  // A word that was kept for being seen once could be read out of the model.
  const also = new Set([...formCounts(train)].filter(([, count]) => count > 1).map(([form]) => form));
  const vectors = await readVectors(file, { size: Number(parser.settings.wordSize), first, also, signal, onNote });
  const covered = new Set(vectors.words.map((word) => word.toLowerCase()).filter((word) => also.has(word))).size;
  onNote?.(`Read ${vectors.words.length} vectors, for ${covered} of the data's ${also.size} repeated forms.`);
  return vectors;
}
