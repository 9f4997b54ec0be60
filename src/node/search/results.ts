// The main thread's part of a search: it puts the pieces' matches into one file, or counts them.
import { visibleLine } from '../../core/render/escape.js';
import { assemble, byteOrderMarkFor, tables } from '../streams/writers.js';
import { columnsOf, type Query, UNNUMBERED } from './matches.js';

type Groups = AsyncIterable<readonly string[]>;

export class Results {
  /** Of the matches so far. */
  count = 0;

  /** `output` is the file's name, if it has one. */
  constructor(
    private readonly query: Query,
    private readonly names: readonly string[],
    private readonly output = '',
  ) {}

  /** From the texts of each piece's matches. It reads no further than `max` needs. */
  bytesOf(pieces: Groups): AsyncGenerator<Buffer> {
    const { to, countBy } = this.query;
    const groups = this.#upToMax(pieces);
    const bytes = this.#encoded(countBy ? this.#counted(groups) : this.#listed(groups));
    return to === 'html' ? assemble(to, bytes) : bytes;
  }

  async *#upToMax(pieces: Groups): Groups {
    const { max = Infinity } = this.query;
    for await (const matches of pieces) {
      const taken = matches.slice(0, max - this.count);
      this.count += taken.length;
      yield taken;
      if (this.count === max) return;
    }
  }

  async *#listed(groups: Groups): AsyncGenerator<string> {
    let header = this.#header(columnsOf(this.query, this.names));
    let sentences = 0;
    const numbered = (text: string): string =>
      text.startsWith(UNNUMBERED) ? `# sent_id = ${++sentences}\n${text.slice(UNNUMBERED.length)}` : text;
    for await (const matches of groups) {
      yield header + (this.query.to === 'conllu' ? matches.map(numbered) : matches).join('');
      header = '';
    }
    yield header;
  }

  /** The commonest first, and ties in the order of their values. */
  async *#counted(groups: Groups): AsyncGenerator<string> {
    const { to, countBy = [] } = this.query;
    const counts = new Map<string, number>();
    for await (const keys of groups) for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
    const columns = [...countBy.map(({ name, field }) => `${name}.${field}`), 'count'];
    const rowOf = ([key, count]: [string, number]): string => {
      const values = JSON.parse(key) as (string | null)[];
      if (to === 'csv' || to === 'tsv') return tables().rowOf([...values.map((value) => value ?? ''), `${count}`], to);
      if (to === 'text') return `${count}\t${values.map((value) => visibleLine(value ?? '_')).join('\t')}\n`;
      return `${JSON.stringify(Object.fromEntries([...values, count].map((value, i) => [columns[i], value])))}\n`;
    };
    const sorted = [...counts].sort(([a, some], [b, others]) => others - some || (a < b ? -1 : 1));
    yield this.#header(columns) + sorted.map(rowOf).join('');
  }

  #header(columns: readonly string[]): string {
    const { to } = this.query;
    return to === 'csv' || to === 'tsv' ? byteOrderMarkFor(this.output) + tables().rowOf(columns, to) : '';
  }

  async *#encoded(texts: AsyncIterable<string>): AsyncGenerator<Buffer> {
    for await (const text of texts) if (text) yield Buffer.from(text);
  }
}
