/** How a pass over the data unfolds. A step is one call of the trainer, counted from 0 through all epochs. */
export interface Schedule {
  readonly epochs: number;
  /** Training stops after this many epochs without a better dev score. */
  readonly patience?: number;
  /**
   * A step is a slice of about this many words, on which the model depends. Without it a step is one of the trainer's
   * own batches, and the pass can be resumed from any epoch.
   */
  readonly sliceWords?: number;
  readonly rate: number;
  /** Steps over which the rate rises from zero. */
  readonly warmUp?: number;
  /** A straight line to zero at the last step, or a factor on the rate. */
  readonly decay: 'linear' | { readonly perStep?: number; readonly perEpoch?: number };
  /** Where passes take turns on parts of the data: this one's number from 0. One straight line runs through them all. */
  readonly turn?: number;
  readonly turns?: number;
  /** After the first epoch, the chance of following the network's own choice, right or wrong. */
  readonly exploration?: number;
  /** The weights kept are a running average over about this many epochs; 0 keeps the last. */
  readonly averagedEpochs: number;
  /** Moving the average costs a pass over all the weights, so it may be done only once in this many steps. */
  readonly averagingPeriod?: number;
}

export function rateAt(schedule: Schedule, step: number, stepsPerEpoch: number): number {
  const { epochs, rate, warmUp = 0, decay, turn = 0, turns = 1 } = schedule;
  const steps = epochs * stepsPerEpoch;
  const left = 1 - (turn + step / steps) / turns;
  if (decay === 'linear') return rate * Math.min(1, (step + 1) / Math.min(warmUp, steps / 10)) * left;
  const { perStep = 1, perEpoch = 1 } = decay;
  const factor = perStep ** Math.max(0, step - warmUp) * perEpoch ** Math.floor(step / stepsPerEpoch);
  return rate * Math.min(1, (step + 1) / warmUp) * factor;
}

/** The share of the way that the average moves to the current weights. */
export function averagingAt(schedule: Schedule, step: number, stepsPerEpoch: number): number {
  const { averagedEpochs, averagingPeriod = 1 } = schedule;
  const inEpoch = step % stepsPerEpoch;
  const waited = (inEpoch % averagingPeriod) + 1;
  const isDue = inEpoch + 1 === stepsPerEpoch || (averagedEpochs > 0 && waited === averagingPeriod);
  // Early on the average forgets faster, or the random start would linger in it.
  return isDue ? Math.min(1, waited / Math.min(averagedEpochs * stepsPerEpoch, step / 4)) : 0;
}
