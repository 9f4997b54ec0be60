import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { describe, expect, test } from 'vitest';
import { addon } from '../src/node/addon.js';
import {
  classOf,
  FUNCTIONS,
  givenBatch,
  objectOf,
  run,
  STAGES,
  STEP,
  storedModel,
  TRAINERS,
} from './support/native-calls.js';

const LOAD_ADDON = `const addon = require(${JSON.stringify(resolve('dist/node/addon.js'))}).addon();`;
const [, tagger] = STAGES;
const bilstmTrainer = TRAINERS[TRAINERS.length - 1];
const CLASSES = [tagger, bilstmTrainer];

test('the addon has no entry point or kind that the tests do not know', () => {
  const known = [...Object.keys(FUNCTIONS), 'Stage', 'Trainer', 'kernels', 'roles', 'pinThread'];
  expect(new Set(Object.keys(addon()))).toEqual(new Set(known));
  for (const subjects of [STAGES, TRAINERS]) {
    expect(new Set(subjects.map(({ kind }) => kind))).toEqual(new Set(Object.keys(addon().roles)));
  }
});

describe.each(CLASSES)('$type', (subject) => {
  const { prototype } = classOf(subject);

  test('has no method that the tests do not know', () => {
    expect(Object.getOwnPropertyNames(prototype).sort()).toEqual(
      ['constructor', ...Object.keys(subject.methods)].sort(),
    );
  });

  test('refuses a `this` of another class, even with its own prototype', () => {
    const other = CLASSES[(CLASSES.indexOf(subject) + 1) % CLASSES.length];
    const disguised = Reflect.construct(classOf(other), other.loading, classOf(subject));
    for (const self of [undefined, Object.create(prototype), new Proxy(objectOf(subject), {}), disguised]) {
      for (const [name, given] of Object.entries(subject.methods)) {
        expect(() => prototype[name].call(self, ...given)).toThrow('Illegal invocation');
      }
    }
  });

  test('refuses everything but `close` once it is closed', () => {
    const object = objectOf(subject);
    object.close();
    object.close();
    for (const [name, given] of Object.entries(subject.methods).filter(([each]) => each !== 'close')) {
      expect(() => object[name](...given)).toThrow('closed');
    }
  });

  test('survives a getter that throws a proxy that throws', () => {
    const fail = () => {
      throw new Proxy({}, { has: () => true, get: fail });
    };
    expect(() => new (classOf(subject))(new Proxy({}, { get: fail }))).toThrow('cannot be read');
  });
});

test('a stage refuses a stale or forged ticket', () => {
  const object = objectOf(tagger);
  const ticket = object.share() as number;
  new (classOf(tagger))(ticket).close();
  object.close();
  for (const each of [ticket, ticket + 1, 0, -1, 0.5, 2 ** 32 + ticket, Number.NaN]) {
    expect(() => new (classOf(tagger))(each)).toThrow(/closed|number/);
  }
});

test('`run` refuses what is not an open stage', () => {
  const { prototype } = classOf(tagger);
  const disguised = Reflect.construct(classOf(bilstmTrainer), bilstmTrainer.loading, classOf(tagger));
  for (const stage of [undefined, 1, Object.create(prototype), new Proxy(objectOf(tagger), {}), disguised]) {
    expect(() => run(...tagger.running, stage)).toThrow('expected a stage');
  }
  const closed = objectOf(tagger);
  closed.close();
  expect(() => run(...tagger.running, closed)).toThrow('closed');
  expect(() => run(...tagger.running)).toThrow('no stage adds');
});

describe.each(STAGES)('running a $kind', (subject) => {
  const [batch, options] = subject.running;
  const layersOf = (given: unknown, object = objectOf(subject)) => run(given, options, object).layers;
  const meddling = (meddle: (bytes: ArrayBuffer) => void) => {
    const bytes = new Uint8Array(new ArrayBuffer(batch.bytes.length, { maxByteLength: batch.bytes.length }));
    bytes.set(batch.bytes);
    return {
      ...batch,
      get bytes() {
        meddle(bytes.buffer);
        return bytes;
      },
    };
  };

  test('sees that a getter has detached or shrunk the bytes, and then works again', () => {
    const object = objectOf(subject);
    const detached = meddling((bytes) => structuredClone(bytes, { transfer: [bytes] }));
    for (const spoilt of [detached, meddling((bytes) => bytes.resize(20))]) {
      expect(() => layersOf(spoilt, object)).toThrow('out of bounds');
    }
    expect(layersOf(batch, object)).toEqual(layersOf(batch));
  });

  test('is not disturbed by a getter that takes away the bytes once they are read, and runs another batch', () => {
    const object = objectOf(subject);
    const bytes = batch.bytes.slice();
    const reentering = {
      ...batch,
      bytes,
      get forms() {
        structuredClone(bytes, { transfer: [bytes.buffer] });
        run(...FUNCTIONS.run);
        return batch.forms;
      },
    };
    expect(layersOf(reentering, object)).toEqual(layersOf(batch, object));
  });

  test('sees that a getter has closed it', () => {
    const object = objectOf(subject);
    const closing = meddling(() => object.close());
    expect(() => layersOf(closing, object)).toThrow('closed');
  });

  test('runs no setter on Object.prototype while it builds its result', () => {
    const object = objectOf(subject);
    const names = ['layers', 'bytes', 'heads', 'tags', 'seconds'];
    let result: unknown;
    for (const name of names)
      Object.defineProperty(Object.prototype, name, { set: () => object.close(), configurable: true });
    try {
      result = layersOf(batch, object);
    } finally {
      for (const name of names) Reflect.deleteProperty(Object.prototype, name);
    }
    expect(result).toEqual(layersOf(batch, object));
  });
});

