import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { ioError } from '../errors.js';
import { writeWhole } from '../formats/output.js';
import { formatCsv } from './csv.js';
import { reportOf } from './report/compose.js';
import { formatHtml } from './report/html.js';
import type { Results } from './results.js';

export const RESULTS_FILE = 'results.json';
const CSV_FILE = 'results.csv';
export const REPORT_FILE = 'report.html';

export async function makeFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true }).catch((cause: unknown) => {
    throw ioError('write', folder, cause);
  });
}

/** results.json goes first, because the other two can be made again from it. */
export async function saveResults(folder: string, results: Results): Promise<void> {
  const write = (name: string, text: string): Promise<void> => writeWhole(join(folder, name), [Buffer.from(text)]);
  await write(RESULTS_FILE, `${JSON.stringify(results, null, 2)}\n`);
  await write(CSV_FILE, formatCsv(results.cells));
  await write(REPORT_FILE, formatHtml(reportOf(results)));
}
