import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { FeatherparseError, ioError } from '../core/errors.js';
import { RaplCounters } from '../measure/rapl.js';
import { packageRoot } from '../node/addon.js';
import { checkWritable } from '../node/files/output.js';
import { threadCount } from '../node/threads/threads.js';
import { DEFAULT_SEED } from '../training/presets/plan.js';
import { readVectorRows } from '../training/vectors/vector-file.js';
import { isPaperParser, lighterGrid, paretoGrid, precomputeGrid } from './grids.js';
import { measureCells } from './measure.js';
import { ModelStore } from './models/store.js';
import { trainModels } from './models/train-models.js';
import { checkStudyOptions, type StudyOptions } from './options.js';
import { planWork, type Work } from './plan.js';
import { ProgressMeter } from './progress.js';
import { reportOf } from './report/compose.js';
import { plural } from './report/figures.js';
import type { Answer } from './report/report.js';
import { makeFolder, ResultsFolder } from './results/folder.js';
import { thisMachine } from './results/machine.js';
import { carryOver, withFailure, withTreebank } from './results/merge.js';
import { type Failure, RESULTS_VERSION, type Results, type Variant } from './results/schema.js';
import { failureOf, nameFolders, openSubject } from './subject.js';

const DEFAULT_RUN_SECONDS = 0.1;

export interface StudyOutcome {
  readonly answer: Answer;
  readonly reportFile: string;
  /** The treebanks that failed in this call. */
  readonly failed: readonly string[];
}

/** Trains what is missing, measures what is unfinished, and writes the results after each treebank. */
export async function runStudy(options: StudyOptions): Promise<StudyOutcome> {
  checkStudyOptions(options);
  const { study, output, seed = DEFAULT_SEED, epochs = null, watts } = options;
  const folders = nameFolders(options.treebanks);
  const vectors = options.vectors === undefined ? undefined : await describeVectors(options.vectors);
  const fresh: Results = {
    version: RESULTS_VERSION,
    study,
    machine: thisMachine(),
    settings: { seed, epochs, vectors, watts },
    treebanks: [],
    failures: [],
    cells: [],
  };
  const saved = new ResultsFolder(output);
  const earlier = (await saved.read()) ?? fresh;
  const results = carryOver(earlier, fresh, options.retime ? [...folders.keys()] : [], saved.resultsFile);
  return new StudyRun(options, saved, results).run(folders, earlier);
}

/** Tells a file of vectors from others by its content. Results get shared, so it is named without its folders. */
async function describeVectors(file: string): Promise<Results['settings']['vectors']> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(file), hash).catch((cause) => Promise.reject(ioError('read', file, cause)));
  return { name: basename(file), hash: hash.digest('hex') };
}

class StudyRun {
  private readonly store: ModelStore;
  private readonly failed = new Set<string>();

  constructor(
    private readonly options: StudyOptions,
    private readonly saved: ResultsFolder,
    private results: Results,
  ) {
    this.store = new ModelStore(options.models ?? join(options.output, 'models'), results.settings);
  }

  async run(folders: ReadonlyMap<string, string>, earlier: Results): Promise<StudyOutcome> {
    await makeFolder(this.options.output);
    const works = await this.plan(folders, earlier);
    if (this.failed.size > 0 && this.results.cells.length < earlier.cells.length) {
      const reason = "another machine's results are replaced only when all of their treebanks can be timed";
      throw new FeatherparseError('INVALID_DATA', reason, { file: this.saved.resultsFile });
    }
    await this.saved.save(this.results);
    await this.train(works);
    const unmeasured = works.filter((work) => work.toMeasure.length > 0 && !this.failed.has(work.subject.facts.name));
    if (!this.options.trainOnly) await this.measure(unmeasured);
    else if (unmeasured.length > 0)
      this.options.onNote?.('The models are kept. Run this again without --train-only to time them.');
    await this.saved.save(this.results);
    return { answer: reportOf(this.results).answer, reportFile: this.saved.reportFile, failed: [...this.failed] };
  }

