// CSV and TSV with a row for each word. A thread writes the rows of some sentences, and they get their ids in order.
import { Column } from '../batch/columns.js';
import { documentName } from '../batch/source.js';
import type { Document } from '../document/document.js';
import type { TableFormat } from './names.js';

const HEADER = 'doc_id sentence_id token_id token lemma upos xpos feats head_token_id dep_rel start end'.split(' ');
const DELIMITERS: Record<TableFormat, string> = { csv: ',', tsv: '\t' };
const TEXT_COLUMNS = [Column.form, Column.lemma, Column.upos, Column.xpos, Column.feats, Column.head, Column.deprel];
/** What a spreadsheet would work out. A lone sign, a row of dashes and a number are harmless, and stay as they are. */
const FORMULA = /^(?:=.|[-+@](?![-+]*$|[\d.,]+%?$))/s;
const SPECIAL = /^[-+=@]|[",;\t\r\n]/;

/** The file, the document's id if this sentence tells it, and the sentence's own id. */
type Ids = [file: string | null, document: string | null, sentence: string | null];

function cellOf(text: string, to: TableFormat): string {
  if (!SPECIAL.test(text)) return text;
  const safe = FORMULA.test(text) ? `'${text}` : text;
  return (to === 'csv' ? /[",;\r\n]/ : /["\t\r\n]/).test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

function commentValue(comments: readonly string[] | undefined, key: RegExp): string | undefined {
  for (const comment of comments ?? []) {
    const found = key.exec(comment);
    if (found) return comment.slice(found[0].length).trim();
  }
  return undefined;
}

/** For `TableAssembler`. Each sentence is a line with what is known of its ids, a line for each word, and a blank one. */
export function tableRows(documents: readonly Document[], to: TableFormat, isConllu: boolean): string {
  const delimiter = DELIMITERS[to];
  let rows = '';
  for (const { source, sentences } of documents) {
    const name = source && documentName(source);
    for (const { comments, words } of sentences) {
      // Sentences of CoNLL-U belong to the last `# newdoc`.
      const opened = commentValue(comments, /^# *newdoc\b *(id *=)?/);
      const isGiven = comments !== undefined || isConllu;
      const document = opened || (isGiven && opened === undefined ? undefined : name);
      rows += `${JSON.stringify([source?.file, document, commentValue(comments, /^# *sent_id *=/)])}\n`;
      for (const word of words) {
        rows += word.id;
        for (const column of TEXT_COLUMNS) {
          const text = word.column(column);
          rows += text === '_' && column !== Column.form ? delimiter : delimiter + cellOf(text, to);
        }
        const { start, end } = word.source ?? word;
        rows += `${delimiter}${start}${delimiter}${end}\n`;
      }
      rows += '\n';
    }
  }
  return rows;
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
    this.header = `${byteOrderMark}${HEADER.join(DELIMITERS[to])}\n`;
  }

  /** The finished rows for what `tableRows` gave; the first time, with the header. */
  add(rows: string): string {
    const delimiter = DELIMITERS[this.to];
    let table = this.header;
    this.header = '';
    for (const sentence of rows.split('\n\n').slice(0, -1)) {
      const idsEnd = sentence.indexOf('\n');
      const [file, document, id] = JSON.parse(sentence.slice(0, idsEnd)) as Ids;
      this.document = document ?? (file === this.file ? this.document : undefined) ?? file ?? '1';
      this.file = file;
      this.sentences++;
      const ids = [this.document, id || String(this.sentences)]
        .map((each) => cellOf(each, this.to) + delimiter)
        .join('');
      table += `${ids}${sentence
        .slice(idsEnd + 1)
        .split('\n')
        .join(`\n${ids}`)}\n`;
    }
    return table;
  }
}
