import { median } from 'simple-statistics';
import { RUNS } from '../../measure/speed.js';
import type { StudyName } from '../grids.js';
import { machineLabel } from '../results/machine.js';
import type { Results, Variant } from '../results/schema.js';
import { distinctVariants } from '../variant.js';
import { CellIndex } from './cell-index.js';
import { decimal, plural } from './figures.js';
import { lighterBody } from './lighter.js';
import { paretoBody } from './pareto/body.js';
import { paretoMethod } from './pareto/method.js';
import { precomputeBody } from './precompute.js';
import type { Body, Report, Section } from './report.js';

const STUDIES: Record<StudyName, { title: string; body: (index: CellIndex, variants: Variant[]) => Body | undefined }> =
  {
    lighter: { title: 'What do fewer features and smaller embeddings cost?', body: lighterBody },
    precompute: { title: 'Precomputation or fewer features?', body: precomputeBody },
    pareto: { title: 'Which parser, for what speed and energy?', body: paretoBody },
  };

const NOTHING_YET: Body = {
  answer: {
    headline: 'There is nothing to compare yet.',
    findings: [],
    basis: 'No treebank has been measured in full.',
  },
  sections: [],
};

export function reportOf(results: Results): Report {
  const { title, body } = STUDIES[results.study];
  const { answer, sections } = body(CellIndex.of(results), distinctVariants(results.cells)) ?? NOTHING_YET;
  const warnings = results.failures.map(({ treebank, message }) => `${treebank} failed: ${message}`);
  return { title, answer, warnings, sections: [...sections, methodSection(results)] };
}

function methodSection(results: Results): Section {
  const { study, machine, settings, treebanks, cells } = results;
  const epochs = settings.epochs === null ? 'the full number of epochs' : plural(settings.epochs, 'epoch');
  const training =
    `Each model was trained once, with seed ${settings.seed}, for ${epochs}, and its best epoch on the dev data ` +
    'kept. LAS is on the test data, with gold words and tags, without label subtypes.';
  const parser = study === 'pareto' ? 'the parser, with its tagger if it has one' : 'the parser alone';
  const pinned = treebanks.every(({ timing }) => timing.pinned) ? 'pinned to a core' : 'not pinned to a core';
  const spreads = cells.map((cell) => cell.wordsPerSecondSpread / cell.wordsPerSecond);
  const noise = cells.length > 0 ? ` The median spread of the runs is ${decimal(100 * median(spreads), 1)}%.` : '';
  const rows = treebanks.map(({ name, trainWords, testWords, timing }) =>
    [name, decimal(trainWords), decimal(testWords), timing.date.slice(0, 10), timing.featherparse].map((text) => ({
      text,
    })),
  );
  const columns = ['Treebank', 'Training words', 'Test words', 'Timed on', 'featherparse'];
  return {
    heading: 'How this was measured',
    notes: [
      ...(study === 'pareto' ? paretoMethod(results) : [training]),
      `A speed is the mean of ${RUNS} runs of ${parser}, without reading or writing, on one thread ${pinned} ` +
        `of ${machineLabel(machine)} with Node ${machine.node}.${noise}`,
    ],
    table: rows.length > 0 ? { columns, nameColumns: 1, rows } : undefined,
  };
}
