// How every study times its models.
import { setImmediate } from 'node:timers/promises';
import type { Arcs, Batch } from '../core/batch/batch.js';
import type { SentenceCounts } from '../evaluation/significance.js';
import { onOneCore, RUNS, spreadOf, timePasses } from '../measure/speed.js';
import type { Cell } from './results.js';

/** A signal is heard only between spells of timing. */
const SPELL_SECONDS = 0.25;

/** Runs each item five times on one core. They take turns, so that a machine that drifts favours none. */
export function takeTurns<Item, Run>(
  items: readonly Item[],
  onDone: (done: number) => void,
  run: (item: Item) => Promise<Run>,
): Promise<{ runs: Run[][]; pinned: boolean }> {
  return onOneCore(async (pinned) => {
    const runs = items.map((): Run[] => []);
    for (let turn = 0; turn < RUNS * items.length; turn++) {
      const index = turn % items.length;
      runs[index].push(await run(items[index]));
      onDone((turn + 1) / (RUNS * items.length));
    }
    return { runs, pinned };
  });
}

export async function timeParsing(
  batch: Batch,
  parse: (batch: Batch) => { arcs: Arcs },
  runSeconds: number,
): Promise<{ arcs: Arcs; wordsPerSecond: number }> {
  const started = performance.now();
  const { arcs } = parse(batch);
  const first = { passes: 1, seconds: (performance.now() - started) / 1000 };
  // A short first pass only warms up. In a long one, warming up is too small a part to matter.
  const { passes, seconds } = first.seconds >= runSeconds ? first : await timeInSpells(() => parse(batch), runSeconds);
  return { arcs, wordsPerSecond: (passes * batch.words.length) / seconds };
}

async function timeInSpells(pass: () => unknown, leastSeconds: number): ReturnType<typeof timePasses> {
  const total = { passes: 0, seconds: 0 };
  while (total.seconds < leastSeconds) {
    if (total.passes > 0) await setImmediate();
    const { passes, seconds } = await timePasses(pass, Math.min(SPELL_SECONDS, leastSeconds - total.seconds));
    total.passes += passes;
    total.seconds += seconds;
  }
  return total;
}

export function speedOf(
  runs: readonly { wordsPerSecond: number }[],
): Pick<Cell, 'wordsPerSecond' | 'wordsPerSecondSpread' | 'wordsPerSecondRuns'> {
  const speeds = runs.map((run) => run.wordsPerSecond);
  const { mean, deviation } = spreadOf(speeds);
  return {
    wordsPerSecond: Math.round(mean),
    wordsPerSecondSpread: Math.round(deviation),
    wordsPerSecondRuns: speeds.map(Math.round),
  };
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** For the significance test, where the words are the gold ones. */
export function sentenceCounts({ sentenceStarts }: Batch, correct: Int32Array): SentenceCounts {
  const lengths = sentenceStarts.subarray(1).map((end, sentence) => end - sentenceStarts[sentence]);
  return { correct, gold: lengths, system: lengths };
}
