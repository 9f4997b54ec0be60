// Settles all that decides a model before any of it is trained.
import { wordCount } from '../core/batch/batch.js';
import { Column } from '../core/batch/columns.js';
import { addsTags, type Model, type StageName } from '../core/model/model.js';
import { encodeModel } from '../core/model/model-file.js';
import { hasAny, hasPostpositions, rankedFormCounts } from './data/corpus.js';
import { type Extras, readExtras } from './data/extras.js';
import type { PreparedData } from './data/prepare.js';
import type { Silver } from './data/silver.js';
import { Checkpoints, checkpointPath, digestOf, type Fingerprint } from './loop/checkpoint.js';
import type { TrainOptions } from './options.js';
import { adapted, staysNear } from './presets/adapting.js';
import { formLimit, leastCountFor } from './presets/distilling.js';
import { foldPlan, segmenterPlan, taggerPlan } from './presets/feed-forward.js';
import { PARSER_PRESETS } from './presets/parsers.js';
import type { ParserKind, Plan } from './presets/plan.js';

interface Sources {
  readonly options: TrainOptions;
  readonly data: PreparedData;
  /** The model to adapt. */
  readonly base?: Model;
  readonly silver?: Silver;
}

export interface Course extends Sources {
  /** Of the stages to train, and of the taggers that give the parser realistic tags. */
  readonly plans: Partial<Record<StageName | 'jackknife', Plan>>;
  /** Whether the parser learns from the tagger's tags as well as the data's. */
  readonly isBehindTagger: boolean;
  readonly extras: Extras;
  readonly checkpoints?: Checkpoints;
}

export async function planCourse(kind: ParserKind, sources: Sources): Promise<Course> {
  const { options, data, base } = sources;
  const { train } = data.corpora;
  const words = wordCount(train);
  const start = base?.stages ?? {};
  const wants = (stage: StageName): boolean => data.stages.includes(stage);
  const { readsTags, plan } = PARSER_PRESETS[kind];

  const keptTaggerServes = start.tag !== undefined && !hasAny(train, Column.upos);
  const isBehindTagger = readsTags && wants('parse') && (wants('tag') || keptTaggerServes);
  const plans: Course['plans'] = {};
  const adapt = (stage: StageName, own: Plan): Plan => {
    const isLimited = stage !== 'segment' && options.maxForms !== undefined;
    const leastCount = isLimited
      ? leastCountFor(own, rankedFormCounts(train), formLimit(stage, options))
      : own.recipe.leastCount;
    return adapted({ ...own, recipe: { ...own.recipe, leastCount } }, start[stage], options, words);
  };
  if (wants('segment')) plans.segment = adapt('segment', segmenterPlan(options, words));
  if (wants('parse'))
    plans.parse = adapt('parse', plan(options, words, isBehindTagger || wants('tag'), hasPostpositions(train)));
  if (wants('tag') && !addsTags(plans.parse)) plans.tag = adapt('tag', taggerPlan(options, words));
  // A tagger that stays near its start has hardly learned the data by heart, so its own errors are realistic.
  if (plans.tag && isBehindTagger && !staysNear(plans.tag.blend))
    plans.jackknife = adapt('tag', foldPlan(options, words));

  const course = { ...sources, plans, isBehindTagger, extras: await readExtras(options, train, plans) };
  const path = checkpointPath(options.output);
  if (path === undefined) {
    if (options.resume) options.onNote?.('No checkpoint to resume from: starting afresh.');
    return course;
  }
  const checkpoints = new Checkpoints(path, fingerprintOf(course), options.onNote);
  if (options.resume) await checkpoints.resume();
  return { ...course, checkpoints };
}

function fingerprintOf({ options, data, base, silver, plans, extras }: Course): Fingerprint {
  const each = (part: (plan: Plan) => unknown): string => hashOf(Object.values(plans).map(part));
  const fields = Object.entries(extras).flatMap(([stage, own]) =>
    Object.entries(own).map(([name, value]) => [`its ${name} for the ${stage} stage`, hashOf(value)]),
  );
  return {
    'its training data': hashOf(data.corpora.train.bytes),
    'its dev data': hashOf(data.corpora.dev.bytes),
    'the model that it adapts': hashOf(base && encodeModel(base)),
    'its stages': data.stages.join(),
    'its parser': plans.parse?.kind ?? '',
    'its seed': each(({ recipe }) => recipe.seed),
    // What only says when to stop a pass that can be resumed may change: the patience, and epochs that nothing follows.
    'its epochs': each(({ schedule }) => (schedule.decay === 'linear' || schedule.sliceWords) && options.epochs),
    'its blend': each(({ blend }) => blend),
    'its preset': each(({ recipe, schedule }) => [recipe, { ...schedule, epochs: 0, patience: 0 }]),
    'its layers, nodes or features': each(({ settings }) => settings),
    'its silver data, teacher or unlabelled text': hashOf(silver?.pieces),
    'its limit on forms': hashOf(options.maxForms),
    ...Object.fromEntries(fields),
  };
}

/** Of plain data, which may hold typed arrays. */
function hashOf(value: unknown): string {
  function replacer(this: Record<string, unknown>, key: string, item: unknown): unknown {
    return ArrayBuffer.isView(this[key]) ? hashOf(this[key]) : item;
  }
  const bytes = ArrayBuffer.isView(value) ? (value as Uint8Array) : JSON.stringify([value], replacer);
  return digestOf(bytes).toString('hex');
}
