// What a piece of work costs in time and energy: read from the processor's counters, or estimated.
import { setTimeout as sleep } from 'node:timers/promises';
import { checkArgument, numberBetween } from '../core/options.js';
import { RaplCounters } from './rapl.js';

/** Watts for one busy core where none is given: about a server processor's rated power over its cores. */
export const DEFAULT_WATTS = 10;

export const isWatts = numberBetween(0.1, 10_000);

export interface Cost {
  /** Wall-clock time. */
  seconds: number;
  /** User and system time of this process, over all its threads. */
  cpuSeconds: number;
  joules: number;
  /** `rapl`: the whole machine's counters, less its idle power. `estimated`: `cpuSeconds` × `watts`. */
  source: 'rapl' | 'estimated';
  /** The wattage per core behind an estimate. */
  watts?: number;
}

// Idle power is sampled briefly, once in a process, and again for longer after work that dwarfs the wait.
const FIRST_SAMPLE_SECONDS = 0.1;
const LONGEST_SAMPLE_SECONDS = 5;
const SAMPLE_SHARE_OF_WORK = 0.02;

/** By powercap folder. */
const idlePower = new Map<string, { watts: number; sampleSeconds: number }>();
let runningMeters = 0;

async function sampleIdle(counters: RaplCounters, sampleSeconds: number): Promise<void> {
  const known = idlePower.get(counters.root);
  if (known && known.sampleSeconds * 2 > sampleSeconds) return;
  const before = { time: performance.now(), joules: counters.joules() };
  await sleep(sampleSeconds * 1000);
  const watts = (counters.joules() - before.joules) / ((performance.now() - before.time) / 1000);
  if (!Number.isNaN(watts)) idlePower.set(counters.root, { watts, sampleSeconds });
}

/**
 * Runs `work` and says what it cost. Whatever else the process does meanwhile is counted too. Without counters, or if
 * they stop answering, the energy is estimated at `watts` for each busy core.
 */
export async function measureEnergy<T>(
  work: (costSoFar: () => Cost) => Promise<T>,
  { watts = DEFAULT_WATTS }: { watts?: number } = {},
  counters = RaplCounters.open(),
): Promise<{ result: T; cost: Cost }> {
  checkArgument('watts', watts, isWatts);
  if (counters) await sampleIdle(counters, FIRST_SAMPLE_SECONDS);
  const joules = (): number => counters?.joules() ?? Number.NaN;
  const start = { time: performance.now(), cpu: process.cpuUsage(), joules: joules() };
  const usedSoFar = (): Omit<Cost, 'source'> => {
    const { user, system } = process.cpuUsage(start.cpu);
    const seconds = (performance.now() - start.time) / 1000;
    return { seconds, cpuSeconds: (user + system) / 1e6, joules: joules() - start.joules };
  };
  const costOf = (used: Omit<Cost, 'source'>): Cost => {
    const idleWatts = counters && idlePower.get(counters.root)?.watts;
    // No running processor draws nothing: such counters are a virtual machine's, and stand still.
    if (!idleWatts || Number.isNaN(used.joules)) return estimated(used, watts);
    return { ...used, joules: Math.max(0, used.joules - idleWatts * used.seconds), source: 'rapl' };
  };

  const poll = counters && setInterval(joules, counters.pollMilliseconds).unref();
  runningMeters++;
  const result = await work(() => costOf(usedSoFar())).finally(() => {
    clearInterval(poll);
    runningMeters--;
  });
  const used = usedSoFar();
  // While another meter runs, the machine may not be idle, and the wait would count as its work.
  if (counters && runningMeters === 0) {
    await sampleIdle(counters, Math.min(LONGEST_SAMPLE_SECONDS, used.seconds * SAMPLE_SHARE_OF_WORK));
  }
  return { result, cost: costOf(used) };
}

/** The same work, estimated from its CPU time at this wattage. */
export function estimated({ seconds, cpuSeconds }: Pick<Cost, 'seconds' | 'cpuSeconds'>, watts: number): Cost {
  return { seconds, cpuSeconds, joules: cpuSeconds * watts, source: 'estimated', watts };
}

export function describeJoules(joules: number): string {
  const [value, unit] = joules >= 1e6 ? [joules / 1e6, 'MJ'] : joules >= 1e3 ? [joules / 1e3, 'kJ'] : [joules, 'J'];
  return `${value.toFixed(value < 99.95 ? 1 : 0)} ${unit}`;
}
