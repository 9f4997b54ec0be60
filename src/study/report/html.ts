import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { escapeMarkup as escaped } from '../../core/render/escape.js';
import { packageRoot } from '../../node/addon.js';
import type { Chart } from './chart.js';
import type { Answer, Entry, Report, Section, Table } from './report.js';
import { STYLE } from './style.js';

/** Made by scripts/bundle-plots.mjs. */
const PLOTS_SCRIPT = join(packageRoot, 'dist', 'study', 'report', 'plots.js');

const TONES: Record<string, string> = { '++': 'gain', '+': 'unsure', '−': 'unsure', '−−': 'loss' };

function each<T>(items: readonly T[] | undefined, format: (item: T, position: number) => string): string {
  return (items ?? []).map(format).join('');
}

function note(text: string): string {
  return `<p class="note">${escaped(text)}</p>\n`;
}

function answerHtml({ headline, findings, basis }: Answer): string {
  const cards = each(findings, ({ subject, figure, detail }) => {
    const content = `${escaped(subject)}<strong>${escaped(figure)}</strong><small>${escaped(detail)}</small>`;
    return `<div class="finding">${content}</div>\n`;
  });
  return `<p class="headline">${escaped(headline)}</p>\n<div class="findings">\n${cards}</div>\n${note(basis)}`;
}

function chartHtml(chart: Chart): string {
  const data = JSON.stringify(chart).replaceAll('<', '\\u003c');
  const caption = `<figcaption>${escaped(chart.title)}</figcaption>`;
  return `<figure class="chart">${caption}<script type="application/json">${data}</script></figure>\n`;
}

function tableHtml({ groups, columns, nameColumns, rows, summary }: Table): string {
  const entry = ({ text, mark }: Entry, column: number): string => {
    if (column < nameColumns) return `<td class="name">${escaped(text)}</td>`;
    return mark ? `<td class="${TONES[mark]}">${escaped(text)}<sup>${mark}</sup></td>` : `<td>${escaped(text)}</td>`;
  };
  const row = (entries: readonly Entry[]): string => `<tr>${each(entries, entry)}</tr>\n`;
  const spans = each(groups, ({ label, span }) => `<th colspan="${span}">${escaped(label)}</th>`);
  const names = each(
    columns,
    (name, column) => `<th${column < nameColumns ? ' class="name"' : ''}>${escaped(name)}</th>`,
  );
  return `<div class="scroll"><table>
<thead>${spans && `<tr>${spans}</tr>`}<tr>${names}</tr></thead>
<tbody>\n${each(rows, row)}</tbody>
<tfoot>${each(summary, row)}</tfoot>
</table></div>\n`;
}

function sectionHtml({ heading, notes, charts, table }: Section): string {
  const figures = charts ? `<div class="charts">\n${each(charts, chartHtml)}</div>\n` : '';
  const content = each(notes, note) + figures + (table ? tableHtml(table) : '');
  return `<section>\n<h2>${escaped(heading)}</h2>\n${content}</section>\n`;
}

/** One page that needs no other file and no network. Only the plots need JavaScript. */
export function formatHtml({ title, answer, warnings, sections }: Report): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)}</title>
<style>${STYLE}</style>
</head>
<body>
<h1>${escaped(title)}</h1>
${answerHtml(answer)}${each(warnings, (warning) => `<p class="warning">${escaped(warning)}</p>\n`)}
${each(sections, sectionHtml)}
<script>
${readFileSync(PLOTS_SCRIPT, 'utf8')}</script>
</body>
</html>
`;
}
