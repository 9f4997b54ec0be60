import { formatPercent } from '../../evaluation/tables.js';
import { describeJoules } from '../../measure/energy.js';
import { listed, rounded } from './figures.js';
import { type Contender, estimateMark, frontOf, parsersIn } from './pareto-models.js';
import type { Answer, Finding } from './report.js';

/** The balanced choice is the fastest model this close to the best LAS. */
const TOLERATED_LOSS = 1;

function nameOf({ parser, size }: Contender): string {
  return `${parser} ${size}`;
}

function finding(subject: string, model: Contender): Finding {
  const detail =
    `${formatPercent(model.las)} LAS at ${rounded(model.wordsPerSecond)} words/s; ` +
    `${estimateMark([model])}${describeJoules(model.joules)} to train.`;
  return { subject, figure: nameOf(model), detail };
}

/** The paper had no transition parser, so its conclusion is checked without one. */
function besidePaper(models: readonly Contender[]): Finding[] {
  const bilstms = models.filter(({ parser }) => parser !== 'transition');
  if (parsersIn(bilstms).length < 2) return [];
  const [dev, test] = (['dev', 'test'] as const).map((split) => listed(parsersIn(frontOf(bilstms, 'speed', split))));
  const detail = `Fastest first. On test: ${dev === test ? 'the same' : test}. The paper: labelling and biaffine.`;
  return [{ subject: 'Speed front of BiLSTMs alone', figure: dev, detail }];
}

function headlineOf(models: readonly Contender[], front: readonly Contender[]): string {
  const [fastest, best] = [front[0].parser, front[front.length - 1].parser];
  const lead =
    fastest === best
      ? `The ${best} parser is both the fastest and the most accurate`
      : `The ${fastest} parser is the fastest and ${best} the most accurate`;
  const off = parsersIn(models).filter((parser) => !parsersIn(front).includes(parser));
  return off.length === 0
    ? `${lead}.`
    : `${lead}; ${listed(off)} ${off.length > 1 ? 'are' : 'is'} off the speed front.`;
}

/** Models are chosen on the dev data, so that their test figures are not flattered. `scope` says where they ran. */
export function paretoAnswer(models: readonly Contender[], scope: string): Answer {
  const front = frontOf(models, 'speed', 'dev');
  const best = front[front.length - 1];
  const balanced = front.find(({ devLas }) => devLas >= best.devLas - TOLERATED_LOSS) ?? best;
  const onTest = parsersIn(frontOf(models, 'speed', 'test'));
  const agrees = onTest.toSorted().join() === parsersIn(front).toSorted().join();
  return {
    headline: headlineOf(models, front),
    findings: [
      finding('Most accurate on dev', best),
      ...(balanced === best ? [] : [finding(`Fastest within ${TOLERATED_LOSS} LAS of that`, balanced)]),
      finding('Fastest', front[0]),
      finding('Cheapest to train', frontOf(models, 'energy', 'dev')[0]),
      ...besidePaper(models),
    ],
    basis:
      `${scope} Models are chosen on the dev data, and their figures are from the test data, on one core. ` +
      `The speed front on test has ${agrees ? 'the same parsers' : `other parsers: ${listed(onTest)}`}.`,
  };
}
