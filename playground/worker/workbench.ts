import { messageOf } from '../../src/core/errors.js';
import { TableAssembler, tableRows } from '../../src/core/formats/table.js';
import type { ModelInfo } from '../../src/core/model/info.js';
import { isRightToLeft } from '../../src/core/render/direction.js';
import { draw } from '../../src/core/render/draw.js';
import { svgFigure } from '../../src/core/render/svg.js';
import type { Calls, DownloadFormat, Finding, Page, Place, Reading, Shown } from '../protocol.js';
import { Corpus, type TextParser } from './corpus.js';
import { Matches } from './matches.js';
import { paginate } from './pages.js';

const SLICE_MILLISECONDS = 150;
/** Without it, Excel takes UTF-8 for another encoding. */
const BYTE_ORDER_MARK = '\ufeff';

interface LoadedParser extends TextParser {
  readonly info: ModelInfo;
  close(): void;
}

/** One model, one text and one pattern. */
export class Workbench implements Calls {
  #parser: LoadedParser | undefined;
  #corpus: Corpus | undefined;
  #matches: Matches | undefined;
  #page = 0;
  #shown: readonly number[] = [];

  constructor(private readonly loadParser: (model: Uint8Array) => Promise<LoadedParser>) {}

  /** If it fails, the model before it stays. */
  async load(model: Blob): Promise<ModelInfo> {
    const parser = await this.loadParser(new Uint8Array(await model.arrayBuffer()));
    this.#parser?.close();
    this.#parser = parser;
    this.#corpus = undefined;
    return parser.info;
  }

  read(text: string): Reading {
    if (!this.#parser) throw new Error('no model is loaded');
    if (this.#corpus?.input !== text) this.#corpus = new Corpus(text, this.#parser, this.#corpus);
    return this.#corpus.advance(performance.now() + SLICE_MILLISECONDS);
  }

  search(pattern: string): Finding | undefined {
    const { sentences } = this.#readCorpus;
    if (this.#matches?.pattern !== pattern || this.#matches.sentences !== sentences) {
      this.#matches = undefined;
      if (pattern.trim() !== '') this.#matches = new Matches(pattern, sentences);
    }
    return this.#matches?.advance(performance.now() + SLICE_MILLISECONDS);
  }

  show(place: Place, onlyMatches: boolean): Page {
    const { sentences } = this.#readCorpus;
    const pages = paginate(onlyMatches && this.#matches ? this.#matches.names.keys() : sentences.keys(), sentences);
    const page = Math.max(0, Math.min(this.#pageAt(place, pages), pages.length - 1));
    this.#page = page;
    this.#shown = pages[page] ?? [];
    try {
      return { page, pages: pages.length, sentences: this.#shown.map((index) => this.#describe(index)) };
    } catch (error) {
      return { page, pages: pages.length, sentences: [], refusal: messageOf(error) };
    }
  }

  download(format: DownloadFormat): Blob {
    const corpus = this.#readCorpus;
    const { sentences, document, isConllu } = corpus;
    switch (format) {
      case 'svg': {
        const shown = this.#shown.map((index) => sentences[index]);
        return new Blob([draw(shown, { to: 'svg' })], { type: 'image/svg+xml' });
      }
      case 'conllu':
        return new Blob(sentences.map((sentence) => corpus.conlluOf(sentence)));
      case 'csv': {
        const rows = new TableAssembler('csv', BYTE_ORDER_MARK).add(tableRows([document], 'csv', isConllu));
        return new Blob([rows.slice()], { type: 'text/csv' });
      }
      case 'json':
        return new Blob([JSON.stringify(document), '\n'], { type: 'application/json' });
    }
  }

  get #readCorpus(): Corpus {
    if (!this.#corpus) throw new Error('no text has been read');
    return this.#corpus;
  }

  #pageAt(place: Place, pages: readonly (readonly number[])[]): number {
    if ('page' in place) return place.page;
    const { sentences, isConllu } = this.#readCorpus;
    // The offsets of CoNLL-U's sentences are not places in the file.
    return isConllu ? this.#page : pages.findLastIndex(([first]) => sentences[first].start <= place.offset);
  }

  #describe(index: number): Shown {
    const sentence = this.#readCorpus.sentences[index];
    return {
      number: index + 1,
      svg: svgFigure(sentence, { marksWords: true }),
      json: sentence.toJSON(),
      conllu: this.#readCorpus.conlluOf(sentence),
      isRightToLeft: isRightToLeft(sentence.text),
      names: this.#matches?.names.get(index) ?? {},
    };
  }
}
