// CSV and TSV with a row for each word. A thread writes the rows of some sentences, and they get their ids in order.
import { commentsIn } from '../batch/columns.js';
import { documentName } from '../batch/source.js';
import type { Document } from '../document/document.js';
import type { Placement } from '../document/word.js';
import { encoder, textAt } from '../utf8.js';
import { ByteWriter } from './byte-writer.js';
import type { TableFormat } from './names.js';

const HEADER = 'doc_id sentence_id token_id token lemma upos xpos feats head_token_id dep_rel start end'.split(' ');
const DELIMITERS: Record<TableFormat, string> = { csv: ',', tsv: '\t' };
/** What a spreadsheet would work out. A lone sign, a row of dashes and a number are harmless, and stay as they are. */
const FORMULA = /^(?:=.|[-+@](?![-+]*$|[\d.,]+%?$))/s;
const [TAB, LF, UNDERSCORE] = encoder.encode('\t\n_');
const byteSet = (text: string): Uint8Array => new Uint8Array(256).map((_, i) => +text.includes(String.fromCharCode(i)));
/** A cell without these, anywhere or at its start, is copied as it is. */
const [MAY_NEED_QUOTES, MAY_OPEN_FORMULA] = [byteSet('",;\r'), byteSet('-+=@')];

/** The file, the document's id if this sentence tells it, and the sentence's own id; and whether it has DEPS to show. */
type Ids = [file: string | null, document: string | null, sentence: string | null, isEnhanced: boolean];

function cellOf(text: string, to: TableFormat): string {
  const safe = FORMULA.test(text) ? `'${text}` : text;
  return (to === 'csv' ? /[",;\r\n]/ : /["\t\r\n]/).test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

export function rowOf(cells: readonly string[], to: TableFormat): string {
  return `${cells.map((cell) => cellOf(cell, to)).join(DELIMITERS[to])}\n`;
}

function commentValue(comments: readonly string[], key: RegExp): string | undefined {
  return comments
    .find((comment) => key.test(comment))
    ?.replace(key, '')
    .trim();
}

/** For `TableAssembler`. Each sentence is a line with its `Ids`, a line for each word, and a blank one. */
export function tableRows(documents: readonly Document[], to: TableFormat, isConllu: boolean): Uint8Array {
  const writer = new RowWriter(to);
  for (const { source, sentences } of documents) {
    const name = source && documentName(source);
    for (const { placement } of sentences) {
      const comments = commentsIn(placement.batch, placement.sentence);
      // Sentences of CoNLL-U belong to the last `# newdoc`.
      const opened = commentValue(comments, /^# *newdoc\b *(id *=)?/);
      const continues = opened === undefined && (isConllu || comments.length > 0);
      const document = continues ? undefined : opened || name;
      const id = commentValue(comments, /^# *sent_id *=/);
      writer.out.addText(`${JSON.stringify([source?.file, document, id, placement.batch.deps.length > 0])}\n`);
      writer.addWords(placement);
    }
  }
  return writer.out.bytes;
}

class RowWriter {
  readonly out = new ByteWriter();
  private readonly delimiter: number;

  constructor(private readonly to: TableFormat) {
    this.delimiter = DELIMITERS[to].charCodeAt(0);
  }

  addWords({ batch, sentence, spans, offset, locate, given }: Placement): void {
    const { bytes, forms, lemmas, tags, heads, labels, deps, lines, sentenceStarts } = batch;
    for (let word = sentenceStarts[sentence], i = 0; word < sentenceStarts[sentence + 1]; word++, i++) {
      this.out.addNumber(i + 1);
      this.addCells(bytes, forms[2 * word], forms[2 * word + 1], true);
      this.addCells(bytes, lemmas[2 * word], lemmas[2 * word + 1]);
      this.addCells(bytes, tags[2 * word], tags[2 * word + 1]);
      if (heads.length > 0) {
        this.addNumber(heads[word]);
        this.addCells(bytes, labels[2 * word], labels[2 * word + 1]);
      } else if (lines.length > 0) {
        this.addCells(bytes, lines[4 * word], lines[4 * word + 1] - 1);
      } else {
        this.out.addText(DELIMITERS[this.to].repeat(2));
      }
      const position = given?.positions[i] ?? locate?.(spans[2 * i], spans[2 * i + 1]);
      this.addNumber(position?.start ?? offset + spans[2 * i]);
      this.addNumber(position?.end ?? offset + spans[2 * i + 1]);
      if (deps.length > 0) this.addCells(bytes, deps[2 * word], deps[2 * word + 1]);
      this.out.addByte(LF);
    }
    this.out.addByte(LF);
  }

  private addNumber(number: number): void {
    this.out.addByte(this.delimiter);
    this.out.addNumber(number);
  }

  /** A cell for each column of CoNLL-U in the span. `_` is no value, unless it is a form. */
  private addCells(bytes: Uint8Array, first: number, last: number, isForm = false): void {
    for (let start = first, end = first; start <= last; start = ++end) {
      let isSpecial = MAY_OPEN_FORMULA[bytes[start]];
      for (; end < last && bytes[end] !== TAB; end++) isSpecial |= MAY_NEED_QUOTES[bytes[end]];
      this.out.addByte(this.delimiter);
      if (isSpecial) this.out.addText(cellOf(textAt(bytes, start, end), this.to));
      else if (isForm || end - start > 1 || bytes[start] !== UNDERSCORE) this.out.addBytes(bytes, start, end);
    }
  }
}

export class TableAssembler {
  private header: string;
  private sentences = 0;
  private file: string | null = null;
  private document: string | undefined;

  constructor(
    private readonly to: TableFormat,
    byteOrderMark: string,
  ) {
    this.header = `${byteOrderMark}${HEADER.join(DELIMITERS[to])}`;
  }

  /** The finished rows for what `tableRows` gave; the first time, with the header. */
  add(rows: Uint8Array): Uint8Array {
    const out = new ByteWriter(2 * rows.length);
    let ids: Uint8Array | undefined;
    for (let start = 0, end = 0; start < rows.length; start = ++end) {
      while (rows[end] !== LF) end++;
      if (end === start) ids = undefined;
      else if (!ids) {
        const known: Ids = JSON.parse(textAt(rows, start, end));
        out.addText(this.headerOnce(known[3]));
        ids = this.idCells(known);
      } else {
        out.addBytes(ids);
        out.addBytes(rows, start, end + 1);
      }
    }
    return out.bytes;
  }

  headerOnce(isEnhanced = false): string {
    const { header } = this;
    this.header = '';
    return header && `${header}${isEnhanced ? `${DELIMITERS[this.to]}deps` : ''}\n`;
  }

  private idCells([file, document, sentence]: Ids): Uint8Array {
    this.document = document ?? (file === this.file ? this.document : undefined) ?? file ?? '1';
    this.file = file;
    this.sentences++;
    const ids = [this.document, sentence || String(this.sentences)];
    return encoder.encode(ids.map((id) => cellOf(id, this.to) + DELIMITERS[this.to]).join(''));
  }
}
