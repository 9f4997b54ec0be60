import { FeatherparseError } from '../core/errors.js';
import { INPUT_FORMATS, type InputFormat } from '../core/formats/names.js';
import { STAGES, type StageName, type Stages } from '../core/model/model.js';
import { LANGUAGE_TAG } from '../core/model/model-file.js';
import {
  checkOptions,
  either,
  isBoolean,
  isFunction,
  isName,
  isSignal,
  listOf,
  numberBetween,
  oneOf,
  type Rule,
  wholeNumber,
} from '../core/options.js';
import { isWatts } from '../measure/energy.js';
import { secondsLeftSince } from '../measure/time-left.js';
import { isModelSource, type ModelSource } from '../node/models.js';
import { isThreads, type Threads } from '../node/threads/threads.js';
import type { EpochProgress, Watch } from './loop/epochs.js';
import { FEATURE_SETS } from './presets/features.js';
import { ALL_PRESETS, type Choices, PARSERS, SYSTEMS } from './presets/plan.js';

export interface TrainProgress extends EpochProgress {
  /** `jackknife` trains taggers for the parser to learn from; `teacher` labels text; `trial` tries adapting. */
  readonly stage: StageName | 'jackknife' | 'teacher' | 'trial';
  /** What `score` measures, such as `LAS`, in words for display. */
  readonly metric: string;
}

export interface TrainOptions extends Choices {
  /** A folder with `*-train.conllu` and perhaps `*-dev.conllu`. Give this or `train`. */
  readonly treebank?: string;
  /** CoNLL-U files. */
  readonly train?: string | readonly string[];
  /** Without dev data, a part of the training data is held out. */
  readonly dev?: string;
  /** Where to write the model. It is checked before training starts. */
  readonly output?: string;
  /** The default is all that the data supports. `['parse']` trains the parser alone, on gold tags. */
  readonly stages?: readonly StageName[];
  /** A model to adapt: its stages train on from where they are, and those that are not trained are kept. */
  readonly init?: ModelSource;
  /** A BCP 47 tag to record. The default is the `xx` of `xx_name-ud-train.conllu`, or else that of `init`. */
  readonly language?: string;
  /** A fastText or GloVe text file, perhaps gzipped, whose vectors a BiLSTM parser starts from. */
  readonly vectors?: string;
  /** How many of that file's first words the model keeps besides the training words. The default is 50,000. */
  readonly vectorWords?: number;
  /** CoNLL-U files that another parser has labelled, from which the tagger and the parser learn too. */
  readonly silver?: string | readonly string[];
  /** A more accurate model, which makes such data. */
  readonly teacher?: ModelSource;
  /** Files of text for the teacher to label, in any form that can be parsed. Without any it labels altered data only. */
  readonly unlabelled?: string | readonly string[];
  /** Their form. The default goes by a file's extension, or else by the content. */
  readonly unlabelledFrom?: InputFormat;
  /** How many of their first words are used. The default is 2,000,000. */
  readonly unlabelledWords?: number;
  /** Files of plain text, a paragraph on each line, from which the segmenter learns names and abbreviations. */
  readonly segmenterText?: string | readonly string[];
  /** A file of abbreviations for the segmenter to carry, with lines like `etc.`, `Prof. Name` and `fig. 1`. */
  readonly abbreviations?: string;
  /** A file of multiword tokens for it to carry, with lines like `gonna = gon na` and `*-me = * me`. */
  readonly splits?: string;
  /** Threads that train a BiLSTM parser or run a teacher. The model is the same for any number. The default is 1. */
  readonly threads?: Threads;
  /** Goes on from the checkpoint that an unfinished run left beside `output`. */
  readonly resume?: boolean;
  /** The power of one busy core, for estimating energy where it cannot be measured. */
  readonly watts?: number;
  /** What the model records about its data. The defaults come from the treebank's folder and README. */
  readonly dataName?: string;
  readonly dataLicence?: string;
  /** Credit and notices to record besides the treebank's, such as a lexicon's. */
  readonly dataCredit?: string;
  readonly onProgress?: (progress: TrainProgress) => void;
  /** Hears of decisions made for the user, such as holding data out. */
  readonly onNote?: (note: string) => void;
  readonly signal?: AbortSignal;
}

const METRICS: Record<TrainProgress['stage'], string> = {
  segment: 'words and sentences',
  tag: 'tags',
  jackknife: 'tags',
  parse: 'LAS',
  teacher: 'LAS',
  trial: 'LAS',
};

export function watchOf({ signal, onProgress, onNote }: TrainOptions, stage: TrainProgress['stage']): Watch {
  return { signal, onNote, onProgress: (progress) => onProgress?.({ stage, metric: METRICS[stage], ...progress }) };
}

const SEGMENTER_FILES = ['segmenterText', 'abbreviations', 'unspacedWords', 'splits'] as const;

export function segmenterFiles(options: TrainOptions): (string | undefined)[] {
  return SEGMENTER_FILES.flatMap((name) => options[name]);
}

/** Whether the model is to hold lists from files, which would be lost if a model to adapt were kept as it is. */
export function addsLists(options: TrainOptions): boolean {
  return [options.lexicon, ...segmenterFiles(options)].some((file) => file !== undefined);
}

/** Reports the progress of passes of like length, numbered from 0, as that of one. */
export function inParts({ onProgress }: Watch, parts: number): (part: number, progress: EpochProgress) => void {
  const started = performance.now();
  return (part, { epoch, epochs, done: ofPart, endsEpoch }) => {
    const done = (part + ofPart) / parts;
    const secondsLeft = secondsLeftSince(started, done);
    onProgress?.({ epoch: part * epochs + epoch, epochs: parts * epochs, done, secondsLeft, endsEpoch });
  };
}

