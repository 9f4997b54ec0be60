import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import { FeatherparseError, ioError } from '../../core/errors.js';
import { writeWhole } from '../../node/files/output.js';
import { reportOf } from '../report/compose.js';
import { formatHtml } from '../report/html.js';
import { formatCsv } from './csv.js';
import { isParetoCell, RESULTS, RESULTS_VERSION, type Results } from './schema.js';

const VERSIONED = v.pipe(v.string(), v.parseJson(), v.looseObject({ version: v.number() }));

export async function makeFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true }).catch((cause: NodeJS.ErrnoException) => {
    throw ioError('write', folder, cause.code === 'EEXIST' ? 'it is not a folder' : cause);
  });
}

/** Undefined if there is no such file. Fields that a later release has added are kept. */
export async function readResults(file: string): Promise<Results | undefined> {
  const text = await readFile(file, 'utf8').catch((cause: NodeJS.ErrnoException) => {
    if (cause.code !== 'ENOENT' && cause.code !== 'ENOTDIR') throw ioError('read', file, cause);
  });
  if (text === undefined) return undefined;
  const refusal = (reason: string): FeatherparseError =>
    new FeatherparseError('INVALID_DATA', `${reason}, or choose another folder`, { file });
  const { success, output: content } = v.safeParse(VERSIONED, text);
  if (!success) throw refusal("these are not a study's results; move the file");
  if (content.version > RESULTS_VERSION) {
    throw refusal(`the results have version ${content.version}, newer than ${RESULTS_VERSION}; upgrade featherparse`);
  }
  const results = content as Results;
  const [issue] = v.safeParse(RESULTS, results).issues ?? [];
  if (issue || (results.study === 'pareto' && !results.cells.every(isParetoCell))) {
    throw refusal(`the field "${issue?.path?.[0].key ?? 'cells'}" is damaged; move the file`);
  }
  return results;
}

/** A study's output folder. It takes no lock, which a kill would leave behind, but notices another study's writes. */
export class ResultsFolder {
  readonly resultsFile: string;
  readonly reportFile: string;
  /** As this study last read or wrote them. */
  private known: Results | undefined;

  constructor(private readonly path: string) {
    this.resultsFile = join(path, 'results.json');
    this.reportFile = join(path, 'report.html');
  }

  async read(): Promise<Results | undefined> {
    this.known = await readResults(this.resultsFile);
    return this.known;
  }

  /** results.json goes first, because the other two can be made again from it. */
  async save(results: Results): Promise<void> {
    const html = formatHtml(reportOf(results));
    const current = await readResults(this.resultsFile);
    if (current && ![this.known, results].some((own) => JSON.stringify(own) === JSON.stringify(current))) {
      const reason =
        'something else has changed the results, perhaps another study; run this again when that has ended';
      throw new FeatherparseError('IO_FAILED', reason, { file: this.resultsFile });
    }
    await writeWhole(this.resultsFile, [Buffer.from(`${JSON.stringify(results, null, 2)}\n`)], { durable: true });
    this.known = results;
    await writeWhole(join(this.path, 'results.csv'), [Buffer.from(formatCsv(results.cells))]);
    await writeWhole(this.reportFile, [Buffer.from(html)]);
  }
}
