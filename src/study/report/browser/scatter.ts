import * as Plot from '@observablehq/plot';
import type { Point, ScatterChart } from '../chart.js';
import { placeLabels } from './labels.js';
import { COLOURS, PAGE } from './look.js';

const FRAME = { ...PAGE, height: 340, marginTop: 28, marginLeft: 44, marginRight: 12 };
const SYMBOLS = ['circle', 'square', 'triangle', 'diamond'];

/** A logarithmic scale with ticks at round numbers, however narrow or wide its range. */
function logarithmic(values: readonly number[]): Plot.ScaleOptions {
  const [least, most] = [Math.min(...values) / 1.15, Math.max(...values) * 1.15];
  const span = most / least;
  const steps = span > 1000 ? [1] : span > 8 ? [1, 2, 5] : [1, 1.2, 1.5, 2, 3, 4, 5, 6, 8];
  const decades = Array.from({ length: Math.log10(span) + 2 }, (_, i) => 10 ** (Math.floor(Math.log10(least)) + i));
  const ticks = decades
    .flatMap((decade) => steps.map((step) => step * decade))
    .filter((at) => at >= least && at <= most);
  return { type: 'log', domain: [least, most], ticks };
}

/** Given as an axis's text, because a logarithmic scale would leave some of its ticks unlabelled. */
function compact(value: number): string {
  return value.toLocaleString('en-US', { notation: 'compact', maximumSignificantDigits: 2 }).replace('K', 'k');
}

export function drawScatter({ points, palette, xLabel, yLabel, logY }: ScatterChart): Element {
  const series = palette.filter((name) => points.some((point) => point.series === name));
  const bySeries = <T>(all: readonly T[]): T[] => series.map((name) => all[palette.indexOf(name)]);
  const fronts = points.filter((point) => point.front).toSorted((a, b) => a.x - b.x);
  const overall = fronts.filter((point) => point.front === 'overall');
  const at = { x: 'x', y: 'y' };
  const title = (point: Point): string => `${point.series} ${point.label}`;
  const xScale = logarithmic(points.map(({ x }) => x));
  const yScale = logY ? logarithmic(points.map(({ y }) => y)) : { nice: true, ticks: 6 };
  const plot = (labels: Plot.Markish[]): ReturnType<typeof Plot.plot> =>
    Plot.plot({
      ...FRAME,
      x: { ...xScale, label: xLabel, grid: true, inset: 16 },
      y: { ...yScale, label: yLabel, grid: true, inset: 10 },
      color: { domain: series, range: bySeries(COLOURS) },
      symbol: { domain: series, range: bySeries(SYMBOLS), legend: true },
      marks: [
        Plot.axisX({ ticks: xScale.ticks, text: compact }),
        Plot.axisY({ ticks: yScale.ticks, text: logY ? compact : undefined }),
        Plot.line(overall, { ...at, stroke: '#d8dde3', strokeWidth: 7 }),
        Plot.dot(overall, { ...at, fill: '#d8dde3', r: 10 }),
        Plot.line(fronts, { ...at, stroke: 'series', strokeWidth: 1.2, strokeDasharray: '4 3' }),
        Plot.dot(points, { ...at, fill: 'series', symbol: 'series', r: 4.5, title }),
        ...labels,
      ],
    });

  // Drawn once to learn where the points fall.
  const bare = plot([]);
  const [toX, toY] = [bare.scale('x'), bare.scale('y')];
  const ranked = [...new Set([...overall, ...fronts, ...points])];
  const pixels = ranked.map(({ x, y, label }) => ({ x: toX?.apply(x), y: toY?.apply(y), label }));
  const offsets = placeLabels(pixels, [FRAME.marginLeft, FRAME.width]);
  const style = { text: 'label', fontSize: 10.5, fill: '#3d444d', stroke: 'white', strokeWidth: 2 };
  return plot(ranked.map((point, i) => offsets[i] && Plot.text([point], { ...at, ...style, ...offsets[i] })));
}
