// For each kind of parser: its presets, the options that it takes, and how it is planned.
import { FeatherparseError } from '../../core/errors.js';
import { addsTags, type Stages, traitsOf } from '../../core/model/model.js';
import { type LengthLimit, parsingLimit } from '../../core/parser/checks.js';
import type { BilstmKind } from '../jobs.js';
import type { TrainOptions } from '../options.js';
import { bilstmPlan, checkBilstmSize } from './bilstm.js';
import { STUDENTS, type Student } from './distilling.js';
import { forPostpositions } from './features.js';
import { parserPlan } from './feed-forward.js';
import type { Choices, ParserKind, Plan } from './plan.js';

export interface ParserPresets {
  /** What messages call it and its like. */
  readonly title: string;
  /** The preset that it has besides `paper`. */
  readonly preset: 'fast' | 'accurate';
  /** The options that not every parser takes. */
  readonly options: readonly (keyof TrainOptions)[];
  readonly usesThreads: boolean;
  /** A parser that reads tags learns from a tagger's too. One that does not can be the tagger itself. */
  readonly readsTags: boolean;
  /** How it learns from silver data. */
  readonly student: Student;
  /** For a treebank of this many words. `withTags` says that the model predicts tags. */
  plan(choices: Choices, words: number, withTags: boolean, hasPostpositions?: boolean): Plan;
  /** Refuses choices that it cannot be built with. */
  check?(choices: Choices): void;
}

const bilstm = (kind: BilstmKind): ParserPresets => ({
  title: 'the BiLSTM parsers',
  preset: 'accurate',
  options: ['layers', 'nodes', 'vectors', 'patience'],
  usesThreads: true,
  readsTags: false,
  student: STUDENTS.bilstm,
  plan: (choices, words, withTags) => bilstmPlan(kind, choices, words, withTags),
  check: (choices) => checkBilstmSize(kind, choices),
});

export const PARSER_PRESETS: Record<ParserKind, ParserPresets> = {
  transition: {
    title: 'the transition parser',
    preset: 'fast',
    options: ['system', 'features', 'embeddingScale', 'hidden'],
    usesThreads: false,
    readsTags: true,
    student: STUDENTS.transition,
    plan: (choices, words, withTags, hasPostpositions) => {
      const plan = parserPlan(choices, words, withTags ? 'behindTagger' : 'alone');
      if (!hasPostpositions) return plan;
      return { ...plan, settings: { ...plan.settings, features: forPostpositions(plan.settings.features) } };
    },
  },
  biaffine: bilstm('biaffine'),
  labelling: bilstm('labelling'),
  pointer: bilstm('pointer'),
};

export function limitFor(kind: ParserKind): LengthLimit {
  return parsingLimit(traitsOf(PARSER_PRESETS[kind].plan({}, 1, false)).maxWords);
}

const DEFAULT_PARSERS = { fast: 'transition', paper: 'transition', accurate: 'biaffine' } as const;

/** The preset that a model with this parser, or none, records. */
export function presetOf(kind: ParserKind | undefined, { preset }: Choices): string {
  return preset === 'paper' ? preset : PARSER_PRESETS[kind ?? DEFAULT_PARSERS.fast].preset;
}

/** The kind of parser that the options and the model to adapt call for. Refuses options that do not apply to it. */
export function chooseParser(options: TrainOptions, base: Stages): ParserKind {
  const { preset, stages, threads = 1, teacher, onNote } = options;
  const kind = options.parser ?? (base.parse?.kind as ParserKind | undefined) ?? DEFAULT_PARSERS[preset ?? 'fast'];
  const conflict = conflictWith(kind, options, base);
  if (conflict) throw new FeatherparseError('INVALID_ARGUMENT', conflict);
  const own = PARSER_PRESETS[kind];
  own.check?.(options);
  const isTrained = stages?.includes('parse') ?? true;
  if (threads !== 1 && teacher === undefined && !(isTrained && own.usesThreads))
    onNote?.('Training on one thread: only the BiLSTM parsers use more.');
  if (isTrained && preset === 'fast' && own.preset !== preset)
    onNote?.(`The ${kind} parser has no fast preset, so it is trained with the ${own.preset} one.`);
  return kind;
}

function conflictWith(kind: ParserKind, options: TrainOptions, { parse }: Stages): string | undefined {
  const has = (name: keyof TrainOptions): boolean => options[name] !== undefined;
  const own = PARSER_PRESETS[kind];
  if (parse && parse.kind !== kind) return `init has a ${parse.kind} parser, which cannot become a ${kind} parser`;
  if (options.preset === 'accurate' && own.preset !== 'accurate')
    return `the accurate preset is for ${PARSER_PRESETS[DEFAULT_PARSERS.accurate].title}, not the ${kind} parser`;
  for (const other of Object.values(PARSER_PRESETS)) {
    const foreign = other.options.find((name) => has(name) && !own.options.includes(name));
    if (foreign) return `${foreign} is for ${other.title}, not the ${kind} parser; choose with parser or preset`;
  }
  if (options.stages === undefined || options.stages.includes('parse')) return undefined;
  if (options.stages.includes('tag') && addsTags(parse))
    return 'the tags of init come from its parser, so the tag stage can only be trained with the parse stage';
  const idle = own.readsTags ? undefined : own.options.find(has);
  return idle && `${idle} is for the parse stage, which stages leaves out`;
}
