// Ways through a source that may be fast, slow or stalled, each holding a bounded amount of it.
import { abortable } from './abort.js';

/** How long an item may wait for others to join its group. */
const LINGER_MILLISECONDS = 2;

/** It never waits for a stalled source in order to stop. */
async function close(iterator: Iterator<unknown> | AsyncIterator<unknown>, isBusy: boolean): Promise<void> {
  const closing = Promise.allSettled([iterator.return?.()]);
  if (!isBusy) await closing;
}

/**
 * Starts work on up to `ahead` items at once, and yields the results in the items' order, each as soon as it is ready.
 * A failure, of the work or the source, comes in its turn; an abort comes at once.
 */
export async function* inOrder<Item, Result>(
  source: AsyncGenerator<Item>,
  work: (item: Item) => Promise<Result>,
  ahead: number,
  signals: readonly (AbortSignal | undefined)[],
): AsyncGenerator<Result> {
  const results: Promise<{ value: Result } | undefined>[] = [];
  let [pulls, isStopped] = [0, false];
  // A generator answers its calls of `next` in turn, so several may wait at once.
  const start = async (): Promise<{ value: Result } | undefined> => {
    pulls++;
    const next = await source.next().finally(() => pulls--);
    return next.done || isStopped ? undefined : { value: await work(next.value) };
  };
  try {
    for (;;) {
      for (const signal of signals) signal?.throwIfAborted();
      while (results.length < ahead) {
        results.push(start());
        results.at(-1)?.catch(() => {});
      }
      const result = await abortable(results.shift(), signals);
      if (!result) return;
      yield result.value;
    }
  } finally {
    isStopped = true;
    await close(source, pulls > 0);
  }
}

/**
 * Makes an item of each value as it arrives, and gathers the items into groups whose sizes add up to about `fullSize`,
 * or to less where the source is slow. A failure of the source comes after the items before it.
 */
export async function* inGroups<Value, Item>(
  source: Iterable<Value> | AsyncIterable<Value>,
  itemOf: (value: Value) => Item,
  sizeOf: (item: Item) => number,
  fullSize: number,
): AsyncGenerator<Item[]> {
  const iterator = Symbol.asyncIterator in source ? source[Symbol.asyncIterator]() : source[Symbol.iterator]();
  let pending: IteratorResult<Value> | Promise<IteratorResult<Value>> | undefined;
  let hasEnded = false;
  let giveUp: ((nothing: undefined) => void) | undefined;
  // Promise.race with a timer would do, at three times the cost for each item.
  const unlessLate = (next: Promise<IteratorResult<Value>>): Promise<IteratorResult<Value> | undefined> =>
    new Promise((resolve, reject) => {
      giveUp = resolve;
      next.then(resolve, reject);
    });
  let timer: ReturnType<typeof setTimeout> | undefined;
  const fill = async (group: Item[]): Promise<void> => {
    // The clock is read too, because a busy source lets no timer fire.
    for (let size = 0, deadline = Infinity; size < fullSize && performance.now() < deadline; ) {
      pending ??= iterator.next();
      const next = 'then' in pending ? await unlessLate(pending) : pending;
      if (!next) return;
      pending = undefined;
      hasEnded = next.done === true;
      if (hasEnded) return;
      const item = itemOf(next.value);
      size += sizeOf(item);
      if (group.push(item) > 1) continue;
      deadline = performance.now() + LINGER_MILLISECONDS;
      timer = setTimeout(() => giveUp?.(undefined), LINGER_MILLISECONDS);
    }
  };
  try {
    while (!hasEnded) {
      const group: Item[] = [];
      const [filled] = await Promise.allSettled([fill(group)]);
      clearTimeout(timer);
      if (group.length > 0) yield group;
      if (filled.status === 'rejected') throw filled.reason;
    }
  } finally {
    if (!hasEnded) await close(iterator, pending !== undefined);
  }
}
