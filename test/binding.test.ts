import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { describe, expect, test } from 'vitest';
import { addon, kernel } from '../src/node/addon.js';
import { batch, classOf, objectOf, SUBJECTS, type Subject, storedModel } from './support/native-calls.js';

const LOAD_ADDON = `const addon = require(${JSON.stringify(resolve('dist/node/addon.js'))}).addon();`;
const named = (type: string) => SUBJECTS.find((subject) => subject.type === type) as Subject;
const STAGES = ['Segmenter', 'Tagger', 'TransitionParser', 'BilstmParser'].map(named);
const CLASSES = [...STAGES, named('Trainer'), named('BilstmTrainer')];
const READERS = STAGES.slice(1).map((subject) => ({ ...subject, method: Object.keys(subject.methods)[0] }));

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
    expect(() => new (classOf(subject))(new Proxy({}, { get: fail }), kernel())).toThrow('cannot be read');
  });
});

test.each(STAGES)('$type refuses a stale or forged ticket', (subject) => {
  const object = objectOf(subject);
  const ticket = object.share() as number;
  new (classOf(subject))(ticket).close();
  object.close();
  for (const each of [ticket, ticket + 1, 0, -1, 0.5, 2 ** 32 + ticket, Number.NaN]) {
    expect(() => new (classOf(subject))(each)).toThrow(/closed|number/);
  }
});

describe.each(READERS)('$type.$method', ({ method, ...subject }) => {
  const rest = subject.methods[method].slice(1);
  const meddling = (meddle: (bytes: ArrayBuffer) => void) => {
    const bytes = new Uint8Array(new ArrayBuffer(batch.bytes.length, { maxByteLength: batch.bytes.length }));
    bytes.set(batch.bytes);
    return {
      ...batch,
      bytes,
      get sentenceStarts() {
        meddle(bytes.buffer);
        return batch.sentenceStarts;
      },
    };
  };

  test('sees that a getter has detached or shrunk the bytes, and then works again', () => {
    const object = objectOf(subject);
    const detached = meddling((bytes) => structuredClone(bytes, { transfer: [bytes] }));
    for (const spoilt of [detached, meddling((bytes) => bytes.resize(100))]) {
      expect(() => object[method](spoilt, ...rest)).toThrow('out of bounds');
    }
    expect(object[method](batch, ...rest)).toEqual(objectOf(subject)[method](batch, ...rest));
  });

  test('sees that a getter has closed it', () => {
    const object = objectOf(subject);
    const closing = meddling(() => object.close());
    expect(() => object[method](closing, ...rest)).toThrow('closed');
  });

  test('runs no setter on Object.prototype while it builds its result', () => {
    const object = objectOf(subject);
    const names = ['bytes', 'heads', 'tags'];
    let result: unknown;
    for (const name of names)
      Object.defineProperty(Object.prototype, name, { set: () => object.close(), configurable: true });
    try {
      result = object[method](batch, ...rest);
    } finally {
      for (const name of names) Reflect.deleteProperty(Object.prototype, name);
    }
    expect(result).toEqual(object[method](batch, ...rest));
  });
});

test('a BiLSTM trainer refuses a state of another size and keeps its own, and goes on from any of the right size', () => {
  const trainer = objectOf(named('BilstmTrainer'));
  const state = trainer.save() as Float32Array;
  for (const size of [0, state.length - 1, state.length + 1]) {
    expect(() => trainer.restore(new Float32Array(size))).toThrow('another network');
  }
  expect(Buffer.compare(Buffer.from((trainer.save() as Float32Array).buffer), Buffer.from(state.buffer))).toBe(0);
  expect(() => trainer.learn(0, trainer.batchCount(), 0.1, 1)).toThrow('no such batch');
  trainer.restore(state.fill(Number.NaN));
  expect(trainer.learn(2 ** 32 - 1, 0, 0.1, 1)).toBeTypeOf('number');
});

test('an array that another thread writes is read only once', async () => {
  const ranges = new Int32Array(new SharedArrayBuffer(8 << 20));
  const script = `
    const { parentPort, workerData: ranges } = require('node:worker_threads');
    parentPort.postMessage(0);
    for (;;) for (const length of [0, 64]) Atomics.store(ranges, 1, length);`;
  const worker = new Worker(script, { eval: true, workerData: ranges });
  try {
    await once(worker, 'message');
    const bytes = Buffer.alloc(64, 'a');
    // A length that changed between two readings would leave the result with bytes that were never written.
    const results = new Set(Array.from({ length: 80 }, () => String(addon().gather(bytes, bytes, ranges))));
    expect(['', String(bytes)]).toEqual(expect.arrayContaining([...results]));
  } finally {
    await worker.terminate();
  }
});

// AddressSanitizer cannot start under the limit.
test.runIf(process.platform === 'linux' && !process.env.ASAN_OPTIONS)(
  'a result that does not fit in memory is an error',
  () => {
    const script = `${LOAD_ADDON}
    const bytes = Buffer.alloc(2 ** 20);
    const ranges = Int32Array.from({ length: 4000 }, (_, i) => (i % 2) * bytes.length);
    try { addon.gather(bytes, bytes, ranges); } catch (error) { console.log(error.message); }`;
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
    if (workerData === 'getter') new addon.Tagger(new Proxy({}, { get: stall }));
    const long = { vocabularies: { form: Array(20000).fill('a') }, tensors: {} };
    parentPort.postMessage(0);
    for (;;) try { workerData === 'constructor' ? new addon.Tagger(long) : addon.gather(); } catch {}`;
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
