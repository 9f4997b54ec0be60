import type { Calls, Reply } from '../protocol.js';

const SCRIPT = 'playground-worker.js';

type Result<Name extends keyof Calls> = Promise<Awaited<ReturnType<Calls[Name]>>>;

export class TimeoutError extends Error {}

/** Calls the worker, one call at a time. */
export class Backend {
  #worker: Worker | undefined;
  /** The last that loaded, which a new worker needs too. */
  #model: Blob | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  async load(model: Blob): Result<'load'> {
    const info = await this.call('load', [model]);
    this.#model = model;
    return info;
  }

  /** A call that takes longer than `seconds` ends the worker. The next call starts another, which has read no text. */
  call<Name extends keyof Calls>(name: Name, args: Parameters<Calls[Name]>, seconds?: number): Result<Name> {
    const result = this.#queue.then(async () => {
      if (!this.#worker && this.#model) await this.#post('load', [this.#model]);
      return this.#post(name, args, seconds);
    });
    this.#queue = result.catch(() => {});
    return result as Result<Name>;
  }

  #post(name: keyof Calls, args: readonly unknown[], seconds?: number): Promise<unknown> {
    this.#worker ??= new Worker(SCRIPT, { type: 'module' });
    const worker = this.#worker;
    let timer: number | undefined;
    return new Promise((resolve, reject) => {
      const end = (error: Error): void => {
        worker.terminate();
        this.#worker = undefined;
        reject(error);
      };
      if (seconds) timer = setTimeout(() => end(new TimeoutError()), 1000 * seconds);
      worker.onerror = ({ message }) => end(new Error(message ?? `cannot start ${SCRIPT}`));
      worker.onmessage = ({ data }: MessageEvent<Reply>) =>
        'error' in data ? reject(new Error(data.error)) : resolve(data.value);
      worker.postMessage({ name, args });
    }).finally(() => clearTimeout(timer));
  }
}
