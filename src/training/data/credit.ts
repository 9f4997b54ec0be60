// What a model records about data that it learned from through another model.
import { basename } from 'node:path';
import type { TrainingData } from '../../core/model/model.js';

/** Each credit or licence once. */
export function joinCredits(...all: (string | null | undefined)[]): string | null {
  return [...new Set(all.flatMap((one) => one?.split(' + ') ?? []))].join(' + ') || null;
}

function owedToBoth(first: TrainingData, second: TrainingData): Pick<TrainingData, 'licence' | 'credit'> {
  return { licence: joinCredits(first.licence, second.licence), credit: joinCredits(first.credit, second.credit) };
}

/** An adapted model owes its credit and licence to both sets of data. Data that it trains on again is counted once. */
export function joinData(base: TrainingData, own: TrainingData): TrainingData {
  const lexicons = [...new Set([base.lexicons ?? [], own.lexicons ?? []].flat())];
  const isSame = base.name === own.name && base.words === own.words && base.sentences === own.sentences;
  return {
    ...base,
    ...(lexicons.length > 0 && { lexicons }),
    ...owedToBoth(base, own),
    ...(!isSame && {
      name: `${base.name} + ${own.name}`,
      sentences: base.sentences + own.sentences,
      words: base.words + own.words,
    }),
  };
}

export function silveredData(own: TrainingData, files: string[], words: number): TrainingData {
  return { ...own, silver: { files: files.map((file) => basename(file)), words } };
}

/** A student owes them to its own data and its teacher's. */
export function taughtData(own: TrainingData, teachers: TrainingData, files: string[], words: number): TrainingData {
  const teacher = { data: teachers.name, files: files.map((file) => basename(file)), words };
  return { ...own, ...owedToBoth(own, teachers), teacher };
}
