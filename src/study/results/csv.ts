import { stringify } from 'csv-stringify/sync';
import { CELL, type Cell, isParetoCell, PARETO_FIGURES } from './schema.js';

const ONLY_IN_JSON = ['model', 'wordsPerSecondRuns', 'timeShares', 'trainedOn'];
const [CELL_COLUMNS, PARETO_COLUMNS] = [CELL, PARETO_FIGURES].map(({ entries }) =>
  Object.keys(entries).filter((name) => !ONLY_IN_JSON.includes(name)),
);
const SHARES = ['features', 'hidden', 'output'].map((phase) => ({
  key: `timeShares.${phase}`,
  header: `${phase}Share`,
}));

/** Text that a spreadsheet would run as a formula, even after spaces, gets an apostrophe before it. */
export function formatCsv(cells: Cell[]): string {
  const common = CELL_COLUMNS.filter((name) => !PARETO_COLUMNS.includes(name));
  return stringify(cells, {
    header: true,
    columns: [...common, ...(cells.some(isParetoCell) ? PARETO_COLUMNS : SHARES)],
    cast: { boolean: String, string: (text) => text.replace(/^(?=\s*[=+\-@]|[\t\r\n])/, "'") },
    quoted_match: /[;\t\r]/,
  });
}
