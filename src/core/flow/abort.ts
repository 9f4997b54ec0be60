import { host } from '../host.js';

const callbacksBySignal = new WeakMap<AbortSignal, Set<() => void>>();

function callAll(this: AbortSignal): void {
  for (const callback of callbacksBySignal.get(this) ?? []) callback();
}

/**
 * For a signal that is not yet aborted. Returns a function that stops listening. Calls that share a signal share one
 * listener, or Node would warn of a leak.
 */
export function onAbort(signal: AbortSignal, callback: () => void): () => void {
  const callbacks = callbacksBySignal.get(signal) ?? new Set();
  callbacksBySignal.set(signal, callbacks.add(callback));
  host.addAbortListener(signal, callAll);
  return () => {
    callbacks.delete(callback);
    if (callbacks.size === 0) signal.removeEventListener('abort', callAll);
  };
}

/** It listens only while it waits, so that a signal does not keep an abandoned iterator in memory. */
export function abortable<T>(work: T | Promise<T>, signals: readonly (AbortSignal | undefined)[]): Promise<T> {
  let listening: ((() => void) | undefined)[] = [];
  const aborted = new Promise<never>((_, reject) => {
    listening = signals.map((signal) => signal && onAbort(signal, () => reject(signal.reason)));
  });
  return Promise.race([work, aborted]).finally(() => {
    for (const stopListening of listening) stopListening?.();
  });
}

/** The source, and a way to close it even while it is being waited for. */
export function closable<T>(source: AsyncIterable<T>): { values: AsyncIterable<T>; close: () => void } {
  const iterator = source[Symbol.asyncIterator]();
  let closing: Promise<IteratorResult<T>> | undefined;
  let isWaiting = false;
  const finish = async (): Promise<IteratorResult<T>> =>
    (await iterator.return?.()) ?? { done: true, value: undefined };
  const own: AsyncIterator<T> = {
    next: async () => {
      if (closing) return closing;
      isWaiting = true;
      try {
        return await iterator.next();
      } finally {
        isWaiting = false;
      }
    },
    return: () => (closing ??= finish()),
  };
  const close = (): void => {
    if (!isWaiting) return;
    // A stream's iterator would close only after the item that it is waiting for.
    if ('destroy' in source && typeof source.destroy === 'function') source.destroy();
    own.return?.().catch(() => {});
  };
  return { values: { [Symbol.asyncIterator]: () => own }, close };
}