  private async plan(folders: ReadonlyMap<string, string>, earlier: Results): Promise<Work[]> {
    const { retime, onNote } = this.options;
    const grid = gridOf(this.options);
    const works: Work[] = [];
    for (const [name, folder] of folders) {
      await this.attempt(name, async () => {
        const subject = await openSubject(folder, retime ? [] : grid);
        const work = await planWork(subject, { grid, earlier, store: this.store, retime });
        if (work.stale) onNote?.(`${name}: the data has changed, so its cells will be replaced.`);
        this.results = withFailure(this.results, name);
        works.push(work);
      });
    }
    return works;
  }

  private async train(works: readonly Work[]): Promise<void> {
    const { study, vectors, threads: wanted = 'auto', onNote, onProgress } = this.options;
    const jobs = works.flatMap(({ subject, toTrain }) => toTrain.map((model) => ({ subject, model })));
    const metered = study === 'pareto' && RaplCounters.open() !== undefined;
    const threads = Math.min(jobs.length, metered ? 1 : await threadCount(wanted));
    onNote?.(describePlan(works, jobs.length, threads));
    if (jobs.length === 0) return;
    const { watts } = this.results.settings;
    if (metered) onNote?.('Energy is read from counters for the whole machine: keep it idle while the models train.');
    else if (watts) onNote?.(`No energy counters can be read, so energy is estimated as CPU time × ${watts} W.`);
    await makeFolder(this.store.folder);
    checkWritable(this.store.pathOf(jobs[0].subject.facts, jobs[0].model));
    if (vectors && jobs.some(({ model }) => isPaperParser(model))) await readVectorRows(vectors, () => {});
    const onFailure = (failure: Failure): void => this.fail(failure);
    await trainModels(jobs, { store: this.store, threads, vectors, watts, onProgress, onFailure });
  }

  private async measure(works: readonly Work[]): Promise<void> {
    const { study, runSeconds = DEFAULT_RUN_SECONDS, onProgress } = this.options;
    const { version } = require(join(packageRoot, 'package.json')) as { version: string };
    const context = { study, settings: this.results.settings, store: this.store, runSeconds };
    const meter = new ProgressMeter('timing', works, (work) => work.toMeasure.length, onProgress);
    for (const work of works) {
      const { subject, toMeasure } = work;
      const onDone = (done: number): void => meter.advance(work, done);
      await this.attempt(subject.facts.name, async () => {
        const { cells, pinned } = await measureCells(subject, toMeasure, { ...context, onDone });
        const timing = { date: new Date().toISOString(), featherparse: version, runSeconds, pinned };
        this.results = withTreebank(this.results, { ...subject.facts, timing }, cells);
      });
      await this.saved.save(this.results);
      if (this.failed.has(subject.facts.name)) meter.drop(work);
      else meter.advance(work, 1, `${subject.facts.name}, ${plural(toMeasure.length, 'cell')}`);
    }
  }

  /** What is wrong with one treebank does not stop the others. */
  private async attempt(treebank: string, step: () => Promise<void>): Promise<void> {
    try {
      await step();
    } catch (error) {
      if (!(error instanceof FeatherparseError)) throw error;
      this.fail(failureOf(treebank, error));
    }
  }

  private fail(failure: Failure): void {
    if (this.failed.has(failure.treebank)) return;
    this.failed.add(failure.treebank);
    this.results = withFailure(this.results, failure.treebank, failure);
    this.options.onNote?.(`Skipping ${failure.treebank}: ${failure.message}`);
  }
}

function gridOf(options: StudyOptions): Variant[] {
  if (options.study === 'pareto') return paretoGrid(options);
  return options.study === 'lighter' ? lighterGrid(options.tables) : precomputeGrid(options.preset);
}

function describePlan(works: readonly Work[], models: number, threads: number): string {
  const cells = works.flatMap((work) => work.toMeasure).length;
  const finished = works.filter((work) => work.toMeasure.length === 0).length;
  const training = `${plural(models, 'model')} to train${threads > 0 ? ` on ${plural(threads, 'thread')}` : ''}`;
  const timing = `${plural(cells, 'cell')} to time for ${plural(works.length - finished, 'treebank')}`;
  return `${training}, ${timing}${finished > 0 ? `, ${plural(finished, 'treebank')} already finished` : ''}.`;
}
