// Trains the stages of a course in order, each in one or more passes.
import { type Batch, sentenceCount, wordCount } from '../core/batch/batch.js';
import { Column } from '../core/batch/columns.js';
import { withGivenTrees } from '../core/batch/trees.js';
import { host } from '../core/host.js';
import { addsTags, type StageName, type Stages } from '../core/model/model.js';
import type { Weights } from '../core/native.js';
import { threadCount } from '../node/threads/threads.js';
import type { Course } from './course.js';
import { batchOf, hasAny, rankedFormCounts, retagged, selectSentences } from './data/corpus.js';
import { withOwnTags } from './data/own-tags.js';
import { type Piece, type Silver, sampleOf, unpacked } from './data/silver.js';
import { withoutTellingLabels } from './data/telling-labels.js';
import { runPass, type Watch } from './loop/epochs.js';
import { TASKS } from './loop/tasks.js';
import { addsLists, inParts, watchOf } from './options.js';
import { staysNear } from './presets/adapting.js';
import { distillingPlans, formLimit, LESSONS, STUDENTS, type Student } from './presets/distilling.js';
import { PARSER_PRESETS } from './presets/parsers.js';
import type { ParserKind, Plan, Stage } from './presets/plan.js';

const FOLDS = 5;

interface Material {
  readonly start?: Stage;
  readonly gold: Batch;
  /** Without it, the last epoch is kept. */
  readonly dev?: Batch;
  /** The same words with predicted tags, which a parser learns from too and is scored on. */
  readonly retaggedGold?: Batch;
  readonly retaggedDev?: Batch;
  /** Where `gold` repeats and recombines data: that data, once. Only this tells which words are too rare to store. */
  readonly sources?: Batch;
}

type Data = { readonly train: Batch; readonly dev?: Batch };

interface Trained {
  /** Only the one that was trained. */
  readonly stages: Stages;
  readonly epochs: number;
}

/** Stages of the base train on from where they are, or are kept if they have no plan. `epochs` are the parser's. */
export async function trainStages(course: Course, { train: gold, dev }: Data = course.data.corpora): Promise<Trained> {
  const { plans, base } = course;
  let { segment, tag, parse } = base?.stages ?? {};
  let epochs = 0;
  if (plans.segment)
    ({ segment } = (await pass(course, 'segment', plans.segment, { start: segment, gold, dev })).stages);
  if (plans.tag) ({ tag } = (await trainTagger(course, plans.tag, { start: tag, gold, dev })).stages);
  if (plans.parse) {
    const trained = await trainParser(course, plans.parse, { start: parse, gold, dev }, { tag });
    [parse, epochs] = [withRules(course, trained.stages.parse as Stage, gold), trained.epochs];
    if (addsTags(parse)) tag = undefined;
  }
  return { stages: { ...(segment && { segment }), ...(tag && { tag }), ...(parse && { parse }) }, epochs };
}

/**
 * They come from the gold trees alone, never from a teacher's. A paper's parser gets none. One that stays near its
 * start gets no list that it lacked, because what holds in the new data need not hold in the old.
 */
function withRules({ options, base, plans }: Course, parse: Stage, gold: Batch): Stage {
  if (options.preset === 'paper') return parse;
  const before = { vocabularies: base?.stages.parse?.vocabularies ?? {}, tensors: {} };
  const { vocabularies } = host.native().findRules(withGivenTrees(gold), before);
  const isNear = staysNear(plans.parse?.blend);
  const lists = Object.entries(vocabularies).filter(([name]) => !isNear || before.vocabularies[name]?.length);
  return { ...parse, vocabularies: { ...parse.vocabularies, ...Object.fromEntries(lists) } };
}

async function pass(
  { options, extras, checkpoints }: Course,
  name: StageName,
  { kind, settings, recipe, schedule, blend }: Plan,
  { start, gold, dev, retaggedGold = gold, retaggedDev, sources }: Material,
  watch: Watch = watchOf(options, name),
): Promise<Trained> {
  // A network that stays near its start could not make up for a list that the new data would drop.
  const kept = staysNear(blend) ? start?.vocabularies : {};
  const stagesOf = ({ vocabularies, tensors }: Weights): Stages => ({
    [name]: { kind, settings, vocabularies: { ...kept, ...vocabularies }, tensors },
  });
  const { fields, size } = TASKS[name].examples(gold);
  const scoreOf = dev && TASKS[name].scorer(dev, retaggedDev ?? dev);
  const threads = await threadCount(options.threads);
  const job = { kind, settings, recipe, start, sources, threads, retagged: retaggedGold, ...fields, ...extras[name] };
  const score = scoreOf && ((weights: Weights): number => scoreOf(stagesOf(weights)));
  const anchor = start && blend ? { start, blend, mayStay: !addsLists(options) } : undefined;
  const { best, epochs } = await runPass({ job, schedule, size, anchor, score, checkpoints, ...watch });
  return { stages: stagesOf(best), epochs };
}

