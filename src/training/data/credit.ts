// What a model records about data that it learned from through another model.
import { basename } from 'node:path';
import type { TrainingData } from '../../core/model/model.js';

function owedToBoth(first: TrainingData, second: TrainingData): Pick<TrainingData, 'licence' | 'credit'> {
  const both = (a: string | null, b: string | null): string | null =>
    [...new Set([a, b])].filter(Boolean).join(' + ') || null;
  return { licence: both(first.licence, second.licence), credit: both(first.credit, second.credit) };
}

/** An adapted model owes its credit and licence to both sets of data. */
export function joinData(base: TrainingData, own: TrainingData): TrainingData {
  return {
    ...base,
    name: `${base.name} + ${own.name}`,
    ...owedToBoth(base, own),
    sentences: base.sentences + own.sentences,
    words: base.words + own.words,
  };
}

/** So does a student, to its own data and its teacher's. */
export function taughtData(own: TrainingData, teachers: TrainingData, files: string[], words: number): TrainingData {
  const teacher = { data: teachers.name, files: files.map((file) => basename(file)), words };
  return { ...own, ...owedToBoth(own, teachers), teacher };
}
