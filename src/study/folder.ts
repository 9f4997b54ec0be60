import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { FeatherparseError, ioError } from '../core/errors.js';
import { writeWhole } from '../node/files/output.js';
import { formatCsv } from './csv.js';
import { reportOf } from './report/compose.js';
import { formatHtml } from './report/html.js';
import type { Results } from './results.js';
import { readResults } from './results-file.js';

export async function makeFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true }).catch((cause: NodeJS.ErrnoException) => {
    throw ioError('write', folder, cause.code === 'EEXIST' ? 'it is not a folder' : cause);
  });
}

function textOf(results: Results): string {
  return `${JSON.stringify(results, null, 2)}\n`;
}

/** A study's output folder. It takes no lock, which a kill would leave behind, but notices another study's writes. */
export class ResultsFolder {
  readonly resultsFile: string;
  readonly reportFile: string;
  /** results.json as this study last read or wrote it. */
  private known: string | undefined;

  constructor(private readonly path: string) {
    this.resultsFile = join(path, 'results.json');
    this.reportFile = join(path, 'report.html');
  }

  async read(): Promise<Results | undefined> {
    const results = await readResults(this.resultsFile);
    this.known = results && textOf(results);
    return results;
  }

  /** results.json goes first, because the other two can be made again from it. */
  async save(results: Results): Promise<void> {
    const write = (file: string, text: string): Promise<void> => writeWhole(file, [Buffer.from(text)]);
    const [json, html] = [textOf(results), formatHtml(reportOf(results))];
    const current = await readResults(this.resultsFile);
    if (current && ![this.known, json].includes(textOf(current))) {
      const reason =
        'something else has changed the results, perhaps another study; run this again when that has ended';
      throw new FeatherparseError('IO_FAILED', reason, { file: this.resultsFile });
    }
    await writeWhole(this.resultsFile, [Buffer.from(json)], { durable: true });
    this.known = json;
    await write(join(this.path, 'results.csv'), formatCsv(results.cells));
    await write(this.reportFile, html);
  }
}