test('a BiLSTM trainer refuses a state of another size and keeps its own, and goes on from any of the right size', () => {
  const trainer = objectOf(bilstmTrainer);
  const state = trainer.save() as Float32Array;
  for (const size of [0, state.length - 1, state.length + 1]) {
    expect(() => trainer.restore(new Float32Array(size))).toThrow('another network');
  }
  expect(Buffer.compare(Buffer.from((trainer.save() as Float32Array).buffer), Buffer.from(state.buffer))).toBe(0);
  expect(() => trainer.learn({ ...STEP, batch: trainer.batchCount() })).toThrow('no such batch');
  trainer.restore(state.fill(Number.NaN));
  expect(trainer.learn({ ...STEP, epoch: 2 ** 32 - 1 })).toBeTypeOf('number');
});

test('a layer that another thread writes is read only once', async () => {
  const lemmas = new Int32Array(new SharedArrayBuffer(givenBatch.lemmas.byteLength));
  lemmas.set(givenBatch.lemmas);
  const script = `
    const { parentPort, workerData: lemmas } = require('node:worker_threads');
    const sound = lemmas[1];
    parentPort.postMessage(0);
    for (;;) for (const end of [sound, 2 ** 31 - 1]) Atomics.store(lemmas, 1, end);`;
  const worker = new Worker(script, { eval: true, workerData: lemmas });
  const outcomeOf = (batch: unknown): string => {
    try {
      return String(run(batch, { layers: 0, result: 'layers', firstId: 1 }).layers?.lemmas);
    } catch (error) {
      return (error as Error).message;
    }
  };
  try {
    await once(worker, 'message');
    // A span that changed between its check and its use would be far out of bounds.
    const outcomes = new Set(Array.from({ length: 2000 }, () => outcomeOf({ ...givenBatch, lemmas })));
    const expected = [String(givenBatch.lemmas), "the batch's words are out of bounds or out of order"];
    expect(expected).toEqual(expect.arrayContaining([...outcomes]));
  } finally {
    await worker.terminate();
  }
});

// AddressSanitizer cannot start under the limit.
test.runIf(process.platform === 'linux' && !process.env.ASAN_OPTIONS)(
  'a result that does not fit in memory is an error',
  () => {
    const script = `${LOAD_ADDON}
    const bytes = Buffer.alloc(600 * 2 ** 20);
    try { addon.widenHalves(bytes); } catch (error) { console.log(error.message); }`;
    const { status, stdout } = spawnSync('sh', [
      '-c',
      'ulimit -d 1500000; exec "$@"',
      'sh',
      process.execPath,
      '-e',
      script,
    ]);
    expect([status, String(stdout)]).toEqual([0, 'std::bad_alloc\n']);
  },
);

test('a worker may be terminated inside a constructor, a getter or a failing call, and the addon loads again', () => {
  const work = `${LOAD_ADDON}
    const { parentPort, workerData } = require('node:worker_threads');
    const stall = () => { parentPort.postMessage(0); for (;;); };
    if (workerData === 'getter') new addon.Stage(new Proxy({}, { get: stall }));
    const long = { kind: 'tagger', vocabularies: { form: Array(20000).fill('a') }, tensors: {} };
    parentPort.postMessage(0);
    for (;;) try { workerData === 'constructor' ? new addon.Stage(long) : addon.run(); } catch {}`;
  const script = `
    const { Worker } = require('node:worker_threads');
    (async () => {
      for (const workerData of ['getter', 'constructor', 'call']) {
        const worker = new Worker(${JSON.stringify(work)}, { eval: true, workerData });
        await require('node:events').once(worker, 'message');
        await require('node:timers/promises').setTimeout(20);
        console.log(await worker.terminate());
      }
    })();`;
  const { status, stdout, stderr } = spawnSync(process.execPath, ['-e', script], { encoding: 'utf8', timeout: 60_000 });
  expect([status, stdout, stderr]).toEqual([0, '1\n1\n1\n', '']);
});

test('process.exit while workers are in native code keeps its status', () => {
  const script = `
    require(${JSON.stringify(resolve('dist/index.js'))}).load(${JSON.stringify(storedModel('pipeline'))}, { threads: 2 }).then(async (parser) => {
      const text = 'La balo doras. '.repeat(10000);
      await Promise.race(Array.from({ length: 20 }, () => parser.parseAsync(text)));
      process.exit(7);
    });`;
  const { status, stderr } = spawnSync(process.execPath, ['-e', script], { encoding: 'utf8', timeout: 60_000 });
  expect([status, stderr]).toEqual([7, '']);
});
