import { printable } from '../core/errors.js';
import type { ModelInfo } from '../core/model/info.js';
import { type Cost, describeJoules } from '../measure/energy.js';

export function count(value: number): string {
  return Math.round(value).toLocaleString('en-US');
}

export function duration(seconds: number): string {
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole} s`;
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  return `${Math.floor(whole / 3600)} h ${Math.floor((whole % 3600) / 60)} min`;
}

export function describeCost({ seconds, cpuSeconds, joules, source, watts }: Cost): string {
  const how =
    source === 'rapl'
      ? 'RAPL counters, less idle power'
      : `estimated: ${duration(cpuSeconds)} of CPU time × ${watts} W`;
  return `${duration(seconds)}, ${describeJoules(joules)} (${how})`;
}

/** Names and values in two columns. Values may come from users' files. */
export function fields(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([name]) => name.length)) + 2;
  return rows.map(([name, value]) => printable(name.padEnd(width) + value)).join('\n');
}

export function scoreList({ scores, scoreIntervals, scoredFrom }: ModelInfo): string {
  if (scoredFrom === null) return 'could not be computed';
  const source = { text: 'raw text', tokens: 'gold tokens', tags: 'gold tags' }[scoredFrom];
  const intervals = new Map(Object.entries(scoreIntervals ?? {}));
  const listed = Object.entries(scores).map(([metric, score]) => {
    const ends = intervals.get(metric)?.map((end) => end.toFixed(1));
    return `${metric} ${score.toFixed(2)}${ends ? ` (${ends.join('–')})` : ''}`;
  });
  return `from ${source}${scoreIntervals ? ', with 95% intervals' : ''}: ${listed.join(', ') || 'none'}`;
}
