// A fault here ends the test's process. For a long run: BINDING_RUNS=100000, best with a sanitized addon.
import { types } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addon } from '../src/node/addon.js';
import { classOf, FUNCTIONS, type Methods, objectOf, run, STAGES, TRAINERS } from './support/native-calls.js';

const SUBJECTS = [...STAGES, ...TRAINERS];
const numRuns = Number(process.env.BINDING_RUNS ?? 600);
const timeout = 120_000 + 100 * numRuns;

type Numbers = Uint8Array | Int32Array | Float32Array;
const isNumbers = (value: unknown): value is Numbers => types.isTypedArray(value);
const like = (array: Numbers, buffer: ArrayBufferLike): Numbers =>
  Reflect.construct(array instanceof Uint8Array ? Uint8Array : array.constructor, [buffer]);

/** No whole number from 300 to 2^32 is here: as a count of sentences or a size, it is sound but slow. */
const ODD_VALUES = [
  ...[
    undefined,
    null,
    true,
    '',
    'scalar',
    '\ud800\t\n',
    1n,
    Symbol.iterator,
    {},
    [],
    [[]],
    Array(2 ** 32 - 1),
    () => {},
  ],
  ...[0, -0, 1, 2, 17, -1, 0.5, 2 ** 32, 1e300, -1e300, Number.NaN, Number.POSITIVE_INFINITY],
  ...[new Int32Array(), new Uint8Array(), new Float64Array(4), new Int8Array(64), new DataView(new ArrayBuffer(8))],
];
const ODD_ITEMS = [0, -1, -2, 1, 9, 10, 0x80, 0xf4, 0xff, 2 ** 31 - 1, -(2 ** 31), 1e38, Number.NaN];

/** What a getter can do while the addon reads its arguments. */
interface Scene {
  readonly resizable: ArrayBuffer[];
  isCalling: boolean;
  meddle(how: number): void;
}

function sceneOf(object?: Methods): Scene {
  const resizable: ArrayBuffer[] = [];
  return {
    resizable,
    isCalling: false,
    meddle(how) {
      if (!this.isCalling) return;
      if (how % 4 === 0) object?.close();
      for (const buffer of resizable.splice(0)) {
        if (how % 4 === 1) structuredClone(buffer, { transfer: [buffer] });
        if (how % 4 === 2) buffer.resize((how >> 2) % (buffer.byteLength + 1));
        if (how % 4 === 3) new Uint8Array(buffer).fill(how >> 2);
      }
    },
  };
}

/** A copy whose memory a getter can take away. */
function fragile(array: Numbers, scene: Scene): Numbers {
  const buffer = new ArrayBuffer(array.byteLength, { maxByteLength: array.byteLength });
  scene.resizable.push(buffer);
  const copy = like(array, buffer);
  copy.set(array);
  return copy;
}

function spoilNumbers(array: Numbers, [kind, at, value]: readonly number[]): unknown {
  const copy = like(array, new (kind % 7 === 0 ? SharedArrayBuffer : ArrayBuffer)(array.byteLength));
  copy.set(array);
  const index = at % (array.length || 1);
  if (kind % 6 === 0) return copy.subarray(0, index);
  if (kind % 6 === 1) return copy.subarray(index);
  if (kind % 6 === 2) return copy.fill(ODD_ITEMS[value % ODD_ITEMS.length], index, index + 1 + (kind % 5) ** 3);
  if (kind % 6 === 3) return copy.fill(copy[value % array.length], index, index + 1);
  if (kind % 6 === 4) return copy.fill(copy[index] + (value % 5) - 2, index, index + 1);
  return value % 2 ? new Int32Array(copy.buffer, 0, copy.byteLength >> 2) : copy.reverse();
}

