// What JSON Lines output has beside the trees: a record's own fields, and the source.
import { type Locator, locatorOf, type Trace } from '../../core/batch/source.js';
import { ByteWriter } from '../../core/formats/byte-writer.js';
import type { RecordText } from '../../core/readers/records.js';
import { asBuffer } from '../files/decode.js';

/** What goes before each of the four numbers of a word's source. */
const SOURCE_PARTS = [',"source":{"line":', ',"column":', ',"start":', ',"end":'].map((part) => Buffer.from(part));
const [ZERO, NINE, CLOSING_BRACE] = Buffer.from('09}');

/** The field that holds the source of a record that has a `source` of its own. */
export function spareSourceField(outputField: string): string {
  return `${outputField}_source`;
}

/** Each record with its sentences, whose JSON is on its line of `values`, and with its source if there are `traces`. */
export function extendRecords(
  records: readonly RecordText[],
  values: Buffer,
  outputField: string,
  traces?: readonly Trace[],
): Buffer {
  const heads = records.map(({ json, keys }, i) => {
    const name =
      traces && ['source', spareSourceField(outputField)].find((each) => each !== outputField && !keys.includes(each));
    const source = name ? `,${JSON.stringify(name)}:${JSON.stringify(traces[i].source)}` : '';
    return `${json.slice(0, -1)}${source},${JSON.stringify(outputField)}:`;
  });
  return joinLines(heads, values, 0, '}\n');
}

/** Each document's line with its source. A word of markup gets its own, because the document's text is not the file's. */
export function withSources(lines: Buffer, traces: readonly Trace[], texts: readonly string[] = []): Buffer {
  const heads = traces.map(({ source }) => `{"source":${JSON.stringify(source)},`);
  return joinLines(heads, traces[0]?.runs ? withWordSources(lines, traces, texts) : lines, 1, '\n');
}

/** A word's span follows its relation. No string can hold what is searched for, since its quotes would be escaped. */
function withWordSources(lines: Buffer, traces: readonly Trace[], texts: readonly string[]): Buffer {
  // Latin-1 maps bytes to characters one to one, and a string is quicker to search.
  const json = lines.toString('latin1');
  const out = new ByteWriter(2 * lines.length);
  let [at, copied, document, lineEnd] = [0, 0, -1, -1];
  let locate: Locator | undefined;
  const numberAfter = (key: string): number => {
    let number = 0;
    for (at = json.indexOf(key, at) + key.length; lines[at] >= ZERO && lines[at] <= NINE; at++)
      number = 10 * number + lines[at] - ZERO;
    return number;
  };
  for (at = json.indexOf('"deprel":'); at >= 0; at = json.indexOf('"deprel":', at)) {
    for (; lineEnd < at; lineEnd = json.indexOf('\n', lineEnd + 1))
      locate = locatorOf(traces[++document], texts[document]);
    const { line, column, start, end } = (locate as Locator)(numberAfter('"start":'), numberAfter('"end":'));
    out.addBytes(lines, copied, at);
    copied = at;
    [line, column, start, end].forEach((number, i) => {
      out.addBytes(SOURCE_PARTS[i]);
      out.addNumber(number);
    });
    out.addByte(CLOSING_BRACE);
  }
  out.addBytes(lines, copied);
  return asBuffer(out.bytes);
}

/** Each head, then its line without the first `skipped` bytes, then the tail. */
function joinLines(heads: readonly string[], lines: Buffer, skipped: number, tail: string): Buffer {
  const more = tail.length - 1 - skipped;
  const bytes = Buffer.allocUnsafe(heads.reduce((sum, head) => sum + Buffer.byteLength(head) + more, lines.length));
  let [at, start] = [0, 0];
  for (const head of heads) {
    const end = lines.indexOf('\n', start);
    at += bytes.write(head, at);
    at += lines.copy(bytes, at, start + skipped, end);
    at += bytes.write(tail, at);
    start = end + 1;
  }
  return bytes;
}
