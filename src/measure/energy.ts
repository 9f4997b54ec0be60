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

export interface EnergyOptions {
  /** Watts for one busy core, used where the counters cannot be read. Default 10. */
  watts?: number;
}

// Idle power is sampled briefly, once in a process, and again for longer after work that dwarfs the wait.
const FIRST_SAMPLE_SECONDS = 0.1;
const LONGEST_SAMPLE_SECONDS = 5;
const SAMPLE_SHARE_OF_WORK = 0.02;

interface Idle {
  watts: number;
  sampleSeconds: number;
}

const idleByFolder = new Map<string | undefined, Idle>();
const running = new Set<EnergyMeter>();

/** A running measurement. */
export class EnergyMeter {
  readonly #watts: number;
  readonly #folder: string | undefined;
  #counters: RaplCounters | undefined;
  #poll: NodeJS.Timeout | undefined;
  #start = { time: 0, cpu: process.cpuUsage(), joules: 0 };

  private constructor(watts: number, folder: string | undefined) {
    this.#watts = watts;
    this.#folder = folder;
    this.#counters = RaplCounters.open(folder);
  }

  /** `folder` stands in for the system's powercap folder. */
  static async start(options: EnergyOptions = {}, folder?: string): Promise<EnergyMeter> {
    const { watts = DEFAULT_WATTS } = options;
    checkArgument('watts', watts, isWatts);
    const meter = new EnergyMeter(watts, folder);
    await meter.#sampleIdle(FIRST_SAMPLE_SECONDS);
    if (meter.#counters) {
      meter.#poll = setInterval(() => meter.#joules(), meter.#counters.pollMilliseconds).unref();
    }
    meter.#start = { time: performance.now(), cpu: process.cpuUsage(), joules: meter.#joules() };
    running.add(meter);
    return meter;
  }

  /** The cost so far. */
  read(): Cost {
    return this.#cost(this.#used());
  }

  /** The final cost. */
  async stop(): Promise<Cost> {
    const used = this.#used();
    this.cancel();
    // While another meter runs, the machine may not be idle, and the wait would count as its work.
    if (running.size === 0)
      await this.#sampleIdle(Math.min(LONGEST_SAMPLE_SECONDS, used.seconds * SAMPLE_SHARE_OF_WORK));
    return this.#cost(used);
  }

  cancel(): void {
    clearInterval(this.#poll);
    running.delete(this);
  }

  /** Counters that stop answering turn the measurement into an estimate; they never fail the work. */
  #joules(): number {
    try {
      return this.#counters?.joules() ?? 0;
    } catch {
      this.#counters = undefined;
      return 0;
    }
  }

  async #sampleIdle(sampleSeconds: number): Promise<void> {
    const known = idleByFolder.get(this.#folder);
    if (!this.#counters || (known && known.sampleSeconds * 2 > sampleSeconds)) return;
    const before = { time: performance.now(), joules: this.#joules() };
    await sleep(sampleSeconds * 1000);
    const watts = (this.#joules() - before.joules) / ((performance.now() - before.time) / 1000);
    if (this.#counters) idleByFolder.set(this.#folder, { watts, sampleSeconds });
  }

  #used(): Omit<Cost, 'source'> {
    const { user, system } = process.cpuUsage(this.#start.cpu);
    return {
      seconds: (performance.now() - this.#start.time) / 1000,
      cpuSeconds: (user + system) / 1e6,
      joules: this.#joules() - this.#start.joules,
    };
  }

  #cost(used: Omit<Cost, 'source'>): Cost {
    const idle = idleByFolder.get(this.#folder);
    // No running processor draws nothing: such counters are a virtual machine's, and stand still.
    if (this.#counters && idle && idle.watts > 0) {
      return { ...used, joules: Math.max(0, used.joules - idle.watts * used.seconds), source: 'rapl' };
    }
    return estimated(used, this.#watts);
  }
}

/** Runs `work` and says what it cost. Whatever else the process does meanwhile is counted too. */
export async function measureEnergy<T>(
  work: () => Promise<T>,
  options: EnergyOptions = {},
): Promise<{ result: T; cost: Cost }> {
  const meter = await EnergyMeter.start(options);
  try {
    const result = await work();
    return { result, cost: await meter.stop() };
  } finally {
    meter.cancel();
  }
}

/** The same work, estimated from its CPU time at this wattage. */
export function estimated({ seconds, cpuSeconds }: Pick<Cost, 'seconds' | 'cpuSeconds'>, watts: number): Cost {
  return { seconds, cpuSeconds, joules: cpuSeconds * watts, source: 'estimated', watts };
}

export function describeJoules(joules: number): string {
  const [value, unit] = joules >= 1e6 ? [joules / 1e6, 'MJ'] : joules >= 1e3 ? [joules / 1e3, 'kJ'] : [joules, 'J'];
  return `${value.toFixed(value < 99.95 ? 1 : 0)} ${unit}`;
}
