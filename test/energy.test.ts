import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { describeCost } from '../src/cli/text.js';
import { measureEnergy } from '../src/measure/energy.js';
import { RaplCounters } from '../src/measure/rapl.js';
import { scratchFolder } from './support/cli.js';
import { asUser } from './support/user.js';

const cpus = vi.spyOn(os, 'cpus').mockReturnValue([]);
afterEach(() => {
  vi.useRealTimers();
  cpus.mockReturnValue([]);
});

/** A powercap folder whose counters stand at zero. `zones` has the names by folder. */
function powercap(zones: Record<string, string>, rangeJoules = 65_000) {
  const root = scratchFolder();
  const counter = (zone: string) => join(root, zone, 'energy_uj');
  const set = (zone: string, joules: number) => writeFileSync(counter(zone), `${Math.round(joules * 1e6)}\n`);
  mkdirSync(join(root, 'intel-rapl'));
  for (const [zone, name] of Object.entries(zones)) {
    mkdirSync(join(root, zone));
    writeFileSync(join(root, zone, 'name'), `${name}\n`);
    writeFileSync(join(root, zone, 'max_energy_range_uj'), `${rangeJoules * 1e6}\n`);
    set(zone, 0);
  }
  return { root, counter, set };
}

const PACKAGE = 'intel-rapl:0';
const nothing = async () => {};
const costOf = async (root: string, work: Parameters<typeof measureEnergy>[0] = nothing) =>
  (await measureEnergy(work, {}, RaplCounters.open(root))).cost;