/** Walks down by the dice, and changes what it finds there. The original stays as it is. */
function spoil(value: unknown, [die, ...dice]: readonly number[], scene: Scene, isTop = false): unknown {
  const odd = ODD_VALUES[dice[0] % ODD_VALUES.length];
  if (!isTop && (die % 11 === 0 || dice.length < 4)) return odd;
  if (isNumbers(value)) return spoilNumbers(value, dice);
  if (typeof value !== 'object' || value === null || ODD_VALUES.includes(value)) return odd;
  const entries = Object.entries(value);
  if (entries.length === 0) return value;
  const copy = Array.isArray(value) ? [] : {};
  const meddles = !isTop && die % 4 === 0;
  for (const [key, each] of entries) Reflect.set(copy, key, isNumbers(each) ? fragile(each, scene) : each);
  const [key, chosen] = entries[(die >> 4) % entries.length];
  const get = () => {
    scene.meddle(dice[0]);
    return chosen;
  };
  return Object.defineProperty(copy, key, meddles ? { get } : { value: spoil(chosen, dice, scene) });
}

const die = fc.noBias(fc.nat());
const faults = fc.array(fc.array(die, { minLength: 10, maxLength: 10 }), { maxLength: 2 });

/** Gives whether the call was accepted. A refusal must be an ordinary error. */
function attempt(call: (...given: unknown[]) => unknown, given: readonly unknown[], all: number[][], object?: Methods) {
  const scene = sceneOf(object);
  const spoilt = all.reduce((some, dice) => spoil(some, dice, scene, true) as unknown[], [...given]);
  scene.isCalling = true;
  try {
    call(...spoilt);
    return true;
  } catch (error) {
    expect(error).toBeInstanceOf(Error);
    return false;
  }
}

/** The property must both get past the checks and run into them. */
function expectBoth(outcomes: readonly boolean[]): void {
  const accepted = outcomes.filter(Boolean).length / outcomes.length;
  expect(accepted).toBeGreaterThan(0.1);
  expect(accepted).toBeLessThan(0.9);
}

test('spoilt arguments to a function give a result or an error', { timeout }, () => {
  const outcomes: boolean[] = [];
  const property = fc.property(fc.constantFrom(...Object.keys(FUNCTIONS)), faults, (name, all) => {
    outcomes.push(attempt(Reflect.get(addon(), name), FUNCTIONS[name], all));
  });
  fc.assert(property, { numRuns: 3 * numRuns });
  expectBoth(outcomes);
});

test('an object that is made from spoilt arguments works in every method, or refuses', { timeout }, () => {
  const outcomes: boolean[] = [];
  const property = fc.property(die, faults, (choice, all) => {
    const subject = SUBJECTS[choice % SUBJECTS.length];
    let object: Methods | undefined;
    const make = (...given: unknown[]) => {
      object = new (classOf(subject))(...given);
    };
    outcomes.push(attempt(make, subject.loading, all));
    if (!object) return;
    if ('running' in subject) attempt(run, [...(subject.running as unknown[]), object], []);
    for (const [name, given] of Object.entries(subject.methods)) attempt(object[name].bind(object), given, []);
  });
  fc.assert(property, { numRuns });
  expectBoth(outcomes);
});

test('a stage runs with spoilt arguments, or refuses', { timeout }, () => {
  const outcomes: boolean[] = [];
  const property = fc.property(die, fc.array(faults, { minLength: 8, maxLength: 8 }), (choice, some) => {
    const subject = STAGES[choice % STAGES.length];
    const object = objectOf(subject);
    for (const all of some) outcomes.push(attempt(run, [...subject.running, object], all, object));
    object.close();
  });
  fc.assert(property, { numRuns: Math.ceil(numRuns / 2) });
  expectBoth(outcomes);
});

test("a trainer's methods take any order and spoilt arguments", { timeout }, () => {
  const outcomes: boolean[] = [];
  const calls = fc.array(fc.tuple(die, faults), { minLength: 8, maxLength: 8 });
  const property = fc.property(die, calls, (choice, some) => {
    const subject = TRAINERS[choice % TRAINERS.length];
    const object = objectOf(subject);
    // Methods that take arguments come up more often.
    const methods = Object.entries(subject.methods).flatMap((each) => Array(each[1].length > 0 ? 8 : 1).fill(each));
    for (const [method, all] of some) {
      const [name, given] = methods[method % methods.length];
      outcomes.push(attempt(object[name].bind(object), given, all, object));
    }
    object.close();
  });
  fc.assert(property, { numRuns: Math.ceil(numRuns / 2) });
  expectBoth(outcomes);
});
