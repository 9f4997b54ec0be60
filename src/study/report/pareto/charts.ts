import { STUDIED_PARSERS } from '../../grids.js';
import type { Point, ScatterChart } from '../chart.js';
import { type Contender, estimateMark, frontOf, SPLITS, type Trade } from './contenders.js';

const SCATTER = { kind: 'scatter', palette: STUDIED_PARSERS } as const;
const TIME_LABEL = 'Training time (s)';

/** A logarithmic axis has no zero, which a very short run can measure once idle power is taken off. */
function energyOf({ joules }: Contender): number {
  return Math.max(0.1, joules);
}

function energyLabel(models: readonly Contender[]): string {
  return estimateMark(models) ? 'Training energy (J, estimated)' : 'Training energy (J)';
}

function pointOf({ parser, size }: Contender, x: number, y: number): Point {
  return { series: parser, label: size, x, y };
}

/** One for the dev data and one for the test data. */
export function frontCharts(models: readonly Contender[], trade: Trade): ScatterChart[] {
  const isSpeed = trade === 'speed';
  return SPLITS.map((split) => {
    const overall = frontOf(models, trade, split);
    const families = STUDIED_PARSERS.map((name) => models.filter(({ parser }) => parser === name));
    const own = families.flatMap((family) => frontOf(family, trade, split));
    const points = models.map((model): Point => {
      const front = overall.includes(model) ? 'overall' : own.includes(model) ? 'own' : undefined;
      return { ...pointOf(model, isSpeed ? model[split].speed : energyOf(model), model[split].las), front };
    });
    return {
      ...SCATTER,
      title: `${split === 'dev' ? 'Dev' : 'Test'} data: best at the top ${isSpeed ? 'right' : 'left'}`,
      xLabel: isSpeed ? 'Speed (words/s on one core)' : energyLabel(models),
      yLabel: `LAS on ${split}`,
      points,
    };
  });
}

/** As in the paper, `runs` are single trainings and not means. */
export function costCharts(runs: readonly Contender[], models: readonly Contender[]): ScatterChart[] {
  const chart = { ...SCATTER, logY: true };
  const byTime = runs.map((run) => pointOf(run, run.trainSeconds, energyOf(run)));
  const bySize = models.map((model) => pointOf(model, model.parameters, model.trainSeconds));
  return [
    { ...chart, title: 'Energy against time', xLabel: TIME_LABEL, yLabel: energyLabel(runs), points: byTime },
    { ...chart, title: 'Time against parameters', xLabel: 'Parameters', yLabel: TIME_LABEL, points: bySize },
  ];
}
