/**
 * The items that no other beats. One beats another if it is at least as good in both merits and better in one, so
 * equal items stay or go together. Higher is better. The front comes in rising order of the first merit.
 */
export function paretoFront<T>(items: readonly T[], meritsOf: (item: T) => readonly [number, number]): T[] {
  const ranked = items
    .map((item) => ({ item, merits: meritsOf(item) }))
    .sort((a, b) => b.merits[0] - a.merits[0] || b.merits[1] - a.merits[1]);
  const front: typeof ranked = [];
  for (const each of ranked) {
    const last = front.at(-1)?.merits;
    const [first, second] = each.merits;
    if (!last || second > last[1] || (second === last[1] && first === last[0])) front.push(each);
  }
  return front.reverse().map(({ item }) => item);
}
