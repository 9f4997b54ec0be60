// Sentences that another parser has labelled.
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { type Batch, sentenceLength, wordCount } from '../../core/batch/batch.js';
import { Column, columnText } from '../../core/batch/columns.js';
import { FeatherparseError, quote } from '../../core/errors.js';
import { sum } from '../../core/sum.js';
import { argumentInput } from '../../node/files/input.js';
import { conlluBatches } from '../../node/streams/conllu-stream.js';
import type { TrainOptions } from '../options.js';
import { LESSONS } from '../presets/distilling.js';
import { checkNames, checkTrees, hasAny } from './corpus.js';

export const TAG_COLUMNS = ['upos', 'xpos', 'feats'] as const;
const PIECE_WORDS = 2000;
/** A file follows other conventions if more than this share of its words have a value that the gold data lacks. */
const MOST_FOREIGN = 0.25;

export interface Piece {
  readonly deflated: Buffer;
  readonly words: number;
  /** Whether it only recombines words that are elsewhere. */
  readonly isAltered: boolean;
}

/** It is held compressed, at about ten bytes a word, and unpacked a part at a time. */
export class Silver {
  readonly pieces: Piece[] = [];
  /** For UPOS, XPOS and FEATS, whether the gold data has it. A student learns no other. */
  readonly kept: readonly boolean[];
  #lines: string[] = [];
  #words = 0;

  constructor(gold: Batch) {
    this.kept = TAG_COLUMNS.map((name) => hasAny(gold, Column[name]));
  }

  get words(): number {
    return sum(this.pieces.map(({ words }) => words));
  }

  /** Long sentences are left out, and so are lemmas: the lemmatiser is a set of rules, which guesses would spoil. */
  async add(batches: AsyncIterable<Batch>, isAltered = false): Promise<void> {
    for await (const batch of batches) {
      for (let sentence = 0; sentence + 1 < batch.sentenceStarts.length; sentence++) {
        const [first, length] = [batch.sentenceStarts[sentence], sentenceLength(batch, sentence)];
        if (length > LESSONS.maxSentenceWords) continue;
        for (let i = 0; i < length; i++) this.#lines.push(`${i + 1}\t${this.#columnsOf(batch, first + i)}\t_\t_\n`);
        this.#lines.push('\n');
        this.#words += length;
        if (this.#words >= PIECE_WORDS) this.#endPiece(isAltered);
      }
    }
    if (this.#words > 0) this.#endPiece(isAltered);
  }

  #columnsOf(batch: Batch, word: number): string {
    const text = (name: keyof typeof Column): string => columnText(batch, word, Column[name]);
    const tags = TAG_COLUMNS.map((name, i) => (this.kept[i] ? text(name) : '_')).join('\t');
    return `${text('form')}\t_\t${tags}\t${text('head')}\t${text('deprel')}`;
  }

  #endPiece(isAltered: boolean): void {
    // Copied, because zlib's result lies in a far larger buffer.
    const deflated = Buffer.from(deflateRawSync(this.#lines.join(''), { level: 1 }));
    this.pieces.push({ deflated, words: this.#words, isAltered });
    [this.#lines, this.#words] = [[], 0];
  }
}

export const unpacked = ({ deflated }: Piece): Buffer => inflateRawSync(deflated);

/** About this many words, and at least one piece, from all through the pieces. */
export function sampleOf(pieces: readonly Piece[], words: number): Piece[] {
  const share = Math.min(1, words / sum(pieces.map((piece) => piece.words)));
  return pieces.filter((_, i) => Math.ceil((i + 1) * share) > Math.ceil(i * share));
}

/** Adds the files of the option `silver`. Each needs sound trees, and the gold data's columns and conventions. */
export async function readSilver(silver: Silver, gold: Batch, options: TrainOptions): Promise<void> {
  const { silver: files = [], signal, onNote } = options;
  const names = ['deprel', ...TAG_COLUMNS.filter((_, i) => silver.kept[i])] as const;
  const labelOf = (batch: Batch, word: number, name: (typeof names)[number]): string => {
    const text = columnText(batch, word, Column[name]);
    return name === 'deprel' ? text.split(':')[0] : text;
  };
  // A small treebank lacks many of a language's FEATS.
  const closed = names.filter((name) => name !== 'feats');
  const known = closed.map(
    (name) => new Set(Array.from({ length: wordCount(gold) }, (_, i) => labelOf(gold, i, name))),
  );

  for (const path of [files].flat()) {
    const input = argumentInput(path);
    const foreign = closed.map(() => ({ count: 0, example: '' }));
    const before = silver.words;
    let [words, lacking] = [0, [...names]];
    async function* checked(): AsyncGenerator<Batch> {
      for await (const batch of conlluBatches(input)) {
        signal?.throwIfAborted();
        checkNames(batch);
        checkTrees(batch);
        words += wordCount(batch);
        lacking = lacking.filter((name) => !hasAny(batch, Column[name]));
        for (const [i, name] of closed.entries()) {
          for (let word = 0; word < wordCount(batch); word++) {
            const value = labelOf(batch, word, name);
            if (!known[i].has(value)) foreign[i] = { count: foreign[i].count + 1, example: value };
          }
        }
        yield batch;
      }
    }
    await silver.add(checked());

    const refusal = (reason: string) => new FeatherparseError('INVALID_DATA', reason, { file: input.file });
    if (silver.words === before) throw refusal(`it has no sentence of at most ${LESSONS.maxSentenceWords} words`);
    if (lacking.length > 0) throw refusal(`it has no ${lacking[0].toUpperCase()}, which the model learns`);
    const odd = foreign.findIndex(({ count }) => count > MOST_FOREIGN * words);
    if (odd >= 0) {
      const [column, example] = [closed[odd].toUpperCase(), quote(foreign[odd].example)];
      throw refusal(`its ${column} follows other conventions than the gold data's, which has no ${example}`);
    }
    onNote?.(`Read ${silver.words - before} words of silver data from ${input.file ?? path}.`);
  }
}
