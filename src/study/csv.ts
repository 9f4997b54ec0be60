import { type Cell, isParetoCell } from './results.js';

const FIELDS = [
  'treebank',
  'parser',
  'preset',
  'system',
  'features',
  'embeddingScale',
  'float',
  'precompute',
  'parameters',
  'las',
  'devLas',
  'p',
  'wordsPerSecond',
  'wordsPerSecondSpread',
  'tableBytes',
  'loadSeconds',
] as const satisfies (keyof Cell)[];
const PARETO_FIELDS = [
  'layers',
  'nodes',
  'devWordsPerSecond',
  'devWordsPerSecondSpread',
  'joules',
  'energySource',
  'trainSeconds',
  'trainCpuSeconds',
  'epochs',
  'resumes',
] as const satisfies (keyof Cell)[];
const PHASES = ['features', 'hidden', 'output'] as const;

/** Text that a spreadsheet would run as a formula gets an apostrophe before it. */
function field(value: string | number | boolean | null | undefined): string {
  if (typeof value !== 'string') return String(value ?? '');
  const inert = /^(\s*[=+\-@]|[\t\r\n])/.test(value) ? `'${value}` : value;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

export function formatCsv(cells: readonly Cell[]): string {
  const [fields, phases] = cells.some(isParetoCell) ? [[...FIELDS, ...PARETO_FIELDS], []] : [FIELDS, PHASES];
  const header = [...fields, ...phases.map((phase) => `${phase}Share`)];
  const rows = cells.map((cell) => [
    ...fields.map((name) => cell[name]),
    ...phases.map((phase) => cell.timeShares?.[phase]),
  ]);
  return [header, ...rows].map((row) => `${row.map(field).join(',')}\n`).join('');
}
