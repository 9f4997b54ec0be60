// Every number of adapting.
import type { Choices, Plan, Stage } from './plan.js';

const SAFE_BLEND = 0.15;
export const FREE_BLEND = 1;
/** Data is of another language if the model's LAS on it is lower, given enough words to tell. */
export const OTHER_LANGUAGE = { las: 30, leastWords: 300 };
/** It is of another scheme if this share of its words, and this many, have a UPOS or a relation that the model lacks. */
export const OTHER_SCHEME = { share: 0.02, leastWords: 10 };

const RATE_FACTOR = 0.25;
/** Weights drift with every step, so a model that stays near passes over about this many words. */
const NEAR = { budget: 200_000, leastEpochs: 2, mostEpochs: 20 };
/** The pull back does the regularising. Counts from little data would also hide forms that the model knows well. */
const NEAR_FEED_FORWARD = { inputDropout: 0.1, hiddenDropout: 0.05, weightDecay: 0, formDropout: 0.25 };

/** The points by which a trial must raise a score over this many words or sentences: about twice its standard error. */
export function leastGain(count: number): number {
  return 75 / Math.sqrt(count);
}

export function staysNear(blend = FREE_BLEND): boolean {
  return blend < 0.5;
}

/** The plan for training on from a stage, if there is one: its shape, and smaller steps. */
export function adapted(plan: Plan, start: Stage | undefined, choices: Choices, words: number): Plan {
  if (!start) return plan;
  const { blend = SAFE_BLEND } = choices;
  const schedule = { ...plan.schedule, rate: plan.schedule.rate * RATE_FACTOR };
  const free = { ...plan, settings: start.settings, schedule, blend };
  if (!staysNear(blend)) return free;
  const bySize = Math.min(NEAR.mostEpochs, Math.max(NEAR.leastEpochs, Math.round(NEAR.budget / words)));
  const { epochs = bySize } = choices;
  return {
    ...free,
    recipe: { ...plan.recipe, ...('hiddenDropout' in plan.recipe && NEAR_FEED_FORWARD) },
    schedule: { ...schedule, epochs, averagedEpochs: (schedule.averagedEpochs * epochs) / schedule.epochs },
  };
}
