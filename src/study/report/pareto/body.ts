import { formatPercent } from '../../../evaluation/tables.js';
import type { Variant } from '../../results/schema.js';
import type { CellIndex } from '../cell-index.js';
import { decimal, plural, rounded } from '../figures.js';
import type { Body, Section, Table } from '../report.js';
import { paretoAnswer } from './answer.js';
import { costCharts, frontCharts } from './charts.js';
import { type Contender, contendersOn, estimateMark, frontOf, SPLITS } from './contenders.js';

const FRONTS_NOTE =
  'A model is on a front if no other beats it on one axis without losing on the other. The grey band is the overall ' +
  "front, and a dashed line one parser's own. Labels are layers × nodes, or the transition parser's hidden units.";

export function paretoBody(index: CellIndex, variants: readonly Variant[]): Body | undefined {
  const singles = index
    .singles()
    .map((one) => ({ one, treebank: one.treebanks[0], models: contendersOn(one, variants) }));
  if (!singles.some(({ models }) => models.length > 0)) return undefined;
  const means = singles.length > 1 ? contendersOn(index, variants) : [];
  // Without models in common there is nothing to average, and the treebank with the most speaks for the study.
  const [fullest] = singles.toSorted((a, b) => b.models.length - a.models.length);
  const isAveraged = means.length > 0;
  const models = isAveraged ? means : fullest.models;
  const shared = means.length < variants.length ? `, of the ${plural(means.length, 'model')} that all have` : '';
  const scope = isAveraged
    ? `Means over ${plural(singles.length, 'treebank')}${shared}.`
    : `On ${fullest.treebank.name}, with ${plural(fullest.treebank.trainWords, 'training word')}.`;
  const runs = isAveraged ? singles.flatMap((single) => single.models) : models;
  const energy = `${estimateMark(models)}training energy`;
  const alone = singles.filter((single) => isAveraged || single !== fullest);
  return {
    answer: paretoAnswer(isAveraged ? index : fullest.one, models, scope),
    sections: [
      { heading: 'Accuracy against speed', notes: [FRONTS_NOTE], charts: frontCharts(models, 'speed') },
      { heading: `Accuracy against ${energy}`, notes: [], charts: frontCharts(models, 'energy') },
      costSection(runs, models),
      { heading: 'All models', notes: [`${scope} ${tableNote(models)}`], table: tableOf(models) },
      ...alone.map(({ treebank, models: own }) => ({
        heading: `${treebank.name} alone`,
        notes: [`${plural(treebank.trainWords, 'training word')}. ${tableNote(own)}`],
        charts: [...frontCharts(own, 'speed'), ...frontCharts(own, 'energy')],
        table: tableOf(own),
      })),
    ],
  };
}

function costSection(runs: readonly Contender[], models: readonly Contender[]): Section {
  const notes = runs.length > models.length ? ['Energy against time has a point for each model on each treebank.'] : [];
  if (estimateMark(runs)) {
    notes.push('Estimated energy is CPU time × a wattage, so it follows training time by construction.');
  }
  return { heading: 'What training costs', notes, charts: costCharts(runs, models) };
}

function tableNote(models: readonly Contender[]): string {
  return `Front names the overall fronts that a model is on: LAS against speed, and against ${estimateMark(models)}energy.`;
}

function tableOf(models: readonly Contender[]): Table {
  const trades = ['speed', 'energy'] as const;
  const rows = models.map((model) => [
    model.parser,
    model.size,
    ...SPLITS.flatMap((split) => [
      formatPercent(model[split].las),
      rounded(model[split].speed),
      trades.filter((trade) => frontOf(models, trade, split).includes(model)).join(', ') || '–',
    ]),
    rounded(model.joules / 1000),
    rounded(model.trainSeconds / 60),
    decimal(model.epochs),
    rounded(model.parameters / 1e6),
  ]);
  const scores = ['Dev', 'Test'].flatMap((split) => [`${split} LAS`, `${split} words/s`, `${split} front`]);
  const energy = `Training kJ${estimateMark(models) && ' (estimated)'}`;
  const columns = ['Parser', 'Size', ...scores, energy, 'Minutes', 'Epochs', 'Parameters (M)'];
  return { columns, nameColumns: 2, rows: rows.map((row) => row.map((text) => ({ text }))) };
}
