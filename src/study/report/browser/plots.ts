// Runs in report.html: draws each chart into the figure that holds its data.
import * as Plot from '@observablehq/plot';
import type { BarChart, Chart, DotChart, LineChart, Point } from '../chart.js';
import { COLOURS, PAGE } from './look.js';
import { drawScatter } from './scatter.js';

/** Apart from the others, because parts of a whole are shown beside other series. */
const PART_COLOURS = ['#3f2d73', '#8e7cc3', '#d5cdea'];

function distinct(names: readonly string[]): string[] {
  return [...new Set(names)];
}

function colours(series: readonly string[], range = COLOURS): Plot.ScaleOptions {
  return { domain: distinct(series), range, legend: true };
}

function drawDots({ rows, xLabel }: DotChart): Element {
  const keyed = rows.map((row, position) => ({ ...row, position }));
  const dots = keyed.flatMap(({ dots: own, ...row }) => own.map((dot) => ({ ...row, ...dot })));
  return Plot.plot({
    ...PAGE,
    height: 50 + 32 * rows.length,
    marginLeft: 110,
    x: { label: xLabel, grid: true, nice: true, inset: 10 },
    y: { type: 'point', label: null, tickSize: 0, tickFormat: (position: number) => rows[position].label },
    color: colours(rows.map((row) => row.series)),
    marks: [
      Plot.ruleX([0]),
      Plot.dot(dots, { x: 'value', y: 'position', fill: 'series', fillOpacity: 0.3, r: 3, title: 'name' }),
      Plot.dot(keyed, { x: 'mean', y: 'position', fill: 'series', r: 5 }),
      Plot.text(keyed, { x: 'mean', y: 'position', text: 'text', dy: -12, fill: 'currentColor', stroke: 'white' }),
    ],
  });
}

function drawBars({ bars, xLabel }: BarChart): Element {
  const parts = bars.flatMap((bar) => bar.parts.map((part) => ({ ...bar, ...part })));
  const ends = bars.map((bar) => ({ ...bar, end: bar.parts.reduce((total, part) => total + part.value, 0) }));
  const groups = distinct(bars.map((bar) => bar.group));
  return Plot.plot({
    ...PAGE,
    height: 50 + 17 * bars.length,
    marginLeft: 190,
    marginRight: 60,
    x: { label: xLabel, grid: true, ticks: 5 },
    y: { domain: distinct(bars.map((bar) => bar.label)), label: null, tickSize: 0 },
    fy: { domain: groups, label: null, padding: 0.12 },
    color: colours(
      parts.map((part) => part.series),
      parts.length > bars.length ? PART_COLOURS : COLOURS,
    ),
    marks: [
      Plot.axisFy({ anchor: 'left', tickPadding: 188, textAnchor: 'start', fontWeight: 600 }),
      Plot.barX(parts, { x: 'value', y: 'label', fy: 'group', fill: 'series' }),
      Plot.text(ends, { x: 'end', y: 'label', fy: 'group', text: 'text', textAnchor: 'start', dx: 4 }),
    ],
  });
}

function drawLines({ points, xLabel, yLabel }: LineChart): Element {
  const title = ({ series, label }: Point): string => `${series}, ${label}`;
  return Plot.plot({
    ...PAGE,
    width: 860,
    height: 380,
    marginTop: 28,
    x: { type: 'log', label: xLabel, grid: true, inset: 16, tickFormat: ',' },
    y: { label: yLabel, grid: true, nice: true, inset: 8 },
    color: colours(points.map((point) => point.series)),
    symbol: { domain: distinct(points.map((point) => point.label)), legend: true },
    marks: [
      Plot.line(points, { x: 'x', y: 'y', stroke: 'series', strokeOpacity: 0.4 }),
      Plot.dot(points, { x: 'x', y: 'y', fill: 'series', symbol: 'label', r: 4.5, title }),
    ],
  });
}

function draw(chart: Chart): Element {
  switch (chart.kind) {
    case 'dots':
      return drawDots(chart);
    case 'bars':
      return drawBars(chart);
    case 'lines':
      return drawLines(chart);
    case 'scatter':
      return drawScatter(chart);
  }
}

for (const data of document.querySelectorAll('.chart > script')) {
  data.after(draw(JSON.parse(data.textContent) as Chart));
}
