import { type Batch, errorAtWord, sentenceCount, wordCount } from '../../core/batch/batch.js';
import { Column, columnText } from '../../core/batch/columns.js';
import { withGivenTrees } from '../../core/batch/trees.js';
import { FeatherparseError } from '../../core/errors.js';
import { readConllu } from '../../core/formats/conllu-reader.js';
import type { Stages } from '../../core/model/model.js';
import { Engine } from '../../core/parser/engine.js';
import { textAt } from '../../core/utf8.js';
import { argumentInput } from '../../node/files/input.js';
import { checkHeldSize } from '../../node/files/input-limits.js';
import { heldConlluBatches } from '../../node/streams/conllu-stream.js';

const BLANK_LINE = Buffer.from('\n');

export interface Corpora {
  readonly train: Batch;
  readonly dev: Batch;
}

/** Whether any word has a value in the column. */
export function hasAny(batch: Batch, column: Column): boolean {
  for (let word = 0; word < wordCount(batch); word++) if (columnText(batch, word, column) !== '_') return true;
  return false;
}

/** Whether a tenth of the words are case markers that follow their heads, as in Japanese and Hindi. */
export function hasPostpositions(batch: Batch): boolean {
  let count = 0;
  for (let sentence = 0; sentence < sentenceCount(batch); sentence++) {
    const first = batch.sentenceStarts[sentence];
    for (let word = first; word < batch.sentenceStarts[sentence + 1]; word++) {
      const follows = Number(columnText(batch, word, Column.head)) <= word - first;
      if (follows && columnText(batch, word, Column.deprel).startsWith('case')) count++;
    }
  }
  return count > wordCount(batch) / 10;
}

/** Throws at the first word without a sound HEAD or without a DEPREL. */
export function checkTrees(batch: Batch): void {
  withGivenTrees(batch);
  for (let word = 0; word < wordCount(batch); word++) {
    if (columnText(batch, word, Column.deprel) === '_') {
      throw errorAtWord(batch, word, 'DEPREL is missing ("_"), but a labelled tree is needed');
    }
  }
}

/** As in native/batch/column.h. */
const MAX_NAME_BYTES = 4096;

/** Throws at the first tag or relation that a model could not store. */
export function checkNames(batch: Batch): void {
  const { bytes, tags, lines } = batch;
  const hasCr = bytes.includes(0x0d);
  for (let word = 0; word < wordCount(batch); word++) {
    if (!hasCr && lines[4 * word + 1] - tags[2 * word] <= MAX_NAME_BYTES) continue;
    for (const name of ['upos', 'xpos', 'feats', 'deprel'] as const) {
      const text = columnText(batch, word, Column[name]);
      if (Buffer.byteLength(text) > MAX_NAME_BYTES)
        throw errorAtWord(batch, word, `${name.toUpperCase()} is longer than the limit of ${MAX_NAME_BYTES} bytes`);
      if (text.includes('\r')) throw errorAtWord(batch, word, `${name.toUpperCase()} has a carriage return in it`);
    }
  }
}

/** Reads files whole into one batch. `check` sees each piece while it still knows its file and lines. */
export async function readCorpus(files: readonly string[], check: (batch: Batch) => void = checkTrees): Promise<Batch> {
  const pieces: Uint8Array[] = [];
  let size = 0;
  for (const path of files) {
    const input = argumentInput(path);
    const refusal = (reason: string): FeatherparseError =>
      new FeatherparseError('INVALID_DATA', reason, { file: input.file });
    const before = pieces.length;
    for await (const batch of heldConlluBatches(input)) {
      check(batch);
      pieces.push(batch.bytes);
      size += batch.bytes.length;
      checkHeldSize({ file: input.file }, size, batch.origin.firstLine);
    }
    if (pieces.length === before) throw refusal('the file has no sentences');
  }
  return batchOf(pieces);
}

/** One batch from pieces of sound CoNLL-U. */
export function batchOf(pieces: readonly Uint8Array[]): Batch {
  return readConllu(Buffer.concat(pieces), { firstLine: 1 }).batch;
}

/** The same words with the tags that the stages predict. */
export function retagged(stages: Stages, batch: Batch): Batch {
  return batchOf([Engine.using(stages, (engine) => engine.print(batch, { to: 'conllu', retag: true })).bytes]);
}

export function sentenceForms(batch: Batch): string[][] {
  const forms = Array.from({ length: wordCount(batch) }, (_, word) => columnText(batch, word, Column.form));
  const starts = batch.sentenceStarts;
  return Array.from({ length: sentenceCount(batch) }, (_, i) => forms.slice(starts[i], starts[i + 1]));
}

/** By lower-cased form. */
export function formCounts(batch: Batch): Map<string, number> {
  const counts = new Map<string, number>();
  for (let word = 0; word < wordCount(batch); word++) {
    const form = columnText(batch, word, Column.form).toLowerCase();
    counts.set(form, (counts.get(form) ?? 0) + 1);
  }
  return counts;
}

/** The same sentences, after `edit` has changed the ten columns of each word in place. */
export function edited(batch: Batch, edit: (columns: string[], word: number) => void): Batch {
  let word = 0;
  const lines = textAt(batch.bytes).replace(/(?<=^|\n)\d+\t[^\n]*/g, (line) => {
    const columns = line.split('\t');
    edit(columns, word++);
    return columns.join('\t');
  });
  return batchOf([Buffer.from(lines)]);
}

export function selectSentences(batch: Batch, keep: (sentence: number) => boolean): Batch {
  const pieces: Uint8Array[] = [];
  for (let sentence = 0; sentence < sentenceCount(batch); sentence++) {
    const [start, end] = batch.blocks.subarray(2 * sentence);
    if (keep(sentence)) pieces.push(batch.bytes.subarray(start, end), BLANK_LINE);
  }
  return batchOf(pieces);
}

/**
 * Holds out a tenth of the sentences, and at most about 2,000, as runs spread through the data: runs keep a
 * document's sentences together, and spreading covers every genre. With under ten sentences both parts are the whole.
 */
export function holdOut(batch: Batch): Corpora {
  const count = sentenceCount(batch);
  if (count < 10) return { train: batch, dev: batch };
  const run = Math.min(20, Math.ceil(count / 100));
  const period = Math.max(10, Math.round(count / 2000));
  const isDev = (sentence: number): boolean => Math.floor(sentence / run) % period === period - 1;
  return { train: selectSentences(batch, (sentence) => !isDev(sentence)), dev: selectSentences(batch, isDev) };
}

/** How often each form appears, from the commonest down. */
export function rankedFormCounts(batch: Batch): Int32Array {
  return Int32Array.from(formCounts(batch).values()).sort().reverse();
}
