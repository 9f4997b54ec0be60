// What JSON Lines output has beside the trees: a record's own fields, and the source.
import { type Locator, locatorOf, type Trace } from '../../core/batch/source.js';
import type { RecordText } from '../../core/readers/records.js';

/** The end of a word's fields. No string can hold this, since its quotes would be escaped. */
const WORD_SPAN = /"deprel":(?:null|"(?:[^"\\]|\\.)*"),"start":(\d+),"end":(\d+)/g;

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
  if (!traces[0]?.runs) return joinLines(heads, lines, 1, '\n');
  // Latin-1 maps bytes to characters one to one.
  const located = lines
    .toString('latin1')
    .split('\n', traces.length)
    .map((line, i) => {
      const locate = locatorOf(traces[i], texts[i]) as Locator;
      return line.replace(WORD_SPAN, (fields, from: string, to: string) => {
        const { line, column, start, end } = locate(Number(from), Number(to));
        return `${fields},"source":{"line":${line},"column":${column},"start":${start},"end":${end}}`;
      });
    });
  return joinLines(heads, Buffer.from(`${located.join('\n')}\n`, 'latin1'), 1, '\n');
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
