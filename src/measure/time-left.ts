/** At the pace since `started`, a time from `performance.now()`, in which `done` of `whole` was done. */
export function secondsLeftSince(started: number, done: number, whole = 1): number {
  return (((performance.now() - started) / 1000) * (whole - done)) / done;
}
