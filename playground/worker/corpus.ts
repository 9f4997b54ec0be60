// A text's trees. They are found a piece at a time, and an edit parses only the pieces that it changes.
import { Heading } from '../../src/core/batch/passage.js';
import { hasGivenTree } from '../../src/core/batch/trees.js';
import { Document } from '../../src/core/document/document.js';
import { Sentence } from '../../src/core/document/sentence.js';
import { FeatherparseError } from '../../src/core/errors.js';
import { formatOfContent } from '../../src/core/formats/content.js';
import { documentFromConllu } from '../../src/core/formats/documents.js';
import type { ParseOptions } from '../../src/core/parser/texts.js';
import { ParagraphCutter } from '../../src/core/readers/paragraphs.js';
import type { Reading } from '../protocol.js';

const OPENING_LENGTH = 1 << 16;

export interface TextParser {
  parse(input: string, options: ParseOptions): Document;
}

/** A paragraph, a part of a long one, or a sentence of CoNLL-U that needs a tree. */
interface Piece {
  readonly input: string;
  /** In the document's text. */
  readonly offset: number;
  readonly continuesParagraph?: boolean;
}

interface Parsed {
  readonly sentences: readonly Sentence[];
  readonly milliseconds: number;
}

export const wordCount = ({ placement }: Sentence): number => placement.spans.length / 2;

export class Corpus {
  readonly isConllu: boolean;
  /** Those found so far. */
  readonly sentences: Sentence[] = [];
  readonly document: Document;
  readonly #pieces: readonly (Piece | Sentence)[];
  readonly #parsed = new Map<string, Parsed>();
  /** The sentences at which a long paragraph was cut. */
  readonly #continuing = new Set<Sentence>();
  readonly #totals = { words: 0, given: 0, milliseconds: 0 };
  #done = 0;

  /** `earlier` must be of the same parser. */
  constructor(
    readonly input: string,
    private readonly parser: TextParser,
    earlier?: Corpus,
  ) {
    this.isConllu = formatOfContent(input.slice(0, OPENING_LENGTH)) === 'conllu';
    const treebank = this.isConllu ? documentFromConllu(input) : undefined;
    this.#pieces = treebank?.sentences.map(treeOrPiece) ?? paragraphsOf(input);
    this.document = new Document(() => ({ text: treebank?.text ?? input, sentences: this.sentences }));
    if (earlier?.isConllu === this.isConllu) this.#inherit(earlier);
  }

  /** Takes one piece, and more until the deadline. */
  advance(deadline: number): Reading {
    while (this.#done < this.#pieces.length) {
      this.#add(this.#pieces[this.#done]);
      this.#done++;
      if (performance.now() > deadline) break;
    }
    const share = this.#pieces.length === 0 ? 1 : this.#done / this.#pieces.length;
    return { share, sentences: this.sentences.length, ...this.#totals };
  }

  conlluOf(sentence: Sentence): string {
    const conllu = sentence.toConllu();
    return this.#continuing.has(sentence) ? conllu.replace(/^# newpar\n/, '') : conllu;
  }

  #inherit(earlier: Corpus): void {
    for (const piece of this.#pieces) {
      if (piece instanceof Sentence) continue;
      const parsed = earlier.#parsed.get(piece.input);
      if (parsed) this.#parsed.set(piece.input, parsed);
    }
  }

  #add(piece: Piece | Sentence): void {
    if (piece instanceof Sentence) {
      this.#push(piece);
      this.#totals.given++;
      return;
    }
    const { sentences, milliseconds } = this.#parsed.get(piece.input) ?? this.#parse(piece.input);
    this.#totals.milliseconds += milliseconds;
    for (const [i, { placement }] of sentences.entries()) {
      const id = placement.id && this.sentences.length + 1;
      const placed = new Sentence({ ...placement, id, offset: piece.offset + placement.offset });
      if (i === 0 && piece.continuesParagraph) this.#continuing.add(placed);
      this.#push(placed);
    }
  }

  #push(sentence: Sentence): void {
    this.sentences.push(sentence);
    this.#totals.words += wordCount(sentence);
  }

  #parse(input: string): Parsed {
    const start = performance.now();
    try {
      const { sentences } = this.parser.parse(input, { from: this.isConllu ? 'conllu' : 'text' });
      const parsed = { sentences, milliseconds: performance.now() - start };
      this.#parsed.set(input, parsed);
      return parsed;
    } catch (cause) {
      // Its line is counted in the piece, which the user never saw.
      if (!(cause instanceof FeatherparseError) || cause.line === undefined) throw cause;
      throw new FeatherparseError(cause.code, `sentence ${this.sentences.length + 1}: ${cause.reason}`, {}, { cause });
    }
  }
}

function treeOrPiece(sentence: Sentence): Piece | Sentence {
  const { batch, sentence: index, offset } = sentence.placement;
  return hasGivenTree(batch, index) ? sentence : { input: sentence.toConllu(), offset };
}

function paragraphsOf(text: string): Piece[] {
  return new ParagraphCutter().push(text, true).map(({ text: own, before = '', after = '', start, heading }) => ({
    input: before + own + after,
    offset: start - before.length,
    continuesParagraph: heading === Heading.none,
  }));
}
