import { formatPercent } from '../../../evaluation/tables.js';
import { describeJoules } from '../../../measure/energy.js';
import { isPaperParser } from '../../grids.js';
import type { CellIndex } from '../cell-index.js';
import { listed, rounded, tiesWith } from '../figures.js';
import type { Answer, Finding } from '../report.js';
import { type Contender, estimateMark, frontOf, SPLITS } from './contenders.js';

/** The balanced choice is the fastest model this close to the best LAS. */
const TOLERATED_LOSS = 1;

const nameOf = ({ parser, size }: Contender): string => `${parser} ${size}`;
const parsersIn = (models: readonly Contender[]): string[] => [...new Set(models.map(({ parser }) => parser))];

function finding(subject: string, model: Contender, ties: readonly Contender[] = []): Finding {
  const detail =
    `${formatPercent(model.test.las)} LAS at ${rounded(model.test.speed)} words/s; ` +
    `${estimateMark([model])}${describeJoules(model.joules)} to train.${tiesWith(ties.map(nameOf))}`;
  return { subject, figure: nameOf(model), detail };
}

/** The paper had no transition parser, so its conclusion is checked without one. */
function besidePaper(all: readonly Contender[]): Finding[] {
  const models = all.filter(isPaperParser);
  if (parsersIn(models).length < 2) return [];
  const [dev, test] = SPLITS.map((split) => listed(parsersIn(frontOf(models, 'speed', split))));
  const detail = `Fastest first. On test: ${dev === test ? 'the same' : test}. The paper: labelling and biaffine.`;
  return [{ subject: 'Speed front of BiLSTMs alone', figure: dev, detail }];
}

/** Each list has the parser that leads on dev, and those that cannot be told from it. */
function verdictOf(fastest: readonly string[], best: readonly string[]): string {
  const tie = (merit: string, parsers: readonly string[]): string =>
    `no difference found in ${merit} between ${listed(parsers)}`;
  if (fastest.length > 1 && best.length > 1) return `There is ${tie('speed', fastest)}, and ${tie('LAS', best)}`;
  if (fastest.length > 1) return `The ${best} parser is the most accurate, with ${tie('speed', fastest)}`;
  if (best.length > 1) return `The ${fastest} parser is the fastest, with ${tie('LAS', best)}`;
  if (fastest[0] === best[0]) return `The ${best} parser is both the fastest and the most accurate`;
  return `The ${fastest} parser is the fastest and ${best} the most accurate`;
}

/**
 * Models are chosen on the dev data, so that their test figures are not flattered. A lead counts only if the test data
 * shows it too, beyond the noise. `scope` says where they ran.
 */
export function paretoAnswer(index: CellIndex, models: readonly Contender[], scope: string): Answer {
  const leads = (model: Contender, other: Contender, merit: 'las' | 'speed'): boolean =>
    model.test[merit] > other.test[merit] && index.change(other, model).found[merit];
  const beats = (model: Contender, other: Contender): boolean =>
    model.dev.las >= other.dev.las &&
    model.dev.speed >= other.dev.speed &&
    (leads(model, other, 'las') || leads(model, other, 'speed'));

  const front = frontOf(models, 'speed', 'dev');
  const [fastest, best] = [front[0], front[front.length - 1]];
  const asFast = models.filter((other) => other !== fastest && !leads(fastest, other, 'speed'));
  const asGood = models.filter((other) => other !== best && !leads(best, other, 'las'));
  const unbeaten = parsersIn(models.filter((other) => !front.some((model) => beats(model, other))));
  const off = parsersIn(models).filter((parser) => !unbeaten.includes(parser));
  const offFront = off.length > 0 ? `; ${listed(off)} ${off.length > 1 ? 'are' : 'is'} off the speed front` : '';
  const balanced = front.find(({ dev }) => dev.las >= best.dev.las - TOLERATED_LOSS) ?? best;
  const onTest = parsersIn(frontOf(models, 'speed', 'test'));
  const agrees = onTest.toSorted().join() === parsersIn(front).toSorted().join();
  return {
    headline: `${verdictOf(parsersIn([fastest, ...asFast]), parsersIn([best, ...asGood]))}${offFront}.`,
    findings: [
      finding('Most accurate on dev', best, asGood),
      ...(balanced === best ? [] : [finding(`Fastest within ${TOLERATED_LOSS} LAS of that`, balanced)]),
      finding('Fastest', fastest, asFast),
      finding('Cheapest to train', frontOf(models, 'energy', 'dev')[0]),
      ...besidePaper(models),
    ],
    basis:
      `${scope} Models are chosen on the dev data, and their figures are from the test data, on one core. ` +
      `The speed front on test has ${agrees ? 'the same parsers' : `other parsers: ${listed(onTest)}`}.`,
  };
}