function trainTagger(course: Course, plan: Plan, material: Material): Promise<Trained> {
  const { silver } = course;
  return silver ? distil(course, 'tag', plan, STUDENTS.tagger, material, silver) : pass(course, 'tag', plan, material);
}

async function trainParser(course: Course, plan: Plan, given: Material, tagger: Stages): Promise<Trained> {
  const { options, silver, isBehindTagger } = course;
  const { start, dev } = given;
  const retag = (batch: Batch): Batch => (isBehindTagger ? retagged(tagger, batch) : batch);
  const gold = start && addsTags(start) ? withOwnTags(given.gold, start) : given.gold;
  const retaggedGold = (await jackknife(course, gold)) ?? retag(gold);
  const material = { ...given, gold, retaggedGold, retaggedDev: dev && retag(dev) };
  if (!silver) return pass(course, 'parse', plan, material);
  const { student } = PARSER_PRESETS[plan.kind as ParserKind];
  if (student.startsOnGold) options.onNote?.('The parser learns from the gold data.');
  const first = student.startsOnGold ? await pass(course, 'parse', plan, material) : undefined;
  const own = { ...material, start: first?.stages.parse };
  const taught = await distil(course, 'parse', plan, student, own, silver, isBehindTagger ? retag : undefined);
  return { ...taught, epochs: (first?.epochs ?? 0) + taught.epochs };
}

/**
 * Tags each fifth of the data with a tagger trained on the rest, so that its errors are like those on new text. A
 * fifth is one stretch, which keeps a document's words unknown to its tagger. Undefined if there is too little data.
 */
async function jackknife(course: Course, train: Batch): Promise<Batch | undefined> {
  const { options, base, plans } = course;
  const count = sentenceCount(train);
  if (!plans.jackknife || count < FOLDS) return undefined;
  const whole = watchOf(options, 'jackknife');
  const report = inParts(whole, FOLDS);
  const pieces: Uint8Array[] = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    const isHeld = (sentence: number): boolean => Math.floor((sentence * FOLDS) / count) === fold;
    const gold = selectSentences(train, (sentence) => !isHeld(sentence));
    if (!hasAny(gold, Column.upos)) return undefined;
    const onProgress: Watch['onProgress'] = (progress) => report(fold, progress);
    const material = { start: base?.stages.tag, gold };
    const { stages } = await pass(course, 'tag', plans.jackknife, material, { ...whole, onProgress });
    pieces.push(retagged(stages, selectSentences(train, isHeld)).bytes);
  }
  return batchOf(pieces);
}

/** Passes over each part of the silver data with the gold data, then one over mostly gold data. */
async function distil(
  course: Course,
  name: 'tag' | 'parse',
  plan: Plan,
  student: Student,
  material: Material,
  { pieces, words }: Silver,
  retag?: (batch: Batch) => Batch,
): Promise<Trained> {
  const { gold, retaggedGold = gold } = material;
  const parts = Math.ceil(words / LESSONS.partWords);
  const mixOf = (chosen: readonly Piece[]): Material => {
    const silver = withoutTellingLabels(batchOf(chosen.map(unpacked)));
    const mixed = (own: Batch, other: Batch): Batch =>
      batchOf([...Array<Uint8Array>(LESSONS.goldRepeats).fill(own.bytes), other.bytes]);
    const sources = batchOf([gold.bytes, ...chosen.filter(({ isAltered }) => !isAltered).map(unpacked)]);
    return {
      ...material,
      gold: mixed(gold, silver),
      retaggedGold: retag && mixed(retaggedGold, retag(silver)),
      sources,
    };
  };
  const partFor = (turn: number): Material => mixOf(pieces.filter((_, i) => i % parts === turn % parts));
  let first: Material | undefined = partFor(0);
  const mix = { words: wordCount(first.gold), formCounts: rankedFormCounts(first.gold), parts };
  const maxForms = Math.min(student.maxForms, formLimit(name, course.options));
  const { teaching, finishing } = distillingPlans({ ...student, maxForms }, plan, mix, course.options.epochs);

  let trained: Trained = { stages: { [name]: material.start }, epochs: 0 };
  const learn = async (own: Plan, data: Material, source: string): Promise<void> => {
    course.options.onNote?.(`The ${name === 'tag' ? 'tagger' : 'parser'} learns from ${source}.`);
    const { stages, epochs } = await pass(course, name, own, { ...data, start: trained.stages[name] });
    trained = { stages, epochs: trained.epochs + epochs };
  };
  for (const [turn, own] of teaching.entries()) {
    const place = parts > 1 ? `, ${turn + 1} of ${teaching.length}` : '';
    await learn(own, first ?? partFor(turn), `the silver and the gold data${place}`);
    first = undefined;
  }
  await learn(finishing, mixOf(sampleOf(pieces, LESSONS.finishingShare * wordCount(gold))), 'mostly gold data');
  return trained;
}