export const isNodes: Rule = {
  expected: 'an even number from 16 to 4096',
  accepts: (value) => wholeNumber(16, 4096).accepts(value) && Number(value) % 2 === 0,
};

/** The first layer's weights grow with this product, to some 30 million at the limit. */
const MAX_HIDDEN_TIMES_SCALE = 16_384;

const SHAPING = ['system', 'features', 'embeddingScale', 'hidden', 'maxForms', 'layers', 'nodes', 'vectors'] as const;

export function checkTrainOptions(options: TrainOptions): void {
  checkOptions(options, {
    treebank: isName,
    train: either(isName, listOf(isName)),
    dev: isName,
    output: isName,
    stages: listOf(oneOf(STAGES)),
    init: isModelSource,
    blend: numberBetween(0.01, 1),
    preset: oneOf(ALL_PRESETS),
    parser: oneOf(PARSERS),
    system: oneOf(SYSTEMS),
    features: oneOf(FEATURE_SETS),
    embeddingScale: numberBetween(0.01, 16),
    hidden: wholeNumber(1, 4096),
    maxForms: wholeNumber(1, 10_000_000),
    layers: wholeNumber(1, 8),
    nodes: isNodes,
    lexicon: either(isName, listOf(isName)),
    language: {
      expected: 'a language code such as en or pt-BR',
      accepts: (value) => typeof value === 'string' && LANGUAGE_TAG.test(value),
    },
    vectors: isName,
    vectorWords: wholeNumber(0, 2_000_000),
    epochs: wholeNumber(1, 10_000),
    patience: wholeNumber(1, 10_000),
    silver: either(isName, listOf(isName)),
    teacher: isModelSource,
    unlabelled: either(isName, listOf(isName)),
    unlabelledFrom: oneOf(INPUT_FORMATS),
    unlabelledWords: wholeNumber(1, 20_000_000),
    segmenterText: either(isName, listOf(isName)),
    abbreviations: isName,
    splits: isName,
    unspacedWords: isName,
    threads: isThreads,
    resume: isBoolean,
    watts: isWatts,
    seed: wholeNumber(0, 2 ** 32 - 1),
    dataName: isName,
    dataLicence: isName,
    dataCredit: isName,
    onProgress: isFunction,
    onNote: isFunction,
    signal: isSignal,
  });
  const conflict = conflictIn(options);
  if (conflict) throw new FeatherparseError('INVALID_ARGUMENT', conflict);
}

/** A model that is only a segmenter leaves the tagger and the parser free. */
export function checkAgainstBase(options: TrainOptions, { tag, parse }: Stages): void {
  if (!tag && !parse) return;
  const has = (name: keyof TrainOptions): boolean => options[name] !== undefined;
  const [shaping, taught] = [SHAPING.find(has), (['teacher', 'silver'] as const).find(has)];
  const conflict = shaping
    ? `${shaping} cannot go with init, because an adapted model keeps its shape`
    : taught &&
      `a student starts from random weights, so ${taught} cannot go with init, unless that is only a segmenter`;
  if (conflict) throw new FeatherparseError('INVALID_ARGUMENT', conflict);
}

function conflictIn(options: TrainOptions): string | undefined {
  const has = (name: keyof TrainOptions): boolean => options[name] !== undefined;
  const isPaper = options.preset === 'paper';
  const onlySegments = options.stages?.every((stage) => stage === 'segment');
  const forText = (['unlabelledFrom', 'unlabelledWords'] as const).find(has);
  if (has('treebank') === has('train')) return 'give either a treebank folder or training files';
  if (isPaper && options.stages?.some((stage) => stage !== 'parse'))
    return 'the paper preset trains the parse stage alone';
  if (isPaper && has('init')) return 'the paper preset starts from random weights, so it cannot go with init';
  if ((options.hidden ?? 1) * (options.embeddingScale ?? 1) > MAX_HIDDEN_TIMES_SCALE)
    return `hidden times embeddingScale must be at most ${MAX_HIDDEN_TIMES_SCALE}`;
  if (has('blend') && !has('init')) return 'blend needs init, a model to adapt';
  if (has('vectorWords') && !has('vectors')) return 'vectorWords needs a file of vectors';
  if (has('maxForms') && has('vectors')) return 'maxForms cannot go with vectors, whose words the model keeps';
  if (has('maxForms') && onlySegments) return 'maxForms needs the tag or parse stage';
  if (has('unlabelled') && !has('teacher')) return 'unlabelled text needs a teacher to label it';
  if (forText && !has('unlabelled')) return `${forText} needs unlabelled text`;
  const taught = (['teacher', 'silver'] as const).find(has);
  if (taught && isPaper) return `the paper preset learns from gold data alone, so it cannot go with ${taught}`;
  if (taught && onlySegments)
    return `the segmenter learns from gold data alone, so ${taught} needs the tag or parse stage`;
  const forSegmenter = SEGMENTER_FILES.find(has);
  if (forSegmenter && (isPaper || options.stages?.includes('segment') === false))
    return `${forSegmenter} needs the segment stage`;
  if (has('init') && forSegmenter && forSegmenter !== 'splits')
    return `${forSegmenter} cannot go with init, because an adapted segmenter keeps its list of words`;
  if (options.resume && !has('output')) return 'resume needs an output file, beside which the checkpoint is kept';
  return undefined;
}
