// The trees that a search looks at: those that the input has, and for the rest those that could hold a match.
import { type Batch, sentenceCount } from '../../core/batch/batch.js';
import { Column } from '../../core/batch/columns.js';
import { withOffsets } from '../../core/batch/run.js';
import type { Source } from '../../core/batch/source.js';
import { subsetOf, withSubset } from '../../core/batch/subset.js';
import { hasGivenTree } from '../../core/batch/trees.js';
import { type Document, documentOf, documentsOf } from '../../core/document/document.js';
import type { Sentence } from '../../core/document/sentence.js';
import { conlluBatch } from '../../core/formats/conllu-reader.js';
import type { Engine, Running } from '../../core/parser/engine.js';
import type { Clue } from '../../core/patterns/semgrex/description.js';
import { type ColumnTest, columnTest } from '../../core/patterns/semgrex/values.js';
import type { Reading } from '../streams/reading.js';

export interface Tree {
  readonly sentence: Sentence;
  /** That of its document. */
  readonly source: Source;
}

export function treesToSearch(engine: Engine, reading: Reading, clues: readonly Clue[], running: Running): Tree[] {
  const traces = reading.traces();
  if (!reading.batch.texts) {
    const given = { ...withTrees(engine, reading.batch, running), traces };
    const tests = clues.map((clue) => columnTest(Column[clue.field], clue));
    const mayMatch = (sentence: number): boolean => tests.every((test) => hasWord(given, sentence, test));
    return traces.flatMap((_, i) => (mayMatch(i) ? treesOf(documentOf(given, i, i + 1)) : []));
  }
  const { batch, isParsed } = parseLikely(engine, reading.batch, clues);
  const traced = { ...batch, traces };
  return traces.flatMap((_, i) => {
    const given = reading.records?.[i].trees;
    if (given) return treesOf(given);
    const marks = isParsed.subarray(batch.documentStarts[i] ?? 0, batch.documentStarts[i + 1] ?? 0);
    return marks.includes(1) ? treesOf(documentOf(traced, i, i + 1)).filter((_, k) => marks[k]) : [];
  });
}

function treesOf({ sentences, source }: Document): Tree[] {
  return sentences.map((sentence) => ({ sentence, source: source as Source }));
}

/** CoNLL-U, in which only the sentences that lack a head have new trees. */
function withTrees(engine: Engine, batch: Batch, { retag }: Running): Batch {
  const isKept = Array.from({ length: sentenceCount(batch) }, (_, i) => !retag && hasGivenTree(batch, i));
  if (!isKept.includes(false)) return batch;
  const parsed = engine.run(batch, { retag });
  if (!isKept.includes(true)) return parsed;
  const [given, predicted] = [documentsOf(batch), documentsOf(parsed)];
  return conlluBatch(isKept.map((keeps, i) => (keeps ? given : predicted)[i].toConllu()).join(''));
}

/** Parses the sentences of raw text that may have a word for each clue. A tree never depends on other sentences. */
function parseLikely(engine: Engine, raw: Batch, clues: readonly Clue[]): { batch: Batch; isParsed: Uint8Array } {
  const lemmas = rarestLemmas(clues);
  const forms = clues.filter(({ field }) => field === 'form').map((clue) => columnTest(Column.form, clue));
  if (!lemmas && forms.length === 0) {
    const batch = engine.run(raw);
    return { batch, isParsed: new Uint8Array(sentenceCount(batch)).fill(1) };
  }
  const batch = engine.segment(raw);
  const isParsed = lemmas ? engine.mayHaveLemmas(batch, lemmas) : new Uint8Array(sentenceCount(batch)).fill(1);
  const chosen: number[] = [];
  for (let sentence = 0; sentence < isParsed.length; sentence++) {
    if (isParsed[sentence] && forms.every((test) => hasWord(batch, sentence, test))) chosen.push(sentence);
    else isParsed[sentence] = 0;
  }
  if (chosen.length === 0) return { batch, isParsed };
  return { batch: withOffsets(withSubset(batch, chosen, engine.run(subsetOf(batch, chosen)))), isParsed };
}

/** The lemmatiser is asked about one list. Long words tend to be rare. */
function rarestLemmas(clues: readonly Clue[]): readonly string[] | undefined {
  const shortest = (texts: readonly string[]): number => Math.min(...texts.map(({ length }) => length));
  const lists = clues.flatMap(({ field, texts }) => (field === 'lemma' && texts ? [texts] : []));
  return lists.sort((a, b) => shortest(b) - shortest(a))[0];
}

function hasWord(batch: Batch, sentence: number, test: ColumnTest): boolean {
  for (let word = batch.sentenceStarts[sentence]; word < batch.sentenceStarts[sentence + 1]; word++) {
    if (test(batch, word)) return true;
  }
  return false;
}
