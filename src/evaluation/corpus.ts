import { constants } from 'node:buffer';
import { type Batch, errorAtByte, sentenceCount, wordCount } from '../core/batch/batch.js';
import { Column, columnText } from '../core/batch/columns.js';
import { withGivenTrees } from '../core/batch/trees.js';
import { textAt } from '../core/utf8.js';
import type { Input } from '../node/files/input.js';
import { heldConlluBatches } from '../node/streams/conllu-stream.js';
import { Edges } from './edges.js';
import type { Symbols } from './symbols.js';

/** CoNLL-U to be read, or batches in memory, whose predicted trees count in place of HEAD and DEPREL. */
export type Source = Input | readonly Batch[];

/** The parent of a root. */
export const NO_PARENT = -1;

const LF = 0x0a;
const WORD_COLUMNS = [
  /** The span of the word's token in the text. */
  'starts',
  'ends',
  /** 1 for a word of a multiword token. */
  'inMultiword',
  /** The line of its token in the file. */
  'lines',
  /** Its head, numbered through the corpus. */
  'parents',
  /** Numbers from `Symbols`. */
  'forms',
  'lemmas',
  'upos',
  'xpos',
  'features',
  'relations',
] as const;
type WordColumns = Record<(typeof WORD_COLUMNS)[number], Int32Array>;

/** A whole file as the CoNLL 2018 scorer sees it, with a number for each word in each column. */
export interface Corpus extends Readonly<WordColumns> {
  readonly file: string | undefined;
  readonly symbols: Symbols;
  /** The tokens joined, without spaces. */
  readonly text: string;
  readonly wordCount: number;
  /** Each sentence's first word. */
  readonly firstWords: readonly number[];
  readonly edges: Edges;
}

export async function readForScoring(source: Source, symbols: Symbols): Promise<Corpus> {
  const reader = new CorpusReader(symbols);
  for await (const batch of 'chunks' in source ? heldConlluBatches(source) : source) reader.add(batch);
  return reader.corpus('chunks' in source ? source.file : source[0]?.origin.file);
}

function wordColumns(make: (name: keyof WordColumns) => Int32Array): WordColumns {
  return Object.fromEntries(WORD_COLUMNS.map((name) => [name, make(name)])) as WordColumns;
}

class CorpusReader {
  private columns = wordColumns(() => new Int32Array(0));
  private wordCount = 0;
  private readonly texts: string[] = [];
  private textLength = 0;
  private readonly firstWords: number[] = [];
  private readonly edges = new Edges();

  constructor(private readonly symbols: Symbols) {}

  add(batch: Batch): void {
    this.reserve(this.wordCount + wordCount(batch));
    this.addAnnotations(batch);
    this.addTokens(batch);
    this.wordCount += wordCount(batch);
  }

  corpus(file: string | undefined): Corpus {
    const { symbols, wordCount, firstWords, edges } = this;
    const columns = wordColumns((name) => this.columns[name].subarray(0, wordCount));
    return { ...columns, file, symbols, text: this.texts.join(''), wordCount, firstWords, edges };
  }

  private reserve(words: number): void {
    if (words <= this.columns.starts.length) return;
    this.columns = wordColumns((name) => {
      const larger = new Int32Array(2 * words);
      larger.set(this.columns[name].subarray(0, this.wordCount));
      return larger;
    });
  }

  private addAnnotations(batch: Batch): void {
    const { columns, symbols, wordCount } = this;
    const { heads, sentenceStarts } = withGivenTrees(batch);
    for (let sentence = 0; sentence < sentenceCount(batch); sentence++) {
      const firstWord = wordCount + sentenceStarts[sentence];
      this.firstWords.push(firstWord);
      this.edges.add(batch, sentence, firstWord, symbols);
      for (let word = sentenceStarts[sentence]; word < sentenceStarts[sentence + 1]; word++) {
        const at = wordCount + word;
        const label = columnText(batch, word, Column.deprel);
        columns.parents[at] = heads[word] === 0 ? NO_PARENT : firstWord + heads[word] - 1;
        columns.relations[at] = symbols.relations.idOf(label);
        columns.lemmas[at] = symbols.lemmas.idOf(columnText(batch, word, Column.lemma));
        columns.upos[at] = symbols.tags.idOf(columnText(batch, word, Column.upos));
        columns.xpos[at] = symbols.tags.idOf(columnText(batch, word, Column.xpos));
        columns.features[at] = symbols.features.idOf(columnText(batch, word, Column.feats));
      }
    }
  }

  private addTokens(batch: Batch): void {
    const { columns, symbols, wordCount } = this;
    const { bytes, forms, multiwords } = batch;
    const tokens: string[] = [];
    let [line, lineEnd] = [batch.origin.firstLine, bytes.indexOf(LF)];
    for (let word = 0, next = 0; 2 * word < forms.length; ) {
      const isMultiword = multiwords[4 * next] === word;
      const [endWord, start, end] = isMultiword
        ? multiwords.subarray(4 * next++ + 1)
        : [word + 1, forms[2 * word], forms[2 * word + 1]];
      for (; lineEnd >= 0 && lineEnd < start; line++) lineEnd = bytes.indexOf(LF, lineEnd + 1);
      const token = this.tokenText(batch, start, end);
      for (; word < endWord; word++) {
        const at = wordCount + word;
        columns.starts[at] = this.textLength;
        columns.ends[at] = this.textLength + token.length;
        columns.inMultiword[at] = isMultiword ? 1 : 0;
        columns.lines[at] = line;
        columns.forms[at] = symbols.forms.idOf(isMultiword ? columnText(batch, word, Column.form) : token);
      }
      tokens.push(token);
      this.textLength += token.length;
    }
    this.texts.push(tokens.join(''));
  }

  private tokenText(batch: Batch, start: number, end: number): string {
    const token = textAt(batch.bytes, start, end).replace(/\p{Zs}/gu, '');
    if (token === '') throw errorAtByte(batch, start, 'the FORM is nothing but spaces');
    if (this.textLength + token.length > constants.MAX_STRING_LENGTH) {
      const reason = `the text is too long to score at once: the limit is ${constants.MAX_STRING_LENGTH} characters`;
      throw errorAtByte(batch, start, reason);
    }
    return token;
  }
}
