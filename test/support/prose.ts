const SUBJECTS = ['The heron', 'A tired fisherman', 'Zoë', 'Nobody 🦩', 'My neighbour'];
const ENDINGS = ["didn't see", 'caught', 'has counted', 'will sell'];

/** Sentences that all differ. */
export function sentences(count: number): string[] {
  return Array.from({ length: count }, (_, i) => `${SUBJECTS[i % 5]} ${ENDINGS[i % 4]} ${i + 2} fish in the river.`);
}

export async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}
