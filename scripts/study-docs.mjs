// Prints a study's results as Markdown for bench/reports/, and saves its plots in FOLDER/plots/. It needs Chromium.
// For `lighter` it adds the paper's figures, and exits with 1 if a column of Table 2 falls too far below them.
// For `pareto` it adds the paper's LAS on the treebanks that it shares.
// Usage, after a build: node scripts/study-docs.mjs RESULTS FOLDER, where RESULTS is results.json or its folder
import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { mean } from 'simple-statistics';
import { sizeLabel, TABLE_COLUMNS, TABLES } from '../dist/study/grids.js';
import { CellIndex, isLarge, LARGE_TREEBANK_WORDS } from '../dist/study/report/cell-index.js';
import { reportOf } from '../dist/study/report/compose.js';
import { decimal, plural, signed } from '../dist/study/report/figures.js';
import { formatHtml } from '../dist/study/report/html.js';
import { columnLabel, TABLE_TITLES } from '../dist/study/report/lighter.js';
import { readResults } from '../dist/study/results/folder.js';
import { launchChromium } from './chromium.mjs';

const TOLERATED_SHORTFALL = 0.7;
const PAPER = JSON.parse(readFileSync(new URL('paper-2018.json', import.meta.url), 'utf8')).las;
const PAPER_2021 = JSON.parse(readFileSync(new URL('paper-2021.json', import.meta.url), 'utf8'));

function markdownTable(header, rows, nameColumns = 1) {
  const line = (cells) => `| ${cells.map((cell) => cell.replace(/[|\\<]/g, '\\$&')).join(' | ')} |`;
  const rule = `|${header.map((_, column) => (column < nameColumns ? '---' : '--:')).join('|')}|`;
  return [line(header), rule, ...rows.map(line)].join('\n');
}

/** Markdown has no spanning headings, so the columns under one share a cell. */
function reportTable({ groups, columns, nameColumns, rows, summary = [] }) {
  const spans = groups ?? columns.map(() => ({ label: '', span: 1 }));
  const merged = (texts) => {
    const rest = [...texts];
    return spans.map(({ span }) => rest.splice(0, span).join(' / '));
  };
  const header = merged(columns).map((names, i) => (spans[i].label ? `${spans[i].label}: ${names}` : names));
  const texts = (row) => merged(row.map(({ text, mark }) => (mark ? `${text} ${mark}` : text)));
  const bold = (row) => texts(row).map((text) => `**${text}**`);
  return markdownTable(header, [...rows.map(texts), ...summary.map(bold)], nameColumns);
}

function besidePaper(index, table) {
  const variants = TABLE_COLUMNS[table];
  const treebanks = index.having(...variants).where(({ name }) => Object.hasOwn(PAPER[table], name));
  if (treebanks.size === 0) return [];
  const pairs = (over) =>
    variants.map((variant, column) => ({
      ours: over.mean(variant, 'las'),
      paper: mean(over.treebanks.map(({ name }) => PAPER[table][name][column])),
    }));
  const row = (name, over) => [
    name,
    ...pairs(over).map(({ ours, paper }) => `${decimal(ours, 2)} (${decimal(paper, 2)})`),
  ];
  const rows = [
    ...treebanks.singles().map((one) => row(one.name, one)),
    row(`**Average of ${treebanks.size}**`, treebanks),
  ];
  const verdict = [];
  const large = treebanks.where(isLarge);
  if (large.size > 0) {
    const gaps = pairs(large).map(({ ours, paper }) => ours - paper);
    const scope = `${plural(large.size, 'treebank')} with ${decimal(LARGE_TREEBANK_WORDS)}+ training words`;
    rows.push(row(`**Average of ${scope}**`, large), [
      '**Ours less the paper’s**',
      ...gaps.map((gap) => signed(gap, 2)),
    ]);
    if (table === 2) verdict.push(judge(Math.min(...gaps), scope));
  }
  const header = ['Treebank', ...variants.map((variant) => columnLabel(table, variant))];
  return ["LAS here, with the paper's in brackets:", markdownTable(header, rows), ...verdict];
}

function beside2021({ cells, settings }) {
  const rows = cells.flatMap((cell) => {
    const paper = Object.hasOwn(PAPER_2021.las, cell.treebank) && PAPER_2021.las[cell.treebank][cell.parser];
    const at = PAPER_2021.sizes.indexOf(sizeLabel(cell));
    if (!paper || at < 0) return [];
    const figures = (ours, theirs) => [decimal(ours, 2), decimal(theirs, 2), signed(ours - theirs, 2)];
    const scores = [...figures(cell.devLas, paper.dev[at]), ...figures(cell.las, paper.test[at])];
    return [[cell.treebank, cell.parser, sizeLabel(cell), ...scores]];
  });
  if (rows.length === 0) return [];
  const scores = ['Dev', 'Test'].flatMap((split) => [`${split} LAS`, 'The paper', 'Difference']);
  return [
    '## Beside the paper',
    `The paper's parsers had fastText vectors${settings.vectors ? '' : ', which these lack,'} and up to 200 epochs.`,
    markdownTable(['Treebank', 'Parser', 'Size', ...scores], rows, 3),
  ];
}

function judge(worst, scope) {
  const holds = worst >= -TOLERATED_SHORTFALL;
  const verdict =
    `Over the ${scope}, ${holds ? 'no' : 'a'} column's mean is more than ${TOLERATED_SHORTFALL} below the paper's; ` +
    `the worst difference is ${signed(worst, 2)}.`;
  console.error(verdict);
  if (!holds) process.exitCode = 1;
  return verdict;
}

/** Gives a Markdown image for each section that has charts. */
async function savePlots(report, study, folder) {
  mkdirSync(join(folder, 'plots'), { recursive: true });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.setContent(formatHtml(report));
    await page.addStyleTag({ content: '.charts { width: max-content; max-width: 1160px; padding: 8px; }' });
    const images = new Map();
    for (const [position, section] of report.sections.filter(({ charts }) => charts).entries()) {
      const file = `plots/${study}-${section.heading.toLowerCase().replace(/\W+/g, '-')}.png`;
      await page
        .locator('.charts')
        .nth(position)
        .screenshot({ path: join(folder, file) });
      images.set(section, `![${section.heading}](${file})`);
    }
    return images;
  } finally {
    await browser.close();
  }
}

const [source, folder] = process.argv.slice(2);
const isFolder = folder && statSync(source, { throwIfNoEntry: false })?.isDirectory();
const results = folder && (await readResults(isFolder ? join(source, 'results.json') : source));
if (!results) {
  console.error('Usage: node scripts/study-docs.mjs RESULTS FOLDER, where the first is results.json or its folder');
  process.exit(2);
}
const report = reportOf(results);
const index = CellIndex.of(results);
const images = await savePlots(report, results.study, folder);
const { headline, findings, basis } = report.answer;
const blocks = [
  `# ${report.title}`,
  `**${headline}**`,
  findings.map(({ subject, figure, detail }) => `- ${subject}: **${figure}**. ${detail}`).join('\n'),
  basis,
  ...report.warnings,
  ...report.sections.flatMap((section) => [
    `## ${section.heading}`,
    ...section.notes,
    images.get(section),
    section.table && reportTable(section.table),
    ...TABLES.filter((table) => TABLE_TITLES[table] === section.heading).flatMap((table) => besidePaper(index, table)),
  ]),
  ...(results.study === 'pareto' ? beside2021(results) : []),
];
console.log(blocks.filter(Boolean).join('\n\n'));