// Windows allows no colon in a file's name.
describe.skipIf(process.platform === 'win32')('with counters', () => {
  test('packages and their memory count, and nothing counts twice', () => {
    const zones = {
      'intel-rapl:0': 'package-0',
      'intel-rapl:0:0': 'core',
      'intel-rapl:0:1': 'uncore',
      'intel-rapl:0:2': 'dram',
      'intel-rapl:1': 'package-1',
      'intel-rapl:1:0': 'dram',
      'intel-rapl:2': 'psys',
      'intel-rapl:a': 'package-2',
      'intel-rapl-mmio:0': 'package-0',
      'intel-rapl-mmio:0:0': 'dram',
    };
    const { root, set } = powercap(zones);
    const counters = RaplCounters.open(root);
    for (const [i, zone] of Object.keys(zones).entries()) set(zone, 2 ** i);
    expect(counters?.joules()).toBe(1 + 8 + 16 + 32 + 128);
  });

  test.each(['psys', 'psys-1'])('%s stands in where there is no package', (name) => {
    const { root, set } = powercap({ [PACKAGE]: name });
    const counters = RaplCounters.open(root);
    set(PACKAGE, 3);
    expect(counters?.joules()).toBe(3);
  });

  test.each([
    ['AMD EPYC', 1],
    ['Intel Xeon', 2],
  ])('the dies of an %s package count as %i', (model, count) => {
    cpus.mockReturnValue([{ model }] as os.CpuInfo[]);
    const { root, set } = powercap({ 'intel-rapl:0': 'package-0-die-0', 'intel-rapl:1': 'package-0-die-1' });
    const counters = RaplCounters.open(root);
    for (const die of [0, 1]) set(`intel-rapl:${die}`, 1);
    expect(counters?.joules()).toBe(count);
  });

  test('a counter past 32 bits wraps around at its range', () => {
    const { root, set } = powercap({ [PACKAGE]: 'package-0' });
    set(PACKAGE, 64_000);
    const counters = RaplCounters.open(root);
    const readings = [64_500, 500, 500, 60_000, 10].map((joules) => {
      set(PACKAGE, joules);
      return counters?.joules();
    });
    expect(readings).toEqual([500, 1500, 1500, 61_000, 66_010]);
  });

  test('one counter that may not be read gives an estimate', async () => {
    const { root, counter } = powercap({ [PACKAGE]: 'package-0', 'intel-rapl:1': 'package-1' });
    chmodSync(root, 0o755);
    expect(asUser(() => RaplCounters.open(root))).toBeDefined();
    chmodSync(counter('intel-rapl:1'), 0);
    expect(asUser(() => RaplCounters.open(root))).toBeUndefined();
    const { cost } = await asUser(() => measureEnergy(nothing, { watts: 7 }, RaplCounters.open(root)));
    expect(cost).toMatchObject({ source: 'estimated', watts: 7, joules: 7 * cost.cpuSeconds });
  });

  test('an absent or empty folder and a garbled counter are no counters', () => {
    const garbled = powercap({ [PACKAGE]: 'package-0' });
    writeFileSync(garbled.counter(PACKAGE), '');
    for (const root of [join(scratchFolder(), 'absent'), powercap({}).root, garbled.root]) {
      expect(RaplCounters.open(root)).toBeUndefined();
    }
  });

  test('the meter sees every lap of a long run, and takes idle power off', async () => {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'performance'] });
    const { root, set } = powercap({ [PACKAGE]: 'package-0' });
    let joules = 0;
    const draw = (watts: number, seconds: number) => {
      joules += watts * seconds;
      set(PACKAGE, joules % 65_000);
      vi.advanceTimersByTime(1000 * seconds);
    };
    const measured = costOf(root, async (costSoFar) => {
      for (let second = 0; second < 3000; second += 5) draw(100, 5);
      expect(costSoFar()).toMatchObject({ source: 'rapl', seconds: 3000, joules: expect.closeTo(80 * 3000) });
      throw new Error('stopped');
    });
    draw(20, 0.1);
    await expect(measured).rejects.toThrow('stopped');
    expect(vi.getTimerCount()).toBe(0);
  });

  test('idle power is sampled once, and not for each small piece of work', async () => {
    const { root, set } = powercap({ [PACKAGE]: 'package-0' });
    const first = costOf(root);
    set(PACKAGE, 1);
    await first;
    expect(await Promise.race([costOf(root), sleep(0)])).toMatchObject({ source: 'rapl', joules: 0 });
  });

  test('counters that stand still give an estimate', async () => {
    expect((await costOf(powercap({ [PACKAGE]: 'package-0' }).root)).source).toBe('estimated');
  });

  test('a late reading counts, unless there was time for a whole lap', () => {
    vi.useFakeTimers({ toFake: ['performance'] });
    const { root, set } = powercap({ [PACKAGE]: 'package-0' });
    const counters = RaplCounters.open(root);
    const after = (seconds: number) => {
      vi.advanceTimersByTime(1000 * seconds);
      set(PACKAGE, (performance.now() / 10) % 65_000);
      return counters?.joules();
    };
    expect([after(100), after(600)]).toEqual([10_000, 70_000]);
    expect([after(700), after(1)]).toEqual([Number.NaN, Number.NaN]);
  });

  test('counters that vanish during the work give an estimate', async () => {
    const { root, counter, set } = powercap({ [PACKAGE]: 'package-0' });
    const cost = costOf(root, async () => rmSync(counter(PACKAGE)));
    set(PACKAGE, 1);
    expect(await cost).toMatchObject({ source: 'estimated', watts: 10 });
  });
});

test('measureEnergy passes on the result or the error, and refuses a bad wattage before the work', async () => {
  const { result, cost } = await measureEnergy(() => sleep(30, 'done'));
  expect(result).toBe('done');
  expect(cost.seconds).toBeGreaterThan(0.02);
  await expect(measureEnergy(() => Promise.reject(new Error('broken')))).rejects.toThrow('broken');
  const work = vi.fn(async () => {});
  await expect(measureEnergy(work, { watts: 0 })).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' });
  expect(work).not.toHaveBeenCalled();
});

test('a cost says where its energy comes from', () => {
  expect(describeCost({ seconds: 90, cpuSeconds: 150, joules: 1500, source: 'estimated', watts: 10 })).toBe(
    '1 min 30 s, 1.5 kJ (estimated: 2 min 30 s of CPU time × 10 W)',
  );
  expect(describeCost({ seconds: 5, cpuSeconds: 5, joules: 120, source: 'rapl' })).toBe(
    '5 s, 120 J (RAPL counters, less idle power)',
  );
});
