// Reads the processor's energy counters (RAPL) from Linux's powercap folder.
import { readdirSync, readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { quietly } from '../node/files/temporary-files.js';

const POWERCAP = '/sys/class/powercap';
// Zones and sub-zones, numbered in hexadecimal. `intel-rapl-mmio:N` is left out, as it repeats a package.
const ZONE_FOLDER = /^intel-rapl(:[0-9a-f]+)+$/;
// One lap of a counter takes minutes even at several hundred watts.
const FASTEST_DRAW_WATTS = 1000;
const LONGEST_POLL_MS = 10_000;

interface Zone {
  folder: string;
  /** The counter starts again from zero after this many microjoules. */
  range: number;
  last: number;
  /** Microjoules since it was opened. */
  used: number;
}

/** NaN if it cannot be read. */
function readNumber(folder: string, file: string): number {
  return Number(quietly(() => readFileSync(join(folder, file), 'utf8')) || undefined);
}

/** The folders of the zones that cover the machine with nothing counted twice. */
function chooseZones(root: string): string[] {
  const folders = readdirSync(root).flatMap((entry) => (ZONE_FOLDER.test(entry) ? join(root, entry) : []));
  const nameOf = (folder: string): string => readFileSync(join(folder, 'name'), 'utf8').trim();
  const named = (name: RegExp): string[] => folders.filter((folder) => name.test(nameOf(folder)));
  // Every die of an AMD package (`package-0-die-1`) shows the whole package's counter.
  const isAmd = /AMD|Hygon/i.test(cpus()[0]?.model ?? '');
  const counterOf = (folder: string): string => (isAmd ? nameOf(folder).split('-die-')[0] : nameOf(folder));
  const packages = new Map(named(/^package-\d+/).map((folder) => [counterOf(folder), folder]));
  // A package includes `core` and `uncore` but not `dram`; `psys` includes all of them.
  return packages.size > 0 ? [...packages.values(), ...named(/^dram$/)] : named(/^psys(-\d+)?$/);
}

/** The machine's energy use since the counters were opened. */
export class RaplCounters {
  private readonly opened = performance.now();
  private lastRead = this.opened;

  private constructor(
    readonly root: string,
    private readonly zones: readonly Zone[],
  ) {}

  /** Undefined where there are no counters, or (as for all but root since Linux 5.10) no right to read them. */
  static open(root = POWERCAP): RaplCounters | undefined {
    const zones = (quietly(() => chooseZones(root)) ?? []).map((folder) => ({
      folder,
      range: readNumber(folder, 'max_energy_range_uj'),
      last: readNumber(folder, 'energy_uj'),
      used: 0,
    }));
    const areReadable = zones.length > 0 && zones.every(({ range, last }) => range >= 0 && last >= 0);
    return areReadable ? new RaplCounters(root, zones) : undefined;
  }

  /** Call `joules` at least this often, or a counter may go round twice unseen. */
  get pollMilliseconds(): number {
    const laps = this.zones.map((zone) => zone.range / 1000 / FASTEST_DRAW_WATTS);
    return Math.max(1, Math.min(LONGEST_POLL_MS, ...laps.map((lap) => lap / 2)));
  }

  /** Joules so far. NaN for good once a counter cannot be read, or at its pace has gone right round between calls. */
  joules(): number {
    const time = performance.now();
    const [watched, gap] = [this.lastRead - this.opened, time - this.lastRead];
    const isLate = gap > 2 * this.pollMilliseconds;
    this.lastRead = time;
    for (const zone of this.zones) {
      if (isLate && zone.used * gap > zone.range * watched) zone.used = Number.NaN;
      const now = readNumber(zone.folder, 'energy_uj');
      zone.used += now >= zone.last ? now - zone.last : now + zone.range - zone.last;
      zone.last = now;
    }
    return this.zones.reduce((sum, zone) => sum + zone.used, 0) / 1e6;
  }
}
