// Ways through a source that may be fast, slow or stalled, each holding a bounded amount of it.
import { onAbort } from './abort.js';

/** How long an item may wait for others to join its group. */
const LINGER_MILLISECONDS = 2;

/** Lets one waiter sleep until something has changed. */
export class Bell {
  #wake: (() => void) | undefined;

  readonly ring = (): void => {
    this.#wake?.();
    this.#wake = undefined;
  };

  rung(): Promise<void> {
    return new Promise((wake) => {
      this.#wake = wake;
    });
  }
}

/**
 * Starts work on up to `ahead` items at once, and yields the results in the items' order, each as soon as it is ready.
 * A failure, of the work or the source, comes in its turn; an abort comes at once. It never waits for a stalled source
 * in order to stop.
 */
export async function* inOrder<Item, Result>(
  source: AsyncIterable<Item>,
  work: (item: Item) => Promise<Result>,
  ahead: number,
  anySignals: readonly (AbortSignal | undefined)[],
): AsyncGenerator<Result> {
  const queue: { outcome?: PromiseSettledResult<Result> }[] = [];
  const [room, news] = [new Bell(), new Bell()];
  let [hasEnded, isStopped, isPulling] = [false, false, true];
  const enqueue = (result: Promise<Result>): void => {
    const entry: (typeof queue)[number] = {};
    queue.push(entry);
    void Promise.allSettled([result]).then(([outcome]) => {
      entry.outcome = outcome;
      news.ring();
    });
  };
  const feed = async (): Promise<void> => {
    try {
      for await (const item of source) {
        isPulling = false;
        if (!isStopped) enqueue(work(item));
        while (queue.length >= ahead && !isStopped) await room.rung();
        if (isStopped) break;
        isPulling = true;
      }
    } catch (error) {
      enqueue(Promise.reject(error));
    }
    hasEnded = true;
    news.ring();
  };

  const signals = anySignals.filter((signal) => signal !== undefined);
  for (const signal of signals) signal.throwIfAborted();
  const fed = feed();
  try {
    while (!hasEnded || queue.length > 0) {
      for (const signal of signals) signal.throwIfAborted();
      const outcome = queue[0]?.outcome;
      if (!outcome) {
        // It listens only while it waits, so that a signal does not keep an abandoned iterator in memory.
        const listening = signals.map((signal) => onAbort(signal, news.ring));
        await news.rung();
        for (const stopListening of listening) stopListening();
        continue;
      }
      if (outcome.status === 'rejected') throw outcome.reason;
      yield outcome.value;
      queue.shift();
      room.ring();
    }
  } finally {
    isStopped = true;
    room.ring();
    if (!isPulling) await fed;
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
  const [room, news] = [new Bell(), new Bell()];
  let group: Item[] = [];
  let [size, deadline] = [0, 0];
  let [isDue, hasEnded, isStopped, isPulling] = [false, false, false, true];
  let failure: { error: unknown } | undefined;
  let timer: NodeJS.Timeout | undefined;
  const release = (): void => {
    isDue = true;
    news.ring();
  };
  /** Returns whether to wait for room. The clock is read too, because a busy source lets no timer fire. */
  const add = (value: Value): boolean => {
    if (isStopped) return true;
    const item = itemOf(value);
    if (group.push(item) === 1) {
      deadline = performance.now() + LINGER_MILLISECONDS;
      timer = setTimeout(release, LINGER_MILLISECONDS);
    }
    size += sizeOf(item);
    if (size < fullSize && (isDue || performance.now() < deadline)) return false;
    release();
    return true;
  };
  const waitForRoom = async (): Promise<boolean> => {
    isPulling = false;
    if (!isStopped) await room.rung();
    isPulling = !isStopped;
    return isPulling;
  };
  const gather = async (): Promise<void> => {
    try {
      if (Symbol.asyncIterator in source) {
        for await (const value of source) if (add(value) && !(await waitForRoom())) break;
      } else {
        for (const value of source) if (add(value) && !(await waitForRoom())) break;
      }
    } catch (error) {
      failure = { error };
    }
    hasEnded = true;
    release();
  };

  const gathered = gather();
  try {
    while (!hasEnded || group.length > 0) {
      while (!isDue && !hasEnded) await news.rung();
      const taken = group;
      [group, size, isDue] = [[], 0, false];
      clearTimeout(timer);
      if (taken.length > 0) yield taken;
      if (group.length === 0) room.ring();
    }
    if (failure) throw failure.error;
  } finally {
    clearTimeout(timer);
    isStopped = true;
    room.ring();
    if (!isPulling) await gathered;
  }
}
