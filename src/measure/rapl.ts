// Reads the processor's energy counters (RAPL) from Linux's powercap folder.
import { readdirSync, readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';

const POWERCAP = '/sys/class/powercap';
// Zones and sub-zones, numbered in hexadecimal. `intel-rapl-mmio:N` is left out, as it repeats a package.
const ZONE_FOLDER = /^intel-rapl(:[0-9a-f]+)+$/;
const PACKAGE = /^package-\d+/;
const PLATFORM = /^psys(-\d+)?$/;
// One lap of a counter takes minutes even at several hundred watts.
const FASTEST_DRAW_WATTS = 1000;
const LONGEST_POLL_MS = 10_000;

interface Zone {
  name: string;
  folder: string;
  /** The counter starts again from zero after this many microjoules. */
  range: number;
  last: number;
  /** Microjoules since it was opened. */
  used: number;
}

function readNumber(folder: string, file: string): number {
  const text = readFileSync(join(folder, file), 'utf8').trim();
  if (!/^\d+$/.test(text)) throw new Error(`${join(folder, file)} does not hold a number`);
  return Number(text);
}

/** The zones that cover the machine with nothing counted twice. */
function chooseZones(root: string): { name: string; folder: string }[] {
  const all = readdirSync(root)
    .filter((entry) => ZONE_FOLDER.test(entry))
    .sort()
    .map((entry) => join(root, entry))
    .map((folder) => ({ folder, name: readFileSync(join(folder, 'name'), 'utf8').trim() }));
  // A package includes `core` and `uncore` but not `dram`; `psys` includes all of them.
  if (!all.some(({ name }) => PACKAGE.test(name))) return all.filter(({ name }) => PLATFORM.test(name));
  const seen = new Set<string>();
  return all.filter(({ name }) => {
    // Every die of an AMD package (`package-0-die-1`) shows the whole package's counter.
    const counter = isAmd() ? PACKAGE.exec(name)?.[0] : PACKAGE.test(name) ? name : undefined;
    if (counter === undefined) return name === 'dram';
    return !seen.has(counter) && seen.add(counter);
  });
}

function isAmd(): boolean {
  return /AMD|Hygon/i.test(cpus()[0]?.model ?? '');
}

/** The machine's energy use since the counters were opened. */
export class RaplCounters {
  readonly #zones: Zone[];
  readonly #opened = performance.now();
  #lastRead = this.#opened;

  private constructor(zones: Zone[]) {
    this.#zones = zones;
  }

  /** Undefined where there are no counters, or (as for all but root since Linux 5.10) no right to read them. */
  static open(root = POWERCAP): RaplCounters | undefined {
    try {
      const zones = chooseZones(root).map((zone) => ({
        ...zone,
        range: readNumber(zone.folder, 'max_energy_range_uj'),
        last: readNumber(zone.folder, 'energy_uj'),
        used: 0,
      }));
      return zones.length > 0 ? new RaplCounters(zones) : undefined;
    } catch {
      return undefined;
    }
  }

  get zones(): string[] {
    return this.#zones.map((zone) => zone.name);
  }

  /** Call `joules` at least this often, or a counter may go round twice unseen. */
  get pollMilliseconds(): number {
    const laps = this.#zones.map((zone) => zone.range / 1000 / FASTEST_DRAW_WATTS);
    return Math.max(1, Math.min(LONGEST_POLL_MS, ...laps.map((lap) => lap / 2)));
  }

  /** Joules so far. Throws if a counter can no longer be read, or at its pace has gone right round since the last call. */
  joules(): number {
    const time = performance.now();
    const [watched, gap] = [this.#lastRead - this.#opened, time - this.#lastRead];
    const isLate = gap > 2 * this.pollMilliseconds;
    this.#lastRead = time;
    for (const zone of this.#zones) {
      if (isLate && zone.used * gap > zone.range * watched) throw new Error(`a lap of ${zone.folder} went unseen`);
      const now = readNumber(zone.folder, 'energy_uj');
      zone.used += now >= zone.last ? now - zone.last : now + zone.range - zone.last;
      zone.last = now;
    }
    return this.#zones.reduce((sum, zone) => sum + zone.used, 0) / 1e6;
  }
}
